#include "io/gltf/write_figure.h"

#include <set>

#include "io/gltf/check_model.h"
#include "io/gltf/copy_materials.h"
#include "io/gltf/layer_extras.h"
#include "io/gltf/merge.h"
#include "io/gltf/write_geometry.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// A node's transform cannot shear, but a skin's matrix can.
Binding binding_of(const Model& model, const Mesh& mesh) {
  if (mesh.is_skinned) return Binding::Skinned;
  const Mat4& matrix = model.skins[mesh.skin][0].to_joint;
  const bool is_sheared = !linear_of(to_matrix(decompose(matrix))).isApprox(linear_of(matrix), 1e-5F);
  return is_sheared ? Binding::FirstBone : Binding::Rigid;
}

/// Joints count from the figure's first, as a model's do.
class FigureWriter {
 public:
  FigureWriter(GlbBuilder& glb, const Skeleton& skeleton, const Figure& figure, const Model& model)
      : glb_(glb),
        skeleton_(skeleton),
        figure_(figure),
        model_(model),
        materials_(glb, model.all_images()),
        roots_(figure.joint_count),
        is_in_a_skin_(figure.joint_count),
        skins_(model.skins.size(), -1),
        copied_materials_(model.geometries.size(), -1) {
    for (int j = 0; j < figure.joint_count; ++j) roots_[j] = parent_of(j) < 0 ? j : roots_[parent_of(j)];
  }

  std::vector<int> write() {
    if (needs_common_root()) common_root_ = add_node(-1, object_of("name", kCommonRootName));
    for (int j = 0; j < figure_.joint_count; ++j) nodes_.push_back(add_node(node_of(parent_of(j)), Json::object()));
    for (int l = 0; l < count(model_.layers); ++l) {
      const Bytes* const file = model_.layers[l].materials_file.get();
      if (file != nullptr && copied_materials_[l] < 0) copy_materials(glb_, *file, model_, copied_materials_);
    }
    for (const Mesh& mesh : model_.meshes) {
      if (!model_.geometries[mesh.geometry].indices.empty()) add_mesh(mesh);
    }
    add_skins_for_other_joints();
    return std::move(nodes_);
  }

 private:
  int parent_of(int joint) const {
    return std::max(skeleton_.parent(figure_.first_joint + joint) - figure_.first_joint, -1);
  }

  /// A joint of -1 is the world.
  int node_of(int joint) const { return joint < 0 ? common_root_ : nodes_[joint]; }

  /// glTF requires a skin's joints to share a root.
  bool needs_common_root() const {
    return std::ranges::any_of(model_.meshes, [&](const Mesh& mesh) {
      if (binding_of(model_, mesh) == Binding::Rigid) return false;
      const std::vector<Bone>& bones = model_.skins[mesh.skin];
      if (std::ranges::any_of(bones, [](const Bone& bone) { return bone.joint < 0; })) return true;
      return std::ranges::any_of(bones, [&](const Bone& bone) { return roots_[bone.joint] != roots_[bones[0].joint]; });
    });
  }

  /// With a parent of -1, it is a root of the scene.
  int add_node(int parent, Json node) {
    const int index = add_to(glb_.json(), "nodes", std::move(node));
    if (parent < 0) {
      show_node(glb_.json(), index);
    } else {
      add_to(glb_.json()["nodes"][parent], "children", index);
    }
    return index;
  }

  int add_skin(std::span<const Bone> bones) {
    Json skin;
    Bytes matrices;
    std::set<int> listed;
    for (const Bone& bone : bones) {
      // A skin may list a node only once, so a bone that repeats a joint, or has none, gets a node that follows it.
      const bool has_its_joint = bone.joint >= 0 && listed.insert(bone.joint).second;
      add_to(skin, "joints", has_its_joint ? nodes_[bone.joint] : add_node(node_of(bone.joint), Json::object()));
      if (has_its_joint) is_in_a_skin_[bone.joint] = true;
      append_bytes(matrices, bytes_of(std::span(bone.to_joint.data(), 16)));
    }
    skin["inverseBindMatrices"] = glb_.add_accessor(matrices, bones.size(), Component::Float, "MAT4");
    return add_to(glb_.json(), "skins", std::move(skin));
  }

  void add_mesh(const Mesh& mesh) {
    const Binding binding = binding_of(model_, mesh);
    const auto [written, is_new] = meshes_.try_emplace({mesh.geometry, binding});
    if (is_new) {
      written->second =
          add_geometry(glb_, materials_, model_.geometries[mesh.geometry], binding, copied_materials_[mesh.geometry]);
    }
    Json node = object_of("name", figure_.built_in.empty() ? "mesh" : figure_.built_in + " mesh");
    node["mesh"] = written->second;
    if (!model_.layers.empty()) write_layer(model_.layers[mesh.geometry], node);
    const std::vector<Bone>& bones = model_.skins[mesh.skin];
    if (binding != Binding::Rigid) {
      if (skins_[mesh.skin] < 0) skins_[mesh.skin] = add_skin(bones);
      node["skin"] = skins_[mesh.skin];
      add_node(-1, std::move(node));
      return;
    }
    const Transform local = decompose(bones[0].to_joint);
    node["translation"] = json_of(local.translation);
    node["rotation"] = json_of(Quat(local.rotation.coeffs().cwiseMax(-1).cwiseMin(1)));
    node["scale"] = json_of(local.scale);
    add_node(node_of(bones[0].joint), std::move(node));
  }

  /// Only a skin marks nodes as joints, so those that no mesh is skinned to get one without a mesh, for each root.
  void add_skins_for_other_joints() {
    std::vector<Mat4> rest_world;
    forward_kinematics(skeleton_, skeleton_.rest_pose(), rest_world);
    std::map<int, std::vector<Bone>> skins_by_root;
    for (int j = 0; j < figure_.joint_count; ++j) {
      const int joint = figure_.first_joint + j;
      if (is_in_a_skin_[j] || (figure_.model && !skeleton_[joint].posable)) continue;
      skins_by_root[roots_[j]].push_back({affine_inverse_or_zero(rest_world[joint]), j});
    }
    for (const auto& [root, bones] : skins_by_root) add_skin(bones);
  }

  GlbBuilder& glb_;
  const Skeleton& skeleton_;
  const Figure& figure_;
  const Model& model_;
  MaterialWriter materials_;
  /// These three are for each joint.
  std::vector<int> roots_;
  std::vector<int> nodes_;
  std::vector<bool> is_in_a_skin_;
  /// The node above the figure's roots, or -1.
  int common_root_ = -1;
  /// From the model's skins to the file's; -1 until added.
  std::vector<int> skins_;
  /// For each geometry, its material in the file if that was copied from another; or -1.
  std::vector<int> copied_materials_;
  /// From a geometry and its binding to the file's mesh.
  std::map<std::pair<int, Binding>, int> meshes_;
};

}  // namespace

std::vector<int> add_figure(GlbBuilder& glb, const Skeleton& skeleton, const Figure& figure) {
  const Model none;
  const Model& model = figure.model ? *figure.model : none;
  check_model(model, figure.joint_count);
  return FigureWriter(glb, skeleton, figure, model).write();
}

void add_skin_for_bones(GlbBuilder& glb, const Skeleton& skeleton, const Figure& figure, std::span<const int> nodes) {
  const Field root(glb.json());
  std::vector<bool> is_in_a_skin(root["nodes"].size());
  for (const Field& skin : root["skins"].items()) {
    for (const Field& joint : skin["joints"].items()) is_in_a_skin[joint.index_in("nodes")] = true;
  }
  Json skin;
  Bytes matrices;
  bool is_needed = false;
  for (int j = figure.first_joint; j < figure.first_joint + figure.joint_count; ++j) {
    if (!skeleton[j].posable || skeleton[j].humanoid.empty()) continue;
    is_needed |= !is_in_a_skin[nodes[j]];
    add_to(skin, "joints", nodes[j]);
    const Mat4 to_joint = affine_inverse_or_zero(world_matrix(skeleton, skeleton.rest_pose(), j));
    append_bytes(matrices, bytes_of(std::span(to_joint.data(), 16)));
  }
  if (!is_needed) return;
  skin["inverseBindMatrices"] = glb.add_accessor(matrices, skin["joints"].size(), Component::Float, "MAT4");
  add_to(glb.json(), "skins", std::move(skin));
}

}  // namespace limber
