#include "humanoid/evidence.h"

namespace limber {
namespace {

/// Enough that any bone of a limb gets some, whatever the size of the mesh.
constexpr size_t kVerticesSampled = 1000;

}  // namespace

Evidence::Evidence(const Skeleton& rig, JointRange joints, const Model* model, std::span<const Vec4> flesh)
    : skeleton(rig),
      range(joints),
      clues(joints.end),
      mesh_share(joints.end),
      tips_local(joints.end, kZeroVector),
      is_body(joints.end),
      first_child_(joints.end + 1) {
  for (int j = range.first; j < range.end; ++j) clues[j] = clue_in(rig[j].name);
  if (model != nullptr) weigh_mesh(*model);
  for (int j = 0; j < count(flesh); ++j) {
    tips_local[range.first + j] += flesh[j].head<3>();
    mesh_share[range.first + j] += flesh[j].w();
  }
  share_out_mesh();
  if (!has_mesh) {  // Rigify's names say which bones would move one.
    const auto deforming = static_cast<float>(std::ranges::count_if(clues, &NameClue::is_deforming));
    has_mesh = deforming > 0;
    for (int j = range.first; j < range.end; ++j) mesh_share[j] = clues[j].is_deforming ? 1 / deforming : 0;
  }
  mesh_below = mesh_share;
  for (int j = range.end - 1; j >= range.first; --j) {
    const NameClue& clue = clues[j];
    if (rig[j].tip) tips_local[j] = *rig[j].tip;
    if (rig[j].posable && !clue.is_helper && (!clue.is_control || mesh_share[j] > 0)) is_body[j] = true;
    if (const int parent = rig.parent(j); parent >= 0) {
      mesh_below[parent] += mesh_below[j];
      if (is_body[j]) is_body[parent] = true;
    }
  }
  for (int j = range.first; j < range.end; ++j) {
    for (const int child : rig.children(j)) {
      if (is_body[child]) body_children_.push_back(child);
    }
    first_child_[j + 1] = count(body_children_);
  }
}

void Evidence::weigh_mesh(const Model& model) {
  size_t vertices = 0;
  for (const Mesh& mesh : model.meshes) vertices += model.geometries[mesh.geometry].positions.size();
  const size_t stride = 1 + (vertices / kVerticesSampled);
  // For each bone of each skin, the sum of its vertices in the mesh's space, by weight, and the weights' sum in W.
  std::vector<std::vector<Vec4>> sums(model.skins.size());
  for (const Mesh& mesh : model.meshes) {
    const Geometry& geometry = model.geometries[mesh.geometry];
    sums[mesh.skin].resize(model.skins[mesh.skin].size(), Vec4::Zero());
    const Influences rigid{.weights = {1}};
    for (size_t v = 0; v < geometry.positions.size(); v += stride) {
      const Influences& four = mesh.is_skinned ? geometry.influences[v * geometry.influence_sets] : rigid;
      const Vec4 position = padded(geometry.positions[v]) + Vec4::UnitW();
      for (int k = 0; k < 4; ++k) {
        if (four.weights[k] > 0.1F) sums[mesh.skin][four.bones[k]] += position * four.weights[k];
      }
    }
  }
  for (int s = 0; s < count(sums); ++s) {
    for (int b = 0; b < count(sums[s]); ++b) {
      const Bone& bone = model.skins[s][b];
      if (bone.joint < 0 || sums[s][b].w() == 0) continue;
      tips_local[range.first + bone.joint] += (bone.to_joint * sums[s][b]).head<3>();
      mesh_share[range.first + bone.joint] += sums[s][b].w();
    }
  }
}

void Evidence::share_out_mesh() {
  float total = 0;
  for (int j = range.first; j < range.end; ++j) total += mesh_share[j];
  has_mesh = total > 0;
  for (int j = range.first; j < range.end; ++j) {
    if (mesh_share[j] == 0) continue;
    tips_local[j] *= 2 / mesh_share[j];
    mesh_share[j] /= total;
  }
}

PosedShape::PosedShape(const Evidence& evidence, const Pose& pose)
    : at(evidence.range.end), spans(evidence.range.end), far_ends_world(evidence.range.end) {
  const Skeleton& skeleton = evidence.skeleton;
  const JointRange range = evidence.range;
  std::vector<Mat4> world(range.end);
  Box3 bounds;
  for (int j = range.first; j < range.end; ++j) {
    world[j] = compose(skeleton.parent(j) < 0 ? Mat4::Identity() : world[skeleton.parent(j)], pose[j]);
    at[j] = origin_of(world[j]);
    if (evidence.is_body[j] && skeleton[j].posable) bounds.extend(at[j]);
  }
  if (!bounds.isEmpty()) size = std::max(bounds.diagonal().norm(), 1e-12F);
  for (int j = range.end - 1; j >= range.first; --j) {
    far_ends_world[j] = evidence.children(j).empty() ? transform_point(world[j], evidence.tips_local[j]) : at[j];
    spans[j] = (far_ends_world[j] - at[j]).norm();
    for (const int child : evidence.children(j)) {
      // What hangs from a limb is no part of its length.
      const bool is_hung =
          evidence.clues[child].role == BoneRole::Appendage && evidence.clues[j].role != BoneRole::Appendage;
      const float span = gap(j, child) + spans[child];
      if (is_hung || span < spans[j]) continue;
      spans[j] = span;
      far_ends_world[j] = far_ends_world[child];
    }
  }
}

int common_ancestor(const Skeleton& skeleton, int a, int b) {
  while (a != b && a >= 0 && b >= 0) {
    int& lower = a > b ? a : b;
    lower = skeleton.parent(lower);
  }
  return std::min(a, b);
}

std::vector<int> run_between(const Skeleton& skeleton, int above, int joint) {
  std::vector<int> run;
  for (int j = joint; j > above; j = skeleton.parent(j)) {
    if (skeleton[j].posable) run.push_back(j);
  }
  std::ranges::reverse(run);
  return run;
}

}  // namespace limber
