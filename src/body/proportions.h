#pragma once

#include "humanoid/humanoid.h"

namespace limber {

/// The bones of a body but for its fingers, eyes and jaw, parents first.
std::span<const int> main_bones();

/// Where each of the main bones starts, and the way that it has turned the T-pose's axes.
struct PlacedBones {
  std::array<Vec3, kHumanoidBones> at;
  std::array<Quat, kHumanoidBones> bearings;
};

/// A humanoid's build, which is enough to run FK on a HumanoidPose without its skeleton.
struct Proportions {
  Proportions(const Skeleton& skeleton, const Humanoid& body);

  /// With the hips at the origin. `turns[0]` is their bearing.
  PlacedBones place(const HumanoidPose& pose) const;

  /// In the T-pose, from each bone's parent to it. Zero for a bone that the figure lacks.
  std::array<Vec3, kHumanoidBones> offsets;
  /// The figure's size beside that of a person 1.75 m tall, whose lengths are in metres.
  float unit = 1;
};

}  // namespace limber
