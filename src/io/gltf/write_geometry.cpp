#include "io/gltf/write_geometry.h"

#include "io/gltf/constants.h"
#include "io/gltf/vertices.h"

namespace limber {
namespace {

template <class Element>
int add_elements(GlbBuilder& glb, const std::vector<Element>& elements, Component component, const char* type,
                 int target = gltf::kArrayBuffer) {
  const int accessor = glb.add_accessor(bytes_of(elements), elements.size(), component, type);
  glb.json()["bufferViews"].back()["target"] = target;
  return accessor;
}

/// With the bounds that glTF requires of them.
int add_positions(GlbBuilder& glb, const std::vector<Vec3>& positions) {
  Box3 bounds;
  for (const Vec3& position : positions) bounds.extend(position);
  const int accessor = add_elements(glb, positions, Component::Float, "VEC3");
  glb.accessor(accessor)["min"] = json_of(bounds.min());
  glb.accessor(accessor)["max"] = json_of(bounds.max());
  return accessor;
}

/// glTF requires units.
std::vector<Vec3> unit_normals(std::vector<Vec3> normals) {
  for (Vec3& normal : normals) normal = direction_or(normal, kUnitZ);
  return normals;
}

/// glTF lets a vertex give weight to each bone only once.
void merge_repeated_bones(std::span<Influences> vertex) {
  const auto bone = [&](size_t i) { return vertex[i / 4].bones[i % 4]; };
  const auto weight = [&](size_t i) -> float& { return vertex[i / 4].weights[i % 4]; };
  for (size_t later = 1; later < 4 * vertex.size(); ++later) {
    for (size_t first = 0; first < later; ++first) {
      if (bone(first) == bone(later)) weight(first) += std::exchange(weight(later), 0);
    }
  }
}

void add_influences(GlbBuilder& glb, const Geometry& geometry, Binding binding, Json& attributes) {
  const size_t vertices = geometry.positions.size();
  Geometry bound{.influences = geometry.influences, .influence_sets = geometry.influence_sets};
  if (binding == Binding::FirstBone) bound = {.influences = std::vector<Influences>(vertices), .influence_sets = 1};
  const auto sets = static_cast<size_t>(bound.influence_sets);
  for (size_t v = 0; v < vertices; ++v) merge_repeated_bones(std::span(bound.influences).subspan(v * sets, sets));
  normalize_weights(bound);

  std::vector<std::array<std::uint16_t, 4>> bones(vertices);
  std::vector<std::array<float, 4>> weights(vertices);
  for (size_t set = 0; set < sets; ++set) {
    for (size_t v = 0; v < vertices; ++v) {
      bones[v] = bound.influences[(v * sets) + set].bones;
      weights[v] = bound.influences[(v * sets) + set].weights;
    }
    attributes[text({"JOINTS_", set})] = add_elements(glb, bones, Component::Uint16, "VEC4");
    attributes[text({"WEIGHTS_", set})] = add_elements(glb, weights, Component::Float, "VEC4");
  }
}

Json add_attributes(GlbBuilder& glb, const Geometry& geometry, Binding binding) {
  Json attributes = object_of("POSITION", add_positions(glb, geometry.positions));
  if (!geometry.normals.empty())
    attributes["NORMAL"] = add_elements(glb, unit_normals(geometry.normals), Component::Float, "VEC3");
  if (!geometry.uvs.empty()) attributes["TEXCOORD_0"] = add_elements(glb, geometry.uvs, Component::Float, "VEC2");
  if (!geometry.colors.empty()) {
    const int colors = add_elements(glb, geometry.colors, Component::Uint8, "VEC4");
    glb.accessor(colors)["normalized"] = true;
    attributes["COLOR_0"] = colors;
  }
  if (binding != Binding::Rigid) add_influences(glb, geometry, binding, attributes);
  return attributes;
}

}  // namespace

int add_geometry(GlbBuilder& glb, MaterialWriter& materials, const Geometry& geometry, Binding binding,
                 int known_material) {
  Json primitive = object_of("attributes", add_attributes(glb, geometry, binding));
  primitive["indices"] = add_elements(glb, geometry.indices, Component::Uint32, "SCALAR", gltf::kElementArrayBuffer);
  Material material = geometry.material;
  if (geometry.uvs.empty()) material.image = -1;  // glTF allows no texture without them.
  primitive["material"] = known_material < 0 ? materials.add(material) : known_material;

  Json mesh;
  for (const MorphTarget& target : geometry.morph_targets) {
    Json offsets = object_of("POSITION", add_positions(glb, target.position_offsets));
    if (!geometry.normals.empty() && !target.normal_offsets.empty())
      offsets["NORMAL"] = add_elements(glb, target.normal_offsets, Component::Float, "VEC3");
    add_to(primitive, "targets", std::move(offsets));
    add_to(mesh, "weights", json_of(target.default_weight));
    add_to(mesh["extras"], "targetNames", target.name);  // glTF has no field for names, and this is the custom.
  }
  add_to(mesh, "primitives", std::move(primitive));
  return add_to(glb.json(), "meshes", std::move(mesh));
}

}  // namespace limber
