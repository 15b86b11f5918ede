#pragma once

#include "io/gltf/tree.h"
#include "mesh/face.h"

// The face of a VRM 0.x or 1.0, with the defaults that three-vrm takes.
namespace limber {

/// Puts the expressions, by their 1.0 names, before the targets of a face that has none yet.
void read_expressions(const Field& root, Face& face);

std::optional<LookAt> read_look_at(const Field& root, const NodeTree& tree);

}  // namespace limber
