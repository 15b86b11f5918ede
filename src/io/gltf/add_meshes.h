#pragma once

#include "mesh/model.h"
#include "rig/joint.h"

namespace limber {

/// The model's own file, with its meshes from `first_mesh` on added. Those must be skinned, each with a skin of its own
/// that lists no joint twice. `joints` are its figure's.
Bytes file_with_new_meshes(const Model& model, std::span<const Joint> joints, int first_mesh);

}  // namespace limber
