#include "posing/underside.h"

#include "mesh/skinning.h"
#include "rig/kinematics.h"
#include "rig/names.h"
#include "scene/mirror.h"

namespace limber {

std::vector<int> bones_of_joints(const Skeleton& skeleton, JointRange range, const BoneMap& map) {
  std::vector<int> bones(range.end - range.first, map(Part::Hips) < 0 ? 0 : -1);
  if (map(Part::Hips) < 0) return bones;
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    if (map.joints[bone] < 0) continue;
    bones[map.joints[bone] - range.first] = bone;
    // A joint between two bones is part of the body too.
    for (int j = skeleton.parent(map.joints[bone]); j >= map(Part::Hips) && bones[j - range.first] < 0;
         j = skeleton.parent(j))
      bones[j - range.first] = std::max(parent_bone(bone), 0);
  }
  for (int j = range.first; j < range.end; ++j) {
    if (bones[j - range.first] >= 0 || skeleton.parent(j) < 0 || is_prop_name(skeleton[j].name)) continue;
    // So are a limb's twist bones, and the fingers and toes that the map lacks.
    const int above = bones[skeleton.parent(j) - range.first];
    if (above >= 0 && part_of(above) >= Part::UpperArm) bones[j - range.first] = above;
  }
  return bones;
}

Underside::Underside(const Document& document, int figure, const Pose& pose) {
  const Skeleton& skeleton = *document.skeleton;
  const Figure& which = document.figures[figure];
  const JointRange range = joints_of(which);
  const BoneMap map(skeleton, range);
  std::vector<Mat4> world;
  forward_kinematics(skeleton, pose, world);
  const Vec3 up = document.upright.conjugate() * kUnitY;
  const std::vector<int> bones = bones_of_joints(skeleton, range, map);
  heights_.fill(kInfinity);

  if (which.model) {
    std::vector<Vec3> points;
    append_posed_vertices(*which.model, std::span(world).subspan(range.first), true, points);
    const std::vector<int> joints = main_joints_of_vertices(*which.model);
    std::array<float, kHumanoidBones> rigid_heights = heights_;
    int vertex = 0;
    for (const Mesh& mesh : which.model->meshes) {
      for (const int end = vertex + count(which.model->geometries[mesh.geometry].positions); vertex < end; ++vertex) {
        const int bone = map(Part::Hips) < 0 ? 0 : joints[vertex] < 0 ? -1 : bones[joints[vertex]];
        if (bone < 0) continue;
        float& height = (mesh.is_skinned ? heights_ : rigid_heights)[bone];
        height = std::min(height, up.dot(points[vertex]));
      }
    }
    for (int bone = 0; bone < kHumanoidBones; ++bone) {
      if (map(Part::Hips) < 0 || is_firm(part_of(bone)) || heights_[bone] == kInfinity)
        heights_[bone] = std::min(heights_[bone], rigid_heights[bone]);
    }
  }
  if (lowest() < kInfinity) return;
  for (int j = range.first; j < range.end; ++j) {
    const int bone = bones[j - range.first];
    if (bone < 0) continue;
    heights_[bone] = std::min(heights_[bone], up.dot(transform_point(world[j], skeleton[j].tip.value_or(kZeroVector))));
  }
}

float Underside::lowest() const { return std::ranges::min(heights_); }

float Underside::lowest_of(Part first, Part last, Side side) const {
  return *std::min_element(&heights_[bone_of(first, side)], &heights_[bone_of(last, side)] + 1);
}

}  // namespace limber
