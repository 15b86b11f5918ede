#include "io/fbx/meshes.h"

#include "base/error.h"
#include "io/fbx/materials.h"
#include "io/fbx/morphs.h"
#include "io/fbx/skin.h"
#include "io/gltf/constants.h"

namespace limber::fbx {
namespace {

void check_mesh_sizes(const ufbx_scene& scene, const NodePlaces& places) {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
  for (const ufbx_node* node : scene.nodes) {
    if (places[node->typed_id].mesh_node < 0) continue;
    vertices += node->mesh->num_vertices;
    indices += 3 * std::uint64_t{node->mesh->num_triangles};
  }
  if (vertices > capacity::kVertices)
    fail(ErrorCode::TooLarge, {"the file has ", vertices, " vertices, but it may have ", capacity::kVertices});
  if (indices > capacity::kIndices)
    fail(ErrorCode::TooLarge, {"the file has ", indices, " indices, but it may have ", capacity::kIndices});
}

Json primitive_of(Output& out, const Triangles& triangles) {
  out.count_numbers(std::uint64_t{triangles.positions.size()} + triangles.normals.size() + triangles.uvs.size() +
                    triangles.colors.size() + triangles.indices.size());
  Json primitive;
  Json& attributes = primitive["attributes"];
  const int positions = out.add_floats(triangles.positions, 3, gltf::kArrayBuffer);
  out.set_bounds(positions, triangles.positions, 3);
  attributes["POSITION"] = positions;
  if (!triangles.normals.empty()) attributes["NORMAL"] = out.add_floats(triangles.normals, 3, gltf::kArrayBuffer);
  if (!triangles.uvs.empty()) attributes["TEXCOORD_0"] = out.add_floats(triangles.uvs, 2, gltf::kArrayBuffer);
  if (!triangles.colors.empty()) attributes["COLOR_0"] = out.add_floats(triangles.colors, 3, gltf::kArrayBuffer);
  primitive["indices"] = out.add_numbers(bytes_of(triangles.indices), 1, Component::Uint32, gltf::kElementArrayBuffer);
  return primitive;
}

/// Returns what a node needs in order to show it.
Json add_mesh(Output& out, const ufbx_node& node, const NodePlaces& places, Materials& materials) {
  const ufbx_mesh& mesh = *node.mesh;
  std::optional<Skin> skin;
  if (const ufbx_skin_deformer* const source = skin_of(mesh)) skin = add_skin(out, *source, places);
  const ufbx_matrix geometry_to_output = skin ? skin->geometry_to_bind : ufbx_identity_matrix;
  const std::vector<const ufbx_blend_channel*> channels = morph_channels_of(mesh);
  if (mesh.cache_deformers.count > 0) out.warn({"Vertex caches are not played."});

  Json entry;
  entry["name"] = view_of(node.name);
  Triangulator triangulator(mesh, geometry_to_output);
  for (const ufbx_mesh_part& part : mesh.material_parts) {
    const ufbx_material* const material = part.index < node.materials.count ? node.materials[part.index] : nullptr;
    const Triangles triangles = triangulator.triangles_of(part, color_texture_of(material));
    if (triangles.indices.empty()) continue;
    Json primitive = primitive_of(out, triangles);
    primitive["material"] = materials.index_of(material, !triangles.uvs.empty());
    if (skin) add_influences(out, *skin, triangles.points, primitive["attributes"]);
    for (const ufbx_blend_channel* channel : channels)
      add_to(primitive, "targets",
             morph_target_of(out, *channel, triangulator, triangles.points.size(), geometry_to_output));
    add_to(entry, "primitives", std::move(primitive));
  }
  for (const ufbx_blend_channel* channel : channels) {
    add_to(entry, "weights", usable(channel->weight));
    add_to(entry["extras"], "targetNames",
           view_of(channel->name.length > 0 ? channel->name : channel->target_shape->name));
  }
  Json shown;
  shown["mesh"] = add_to(out.json(), "meshes", std::move(entry));
  if (skin) shown["skin"] = skin->index;
  return shown;
}

}  // namespace

void add_meshes(Output& out, const ufbx_scene& scene, const NodePlaces& places) {
  check_mesh_sizes(scene, places);
  Materials materials(out);
  // Nodes share a mesh unless they give it other materials. The key is the mesh's id, and then theirs.
  std::map<std::vector<std::uint32_t>, Json> written;
  for (const ufbx_node* node : scene.nodes) {
    const int mesh_node = places[node->typed_id].mesh_node;
    if (mesh_node < 0) continue;
    out.count_numbers(node->materials.count);
    std::vector key = {node->mesh->typed_id};
    for (const ufbx_material* material : node->materials) key.push_back(material->typed_id);
    Json& shown = written[key];
    if (shown.is_null()) shown = add_mesh(out, *node, places, materials);
    out.json()["nodes"][mesh_node].update(shown);
  }
}

}  // namespace limber::fbx
