#pragma once

#include "humanoid/humanoid.h"
#include "ik/problem.h"

namespace limber {

/// For a humanoid that is posed in 2D. Seen from the front, its elbows, knees and ankles have their hinges across the
/// view, and could not bend. Each of those gets a hinge along Z instead, as a cut-out's joint has.
std::vector<DofsOverride> hinges_in_picture(const Skeleton& skeleton, const Pose& pose, const Humanoid& body);

}  // namespace limber
