#pragma once

#include "io/fbx/nodes.h"

namespace limber::fbx {

/// One mesh's skin, once it is written.
struct Skin {
  const ufbx_skin_deformer* source;
  int index;
  /// To the world as it was when the mesh was bound, which is the space of a skinned mesh's vertices in glTF.
  ufbx_matrix geometry_to_bind;
  /// For each cluster, its place among the skin's joints.
  std::vector<std::uint16_t> joints;
};

Skin add_skin(Output& out, const ufbx_skin_deformer& source, const NodePlaces& places);

/// Writes JOINTS_n and WEIGHTS_n, with the eight strongest for each of these control points.
void add_influences(Output& out, const Skin& skin, std::span<const std::uint32_t> points, Json& attributes);

}  // namespace limber::fbx
