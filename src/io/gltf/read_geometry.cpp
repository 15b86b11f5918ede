#include "io/gltf/read_geometry.h"

#include "io/gltf/accessor.h"
#include "io/gltf/constants.h"
#include "io/gltf/vertices.h"

namespace limber {
namespace {

/// The accessor of an attribute such as TEXCOORD_1, or -1. Some exporters leave the _0 out.
int numbered_attribute(const Field& primitive, const char* semantic, std::uint64_t set) {
  const std::string name = text({semantic, "_", set});
  const Field numbered = primitive["attributes"][name.c_str()];
  return (numbered || set > 0 ? numbered : primitive["attributes"][semantic]).optional_index_in("accessors");
}

/// POSITION or NORMAL.
std::vector<Vec3> read_morphed(GltfFile& file, const MeshUse& use, const Field& primitive, const char* semantic,
                               size_t vertices) {
  const int source = primitive["attributes"][semantic].optional_index_in("accessors");
  if (source < 0) return {};
  const Accessor accessor = Accessor(file, source).expect(vertices, 3);
  std::vector<Vec3> vectors(vertices);
  accessor.read(vectors[0].data());
  const Field targets = primitive["targets"];
  const int weighted = std::min(count(use.morph_weights), targets.size());
  file.count_as_read(weighted);
  for (int t = 0; t < weighted; ++t) {
    if (use.morph_weights[t] == 0) continue;
    if (const int offsets = targets.at(t)[semantic].optional_index_in("accessors"); offsets >= 0)
      add_scaled(vectors, Accessor(file, offsets).expect(vertices, 3).floats(), use.morph_weights[t]);
  }
  return vectors;
}

void read_uvs(GltfFile& file, const Field& primitive, const Field& texture, Geometry& geometry) {
  const Field transform = texture.extension("KHR_texture_transform");
  const Field set = transform["texCoord"] ? transform["texCoord"] : texture["texCoord"];
  const int source = numbered_attribute(primitive, "TEXCOORD", set.amount());
  if (source < 0) return;
  const Accessor uvs = Accessor(file, source).expect(geometry.positions.size(), 2);
  geometry.uvs.resize(uvs.size());
  uvs.read(geometry.uvs[0].data());
  if (!transform) return;
  Vec2 offset = Vec2::Zero();
  Vec2 scale = Vec2::Ones();
  transform["offset"].read({offset.data(), 2});
  transform["scale"].read({scale.data(), 2});
  place_uvs(geometry, offset, transform["rotation"].real_or(0), scale);
}

void read_influences(GltfFile& file, const Field& primitive, Geometry& geometry) {
  constexpr int kMostSets = 8;
  const auto joints = [&](int set) { return numbered_attribute(primitive, "JOINTS", set); };
  const auto weights = [&](int set) { return numbered_attribute(primitive, "WEIGHTS", set); };
  int& sets = geometry.influence_sets;
  while (sets < kMostSets && joints(sets) >= 0 && weights(sets) >= 0) ++sets;
  const size_t vertices = geometry.positions.size();
  for (int set = 0; set < sets; ++set) {
    const std::vector<float> shares = Accessor(file, weights(set)).expect(vertices, 4).raw_floats();
    if (!are_usable(shares)) file.warn({"Some skin weights are not usable numbers, and count as zero."});
    set_influences(geometry, set, Accessor(file, joints(set)).expect(vertices, 4).integers(), shares);
  }
  normalize_weights(geometry);
}

void read_triangles(GltfFile& file, const Field& mesh, const Field& primitive, Geometry& geometry) {
  const std::uint64_t mode = primitive["mode"] ? primitive["mode"].amount() : gltf::kTriangles;
  if (mode > gltf::kTriangleFan) mesh.reject({"has a mode that is not one of glTF's"});
  if (mode < gltf::kTriangles) return file.warn({"Points and lines are kept, but not shown."});
  if (const int source = primitive["indices"].optional_index_in("accessors"); source >= 0) {
    const Accessor indices(file, source);
    geometry.indices = indices.expect(indices.size(), 1).integers();
  }
  if (!make_triangles(geometry, static_cast<Topology>(mode - gltf::kTriangles)))
    mesh.reject({"has a primitive whose indices point past its ", geometry.positions.size(), " vertices"});
  const auto is_at_first = [&](std::uint32_t index) {
    return geometry.positions[index] == geometry.positions[geometry.indices[0]];
  };
  if (!geometry.indices.empty() && std::ranges::all_of(geometry.indices, is_at_first))
    file.warn({"A mesh cannot be seen, as all its corners are at one point. The file's data may be all zeros."});
}

}  // namespace

Geometry read_geometry(GltfFile& file, MaterialReader& materials, const MeshUse& use, const Field& primitive) {
  Geometry geometry;
  const int positions = primitive["attributes"]["POSITION"].optional_index_in("accessors");
  const size_t vertices = positions < 0 ? 0 : Accessor(file, positions).size();
  if (vertices == 0) return geometry;
  geometry.positions = read_morphed(file, use, primitive, "POSITION", vertices);
  geometry.normals = read_morphed(file, use, primitive, "NORMAL", vertices);
  const Field material = primitive["material"].optional_item_of("materials");
  geometry.material = materials.read(primitive["material"]);
  geometry.source_material = primitive["material"].optional_index_in("materials");
  if (geometry.material.image >= 0) read_uvs(file, primitive, color_texture_of(material), geometry);
  if (const int source = numbered_attribute(primitive, "COLOR", 0);
      source >= 0 && uses_vertex_colors(primitive["material"])) {
    const Accessor colors(file, source);
    set_colors(geometry, colors.expect(vertices, colors.width() == 3 ? 3 : 4).floats());
  }
  if (use.is_skinned) read_influences(file, primitive, geometry);
  read_triangles(file, use.mesh, primitive, geometry);
  return geometry;
}

}  // namespace limber
