#pragma once

#include "ik/solvers.h"

namespace limber {

/// Two-bone IK for the usual limb, worked straight on the pose in a third of the time: 3D, two free and unscaled
/// joints, already bent. The answer is solve_two_bone()'s. Returns false, with nothing changed, for any other case.
bool solve_plain_limb(const Skeleton& skeleton, Pose& pose, const Goal& goal, const ChainOptions& options);

}  // namespace limber
