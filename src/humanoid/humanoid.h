#pragma once

#include "humanoid/folded_leg.h"

namespace limber {

/// A pose that any humanoid can take, as VRM has it: each bone's turn from the T-pose, in the T-pose's axes.
struct HumanoidPose {
  HumanoidPose() { turns.fill(Quat::Identity()); }

  /// Each is on top of its parent bone's.
  std::array<Quat, kHumanoidBones> turns;
  /// From rest, in heights of the hips above the ankles.
  Vec3 hips_shift = kZeroVector;
};

/// A figure whose joints have humanoid names, and how its rest pose differs from the T-pose.
class Humanoid {
 public:
  /// Nothing unless it has hips, both legs and something above the hips, and stands at rest.
  static std::optional<Humanoid> of(const Skeleton& skeleton, JointRange range);

  /// The joint's bone, or -1.
  int bone_at(int joint) const;

  HumanoidPose read(const Skeleton& skeleton, const Pose& pose) const;
  /// Sets the bones from `first_bone` to just before `end_bone`, as far as their limits allow.
  void write(const Skeleton& skeleton, const HumanoidPose& wanted, Dimensions dimensions, Pose& pose,
             int first_bone = 0, int end_bone = kHumanoidBones) const;

  /// Takes the T-pose's axes to the world's, as the bone has turned them.
  Quat bearing(const Skeleton& skeleton, const Pose& pose, int bone) const;

  BoneMap map;
  /// From the T-pose's axes to the world's, at rest.
  Quat facing = Quat::Identity();
  /// For each bone, from its joint's axes to the T-pose's.
  std::array<Quat, kHumanoidBones> t_axes;
  /// For each bone, from how it rests to how it lies in the T-pose, in the T-pose's axes.
  std::array<Quat, kHumanoidBones> straightening;
  float leg_length = 1;
  /// The left and the right, where they are of that kind.
  std::array<std::optional<FoldedLeg>, 2> folded_legs;

  /// Null unless the bone is the upper or the lower leg of such a leg.
  const FoldedLeg* folded_leg_of(int bone) const;

 private:
  void straighten(const Skeleton& skeleton, const RestShape& shape, int bone);
};

}  // namespace limber
