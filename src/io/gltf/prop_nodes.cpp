#include "io/gltf/prop_nodes.h"

#include "io/gltf/merge.h"
#include "io/gltf/read.h"
#include "io/gltf/write_geometry.h"
#include "rig/kinematics.h"
#include "scene/props.h"

namespace limber {
namespace {

/// From its carrier's node, or else from the world.
Transform prop_node_transform(const Prop& prop, std::span<const Mat4> joints_world) {
  if (prop.grips.empty()) return prop.placed_world;
  return decompose(affine_inverse_or_zero(joints_world[prop.grips[0].joint]) *
                   to_matrix(transform_world(prop, joints_world)));
}

/// Adds a prop's file, and hands the roots that it shows to the prop's node.
NodeRange merge_prop_file(GlbBuilder& glb, const Prop& prop, int prop_node) {
  Json unplayed_animations;
  const int first = merge_glb(glb, prop.model->source_glb, true, unplayed_animations);
  const Field root(glb.json());
  Json& scene = editable(default_scene(root));
  const std::vector<int> shown = shown_roots(root);
  scene.erase("nodes");
  for (const int node : shown)
    add_to(node < first ? scene : editable(root["nodes"].at(prop_node)), node < first ? "nodes" : "children", node);
  return {first, root["nodes"].size()};
}

}  // namespace

std::vector<NodeRange> add_props(GlbBuilder& glb, const Document& document, std::span<const int> joint_nodes) {
  const std::vector<Prop>& props = *document.props;
  if (props.empty()) return {};
  std::vector<Mat4> joints_world;
  forward_kinematics(*document.skeleton, document.shown_pose, joints_world);
  const Field root(glb.json());
  const int first = root["nodes"].size();
  std::vector<NodeRange> ranges = {{first, first + count(props)}};
  const std::vector<Image> no_images;
  MaterialWriter materials(glb, no_images);
  std::vector<int> meshes;
  for (const Prop& prop : props) {
    const Transform local = prop_node_transform(prop, joints_world);
    Json node;
    node["name"] = prop.name;
    node["translation"] = json_of(local.translation);
    node["rotation"] = json_of(Quat(local.rotation.coeffs().cwiseMax(-1).cwiseMin(1)));
    node["scale"] = json_of(local.scale);
    int& mesh = meshes.emplace_back(-1);
    if (prop.is_built_in) {
      mesh = meshes[std::ranges::find(props, prop.model, &Prop::model) - props.begin()];
      if (mesh < 0) mesh = add_geometry(glb, materials, prop.model->geometries[0], Binding::Rigid);
      node["mesh"] = mesh;
    }
    const int index = add_to(glb.json(), "nodes", std::move(node));
    if (prop.grips.empty()) {
      show_node(glb.json(), index);
    } else {
      add_to(editable(root["nodes"].at(joint_nodes[prop.grips[0].joint])), "children", index);
    }
  }
  for (int p = 0; p < count(props); ++p) {
    if (!props[p].is_built_in) ranges.push_back(merge_prop_file(glb, props[p], first + p));
  }
  return ranges;
}

int node_for_prop_track(const Document& document, std::span<const NodeRange> ranges, TrackId id) {
  const auto prop = std::ranges::find(*document.props, id.owner, &Prop::id);
  return prop->grips.empty() ? ranges[0].first + static_cast<int>(prop - document.props->begin()) : -1;
}

bool fits_prop_nodes(const Document& document, std::span<const NodeRange> ranges, int first, const Field& root,
                     std::span<const int> node_parents, std::span<const int> joint_nodes) {
  const std::vector<Prop>& props = *document.props;
  int next = first;
  for (const NodeRange range : ranges) {
    if (std::exchange(next, range.end) != range.first) return false;
  }
  if (next != root["nodes"].size()) return false;
  if (props.empty()) return ranges.empty();
  if (count(ranges) != 1 + std::ranges::count(props, false, &Prop::is_built_in) ||
      ranges[0].end != first + count(props))
    return false;
  std::vector<Mat4> joints_world;
  forward_kinematics(*document.skeleton, document.shown_pose, joints_world);
  int node = first;
  for (const Prop& prop : props) {
    const Mat4 stored = to_matrix(transform_of_node(root["nodes"].at(node)));
    if (node_parents[node++] != (prop.grips.empty() ? -1 : joint_nodes[prop.grips[0].joint]) ||
        !stored.isApprox(to_matrix(prop_node_transform(prop, joints_world)), 1e-3F))
      return false;
  }
  return true;
}

void read_prop_nodes(Document& document, std::span<const std::unique_ptr<GltfFile>> files) {
  if (files.empty()) return;
  std::vector<Prop>& props = document.props.edit();
  // Read as a figure, the props' own nodes give their keys as those of its joints.
  NodeTree tree = read_node_tree(files[0]->root());
  for (int p = 0; p < count(props); ++p) tree.joints[p] = p;
  const Document keyed = read_figure(*files[0], tree, Skeleton(std::vector<Joint>(props.size())));
  for (int c = 0; c < count(keyed.clips); ++c) {
    for (const auto& [id, curve] : keyed.clips[c]->tracks) {
      if (id.is_of_joint()) document.clips[c].edit().replace(prop_track(props[id.owner].id, id.channel), *curve);
    }
  }
  int next_file = 1;
  for (Prop& prop : props) {
    if (!prop.is_built_in) prop.model = read_static_model(*files[next_file++]);
  }
}

}  // namespace limber
