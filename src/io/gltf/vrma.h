#pragma once

#include "io/gltf/tree.h"
#include "scene/document.h"

namespace limber {

/// A VRM animation keeps its expressions and its gaze as the motion of spare nodes, which is no motion of joints.
/// Takes those tracks out of the clips, with a warning.
void leave_out_vrma_face(const Field& root, const NodeTree& tree, Document& document);

}  // namespace limber
