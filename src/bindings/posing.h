#pragma once

#include "bindings/guard.h"
#include "camera/open_pose.h"
#include "humanoid/humanoid.h"
#include "posing/pose_body.h"

namespace limber::bindings {

/// A humanoid pose crosses the bindings as four numbers for each bone, then the lift.
inline constexpr int kNumbersOfPose = (4 * kHumanoidBones) + 1;
/// Throws if any of them is bad.
HumanoidPose pose_in_numbers(std::span<const float> numbers);
/// Gives a figure that pose.
void take_numbers(Scene& scene, int figure, const Typed<float>& given);

/// As share_result(). The binding bodyObstacle() then gives what was in the way.
std::uintptr_t share_body_result(const BodyResult& solved);

/// Each person's keypoints in turn, as x, y and confidence.
Typed<float> open_pose_numbers(const Scene& scene, const RigGuide& guide, const View& view);

}  // namespace limber::bindings
