#pragma once

#include "bindings/guard.h"
#include "camera/open_pose.h"
#include "humanoid/humanoid.h"

namespace limber::bindings {

/// A humanoid pose crosses the bindings as four numbers for each bone, then the lift.
inline constexpr int kNumbersOfPose = (4 * kHumanoidBones) + 1;
/// Throws if any of them is bad.
HumanoidPose pose_in_numbers(std::span<const float> numbers);
/// Gives a figure that pose.
void take_numbers(Scene& scene, int figure, const Typed<float>& given);

/// Each person's keypoints in turn, as x, y and confidence.
Typed<float> open_pose_numbers(const Scene& scene, const RigGuide& guide, const View& view);

}  // namespace limber::bindings
