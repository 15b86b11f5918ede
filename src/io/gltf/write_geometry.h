#pragma once

#include "io/gltf/write_material.h"

namespace limber {

/// What moves a geometry's vertices in the file.
enum class Binding : std::uint8_t {
  /// Only its node.
  Rigid,
  /// A skin, by the geometry's influences.
  Skinned,
  /// The first bone of a skin, whatever the influences.
  FirstBone,
};

/// Adds a mesh of one primitive, and returns its index. The geometry must have triangles. Its own material is
/// written unless `known_material` is the index of one in the file.
int add_geometry(GlbBuilder& glb, MaterialWriter& materials, const Geometry& geometry, Binding binding,
                 int known_material = -1);

}  // namespace limber
