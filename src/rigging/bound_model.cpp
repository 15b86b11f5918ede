#include "rigging/bound_model.h"

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rigging/heat_weights.h"
#include "rigging/keyed.h"

namespace limber::rigging {
namespace {

int heaviest_joint(const Geometry& geometry, int first_index) {
  Influences corners;
  for (int k = 0; k < 3; ++k) {
    const Influences& four = geometry.influences[geometry.indices[first_index + k]];
    for (int i = 0; i < 4; ++i) offer_influence(corners, four.bones[i], four.weights[i]);
  }
  return corners.bones[std::ranges::max_element(corners.weights) - corners.weights.begin()];
}

}  // namespace

BindPose::BindPose(const Document& document, int figure, const Pose& pose) {
  check_between(figure, 0, count(document.figures) - 1, "figure");
  const Skeleton& skeleton = *document.skeleton;
  const int first = document.figures[figure].first_joint;
  const int end = first + document.figures[figure].joint_count;
  std::vector<Mat4> world;
  forward_kinematics(skeleton, pose, world);
  joints_world_.assign(world.begin() + first, world.begin() + end);
  std::vector<int> segments_of(end);
  for (BoneSegment bone : bone_segments(skeleton, world)) {
    if (bone.joint < first || bone.joint >= end) continue;
    ++segments_of[bone.joint];
    if (bone.from == bone.to && bone.joint != bone.end_joint) continue;
    bone.joint -= first;
    bones_world_.push_back(bone);
  }
  // A last joint with no tip is a point, which takes what lies beyond it: a hand, or a head.
  for (int j = first; j < end; ++j) {
    if (skeleton[j].posable && segments_of[j] == 0)
      bones_world_.push_back({origin_of(world[j]), origin_of(world[j]), j - first});
  }
}

std::vector<Bone> BindPose::skin() const {
  std::vector<Bone> bones(joints_world_.size());
  for (int j = 0; j < count(bones); ++j) bones[j] = {affine_inverse_or_zero(joints_world_[j]), j};
  return bones;
}

void BindPose::weigh(std::span<Geometry* const> geometries, int rigid_joint) const {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  for (const Geometry* geometry : geometries) {
    for (const std::uint32_t index : geometry->indices) indices.push_back(count(positions) + index);
    for (const Vec3& position : geometry->positions) {
      check_vector(position, "each of positions");
      positions.push_back(position);
    }
  }
  const Influences rigid{{static_cast<std::uint16_t>(rigid_joint)}, {1}};
  const std::vector<Influences> all =
      rigid_joint < 0 ? heat_weights(positions, indices, bones_world_) : std::vector(positions.size(), rigid);
  auto next = all.begin();
  for (Geometry* geometry : geometries) {
    geometry->influence_sets = 1;
    geometry->influences.assign(next, next + count(geometry->positions));
    next += count(geometry->positions);
  }
}

int joint_in_figure(const Document& document, int figure, std::optional<int> joint) {
  if (!joint) return -1;
  document.skeleton->check_index(*joint);
  const int own = *joint - document.figures[figure].first_joint;
  if (own < 0 || own >= document.figures[figure].joint_count)
    refuse({document.skeleton->describe(*joint), " is part of another figure"});
  return own;
}

Model editable_copy(const Model& model) {
  if (model.layers.empty()) return model;
  Model copy{model.geometries, model.skins, model.meshes};
  copy.layers = model.layers;
  copy.shared_images = model.shared_images ? model.shared_images : std::make_shared<std::vector<Image>>(model.images);
  std::shared_ptr<const Bytes> file;
  for (Layer& layer : copy.layers) {
    if (layer.kind != LayerKind::Model || model.source_glb.empty()) continue;
    if (!file) file = std::make_shared<Bytes>(model.source_glb);
    layer.materials_file = file;
  }
  return copy;
}

int add_images(Model& model, std::vector<Image> images) {
  const std::span<const Image> known = model.all_images();
  const int first = count(known);
  images.insert(images.begin(), known.begin(), known.end());
  model.shared_images = std::make_shared<std::vector<Image>>(std::move(images));
  model.images.clear();
  return first;
}

void give_model(Document& document, int figure, Model model) {
  Figure& changed = document.figures[figure];
  const bool is_bare = model.meshes.empty();
  if (model.source_glb.empty()) {
    // That a joint has a node is what tells a link that it had a model.
    std::vector<Joint> joints = document.skeleton->joints();
    bool are_nodes_new = false;
    for (int j = 0; j < changed.joint_count; ++j) {
      const int node = is_bare ? -1 : j;
      are_nodes_new |= std::exchange(joints[changed.first_joint + j].node, node) != node;
    }
    if (are_nodes_new) document.skeleton = document.skeleton->with_joints(std::move(joints));
    for (Shared<Clip>& clip : document.clips) {
      if (clip->source_figure == figure) clip.edit().source_figure = -1;
    }
  }
  // It is no longer what its name or its address would bring.
  changed = {changed.first_joint, changed.joint_count};
  if (!is_bare) changed.model = std::make_shared<Model>(std::move(model));
}

std::span<const Joint> own_joints_of(const Document& document, int figure) {
  const Figure& own = document.figures[figure];
  return std::span(document.skeleton->joints()).subspan(own.first_joint, own.joint_count);
}

std::vector<int> usual_limb_ranks(std::span<const Joint> joints) {
  std::vector<int> ranks(joints.size());
  for (int j = 0; j < count(joints); ++j) {
    const std::string& name = joints[j].humanoid;
    const bool is_of_arm = name.ends_with("Arm") || name.ends_with("Hand") || name.ends_with("Proximal") ||
                           name.ends_with("Metacarpal") || name.ends_with("Intermediate") || name.ends_with("Distal");
    ranks[j] = int{is_of_arm};
  }
  return ranks;
}

void transform_geometry(Geometry& geometry, const Mat4& matrix) {
  for (Vec3& position : geometry.positions) position = transform_point(matrix, position);
  const Mat3 for_normals = inverse_or_zero(linear_of(matrix)).transpose();
  for (Vec3& normal : geometry.normals) normal = direction_or(for_normals * normal, kUnitZ);
  if (linear_of(matrix).determinant() >= 0) return;
  for (size_t i = 0; i < geometry.indices.size(); i += 3) std::swap(geometry.indices[i], geometry.indices[i + 1]);
}

void stack_picture(Model& model, int layer, std::span<const Joint> joints) {
  Layer& own = model.layers[layer];
  if (own.kind != LayerKind::Picture) return;
  Geometry& geometry = model.geometries[layer];
  geometry.material.render_queue = layer;
  Box3 bounds;
  for (const Vec3& position : model.geometries[0].positions) bounds.extend(position);
  const float lift = 2e-4F * static_cast<float>(layer) * bounds.sizes().maxCoeff();
  for (Vec3& position : geometry.positions) position.z() += lift - own.lift;
  own.lift = lift;

  const std::vector<int> ranks = own.limb_ranks.empty() ? usual_limb_ranks(joints) : own.limb_ranks;
  std::vector<Keyed> order;
  for (int i = 0; i < count(geometry.indices); i += 3) {
    const int joint = heaviest_joint(geometry, i);
    const std::uint64_t rank = ranks[joint];
    order.push_back({(rank << 16U) + joint, i});
  }
  sort_by_key(order);
  const std::vector<std::uint32_t> indices = geometry.indices;
  for (int i = 0; i < count(indices); ++i) geometry.indices[i] = indices[order[i / 3].index + (i % 3)];
}

}  // namespace limber::rigging
