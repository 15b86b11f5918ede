#include "rig/loose_feet.h"

#include "rig/kinematics.h"

namespace limber {

std::vector<LooseFoot> loose_feet(const Skeleton& skeleton) {
  std::vector<LooseFoot> feet;
  for (int j = 0; j < skeleton.size(); ++j) {
    const std::string& name = skeleton[j].humanoid;
    if (!name.ends_with("Foot")) continue;
    const int shin = skeleton.find_humanoid(name == "leftFoot" ? "leftLowerLeg" : "rightLowerLeg", j);
    if (shin >= 0 && !skeleton.is_within(j, shin) && !skeleton.is_within(shin, j)) feet.push_back({j, shin});
  }
  return feet;
}

int chain_end_for(const Skeleton& skeleton, int root, int end) {
  if (end < 0 || end >= skeleton.size() || (root >= 0 && skeleton.is_within(end, root))) return end;
  for (const auto [foot, shin] : loose_feet(skeleton)) {
    if (skeleton.is_within(end, foot)) return shin;
  }
  return end;
}

Vec3 point_in(const Skeleton& skeleton, const Pose& pose, int other, int joint, const Vec3& point_local) {
  return transform_point(affine_inverse_or_zero(world_matrix(skeleton, pose, other)),
                         world_point(skeleton, pose, joint, point_local));
}

void hang_from_shin(const Skeleton& skeleton, std::span<const LooseFoot> feet, const Pose& pose, int& joint,
                    Vec3& point_local) {
  for (const auto [foot, shin] : feet) {
    if (!skeleton.is_within(joint, foot)) continue;
    point_local = point_in(skeleton, pose, shin, joint, point_local);
    joint = shin;
  }
}

void carry_feet(const Skeleton& skeleton, std::span<const LooseFoot> feet, const Pose& before, Pose& pose) {
  for (const auto [foot, shin] : feet) {
    if (pose[foot] != before[foot]) continue;
    const auto shin_in_parent = [&](const Pose& of) -> Mat4 {
      return affine_inverse_or_zero(world_matrix(skeleton, of, skeleton.parent(foot))) *
             world_matrix(skeleton, of, shin);
    };
    const Mat4 was = shin_in_parent(before);
    const Mat4 now = shin_in_parent(pose);
    if (now.isApprox(was, 1e-6F)) continue;
    const Mat4 moved = now * affine_inverse_or_zero(was);
    pose[foot].translation = transform_point(moved, pose[foot].translation);
    pose[foot].rotation = (orientation_of(linear_of(moved)) * pose[foot].rotation).normalized();
  }
}

}  // namespace limber
