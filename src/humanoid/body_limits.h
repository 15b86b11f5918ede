#pragma once

#include "anim/clip.h"
#include "humanoid/humanoid.h"

namespace limber {

/// Gives the body's joints a human's limits, measured from however it rests. They are then widened to allow what the
/// clips do, so that posing from any frame starts without a jump.
void add_body_limits(const Skeleton& skeleton, const Humanoid& body, std::span<const Shared<Clip>> clips,
                     std::vector<Joint>& joints);

/// Frees the joints that add_body_limits() gave limits or stiffness to, by their humanoid names.
void remove_body_limits(const Skeleton& skeleton, JointRange range, std::vector<Joint>& joints);

}  // namespace limber
