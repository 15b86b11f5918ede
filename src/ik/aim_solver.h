#pragma once

#include "ik/solvers.h"

namespace limber {

/// Turns the joints from the goal's root to its end until the end's aim axis points at the target. They share the turn
/// by their looseness, and what one's limits refuse goes to the others. Each turns the shortest way from `pose`.
SolveReport solve_aim(const Skeleton& skeleton, Pose& pose, const Goal& goal, const ChainOptions& options);

/// The world distance from the target to the ray along which the goal's end points.
float aim_miss(const Skeleton& skeleton, const Pose& pose, const Goal& goal, Dimensions dimensions);

}  // namespace limber
