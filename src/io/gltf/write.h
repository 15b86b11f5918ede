#pragma once

#include "scene/document.h"

namespace limber {

/// The shown pose as node transforms and weights, and every clip's curves of joints and morphs. A figure that came from
/// a file is that file, patched; the others are written anew. What glTF has no place for goes in a record
/// (io/gltf/record.h).
Bytes write_glb(const Document& document);

/// A figure at rest, written anew from its parts. An importer of another format gives this to read_glb(), so that
/// saving, export and dressing need know only GLB. Throws InvalidArgument if the parts disagree.
Bytes write_glb(Skeleton skeleton, Model model, std::vector<Shared<Clip>> clips = {});

}  // namespace limber
