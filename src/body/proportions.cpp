#include "body/proportions.h"

#include "rig/kinematics.h"

namespace limber {
namespace {

/// The mannequin's, from its ankles to its head's joint.
constexpr float kStandardHeight = 1.48F;

constexpr auto kMainBones = [] {
  std::array<int, 22> bones{};
  int listed = 0;
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    if (part_of(bone) < Part::Thumb && part_of(bone) != Part::Jaw && part_of(bone) != Part::Eye) bones[listed++] = bone;
  }
  return bones;
}();

}  // namespace

std::span<const int> main_bones() { return kMainBones; }

Proportions::Proportions(const Skeleton& skeleton, const Humanoid& body) {
  const Pose standing = standing_pose(skeleton);
  offsets.fill(kZeroVector);
  for (const int bone : main_bones().subspan(1)) {
    if (body.map.joints[bone] < 0) continue;
    int above = parent_bone(bone);
    while (body.map.joints[above] < 0) above = parent_bone(above);
    offsets[bone] = body.bearing(skeleton, standing, above).conjugate() *
                    Vec3(world_point(skeleton, standing, body.map.joints[bone]) -
                         world_point(skeleton, standing, body.map.joints[above]));
    // A folded leg stands for a straight one.
    if (const FoldedLeg* const leg = body.folded_leg_of(above)) offsets[bone] = -kUnitY * (leg->length / 2);
  }
  const PlacedBones t_pose = place({});
  const float height = t_pose.at[bone_of(Part::Head)].y() - t_pose.at[bone_of(Part::UpperLeg)].y() + body.leg_length;
  const float legs = offsets[bone_of(Part::LowerLeg)].norm() + offsets[bone_of(Part::Foot)].norm();
  unit = std::max(height + std::max(legs - body.leg_length, 0.0F), body.leg_length) / kStandardHeight;
}

PlacedBones Proportions::place(const HumanoidPose& pose) const {
  PlacedBones placed;
  placed.at[0] = kZeroVector;
  placed.bearings[0] = pose.turns[0];
  for (const int bone : main_bones().subspan(1)) {
    const int parent = parent_bone(bone);
    placed.at[bone] = placed.at[parent] + placed.bearings[parent] * offsets[bone];
    placed.bearings[bone] = placed.bearings[parent] * pose.turns[bone];
  }
  return placed;
}

}  // namespace limber
