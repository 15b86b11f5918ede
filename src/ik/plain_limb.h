#pragma once

#include "ik/goal.h"

namespace limber {

/// Two-bone IK for the usual limbs, worked straight on the pose in a fraction of the time. In 3D and under even scale,
/// they are two free joints that are already bent; and, given a pole, a one-way hinge under a joint whose limits do not
/// come into play. The answer is solve_two_bone()'s. Returns false, with nothing changed, for any other case.
/// Only the goal's chain is read.
bool solve_plain_limb(const Skeleton& skeleton, Pose& pose, const Goal& goal, const Vec3& target_world,
                      const std::optional<Vec3>& pole_world, Dimensions dimensions);

}  // namespace limber
