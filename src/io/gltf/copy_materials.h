#pragma once

#include "io/gltf/glb.h"

namespace limber {

/// Copies the source materials of a model's layers out of one `materials_file`, with their textures and its credit. For
/// each of those layers, it sets the copy's index in `places`. A Geometry has one set of UVs, already transformed, so
/// maps that need another are dropped.
void copy_materials(GlbBuilder& glb, const Bytes& file, const Model& model, std::span<int> places);

}  // namespace limber
