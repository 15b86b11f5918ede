#pragma once

#include "bindings/guard.h"
#include "camera/open_pose.h"

namespace limber::bindings {

/// Gives a figure a humanoid pose that is four numbers for each bone, then the lift.
void take_numbers(Scene& scene, int figure, const Typed<float>& given);

/// Each person's keypoints in turn, as x, y and confidence.
Typed<float> open_pose_numbers(const Scene& scene, const View& view);

}  // namespace limber::bindings
