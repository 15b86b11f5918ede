#include "io/fbx/nodes.h"

#include <map>

#include "base/error.h"

namespace limber::fbx {
namespace {

bool is_helper(const ufbx_node& node) { return node.is_scale_helper || node.is_geometry_transform_helper; }

/// ufbx lists parents before their children, as the loops here need.
void mark_bones(const ufbx_scene& scene, NodePlaces& places) {
  for (const ufbx_skin_cluster* cluster : scene.skin_clusters) {
    if (cluster->bone_node != nullptr) places[cluster->bone_node->typed_id].is_bone = true;
  }
  for (const ufbx_node* node : scene.nodes) {
    // Some exporters give bones no attribute to say what they are.
    const bool is_bare_child =
        !node->is_root && node->attrib == nullptr && !is_helper(*node) && places[node->parent->typed_id].is_bone;
    places[node->typed_id].is_bone |= node->bone != nullptr || is_bare_child;
  }
}

bool shows_mesh(Output& out, const ufbx_node& node) {
  if (node.attrib_type == UFBX_ELEMENT_NURBS_SURFACE || node.attrib_type == UFBX_ELEMENT_NURBS_TRIM_SURFACE)
    out.warn({"NURBS surfaces are left out. Convert them to polygons, and export again."});
  if (node.mesh == nullptr || node.mesh->num_triangles == 0 || node.is_root) return false;
  const ufbx_node& owner = node.is_geometry_transform_helper ? *node.parent : node;
  const ufbx_node* const group = owner.parent;
  if (group != nullptr && group->attrib_type == UFBX_ELEMENT_LOD_GROUP && group->children[0] != &owner) return false;
  if (owner.visible || skin_of(*node.mesh) != nullptr) return true;
  out.warn({"Hidden meshes that have no skin are left out."});
  return false;
}

/// glTF requires a skin's joints to share a root.
bool needs_common_root(const ufbx_scene& scene) {
  std::vector<std::uint32_t> tops(scene.nodes.count);
  for (const ufbx_node* node : scene.nodes)
    tops[node->typed_id] = node->is_root || node->parent->is_root ? node->typed_id : tops[node->parent->typed_id];
  for (const ufbx_skin_deformer* skin : scene.skin_deformers) {
    for (const ufbx_skin_cluster* cluster : skin->clusters) {
      if (tops[cluster->bone_node->typed_id] != tops[skin->clusters[0]->bone_node->typed_id]) return true;
    }
  }
  return false;
}

/// With a parent of -1, it is a root of the scene.
int add_node(Output& out, int parent, const ufbx_node& source) {
  Json node;
  if (is_helper(source)) {
    node["name"] = text({view_of(source.parent->name), source.is_scale_helper ? " scale" : " mesh"});
  } else {
    node["name"] = source.is_root ? "Root" : view_of(source.name);
  }
  const int index = add_to(out.json(), "nodes", std::move(node));
  if (parent < 0) {
    add_to(out.json()["scenes"][0], "nodes", index);
  } else {
    add_to(out.json()["nodes"][parent], "children", index);
  }
  return index;
}

void set_transform(Json& node, const ufbx_transform& local) {
  node["translation"] = list_of(local.translation.v);
  node["rotation"] = list_of(ufbx_quat_normalize(local.rotation).v);
  node["scale"] = list_of(local.scale.v);
}

}  // namespace

const ufbx_skin_deformer* skin_of(const ufbx_mesh& mesh) {
  for (const ufbx_skin_deformer* skin : mesh.skin_deformers) {
    if (skin->clusters.count > 0) return skin;
  }
  return nullptr;
}

NodePlaces add_nodes(Output& out, const ufbx_scene& scene) {
  if (scene.nodes.count > capacity::kNodes)
    fail(ErrorCode::TooLarge, {"the file has ", scene.nodes.count, " nodes, but it may have ", capacity::kNodes});
  NodePlaces places(scene.nodes.count);
  mark_bones(scene, places);
  for (const ufbx_node* node : scene.nodes) {
    NodePlace& place = places[node->typed_id];
    const bool has_mesh = shows_mesh(out, *node);
    const bool is_rigid = has_mesh && skin_of(*node->mesh) == nullptr;
    if (has_mesh && !is_rigid) place.mesh_node = add_node(out, -1, *node);
    const bool is_empty = node->attrib == nullptr || node->attrib_type == UFBX_ELEMENT_EMPTY;
    const bool is_needed = node->is_root ? needs_common_root(scene) : is_rigid || is_empty || node->children.count > 0;
    if (!is_needed && !place.is_bone) continue;

    const NodePlace above = node->is_root ? NodePlace() : places[node->parent->typed_id];
    place.node = add_node(out, above.node, *node);
    place.root = above.node < 0 ? place.node : above.root;
    if (is_rigid) place.mesh_node = place.node;
    set_transform(out.json()["nodes"][place.node], node->local_transform);
  }
  return places;
}

void add_skins_for_other_bones(Output& out, const NodePlaces& places) {
  const Field root(out.json());
  std::vector<bool> is_in_a_skin(root["nodes"].size());
  for (const Field& skin : root["skins"].items()) {
    for (const Field& joint : skin["joints"].items()) is_in_a_skin[joint.index_in("nodes")] = true;
  }
  std::map<int, Json> skins_by_root;
  for (const NodePlace& place : places) {
    if (place.is_bone && !is_in_a_skin[place.node]) add_to(skins_by_root[place.root], "joints", place.node);
  }
  for (auto& [top, skin] : skins_by_root) add_to(out.json(), "skins", std::move(skin));
}

}  // namespace limber::fbx
