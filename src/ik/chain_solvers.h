#pragma once

#include <array>

#include "ik/solvers.h"

// The solvers that have no memory. Each turns the links of a chain, which has at least one, towards a goal.
namespace limber {

/// Closed form, for at most two links. Without a pole, the limb keeps its bend.
SolveReport solve_two_bone(Chain& chain, const ChainGoal& goal);

/// Cyclic coordinate descent: each link in turn, from the end, points the end at the target.
SolveReport solve_ccd(Chain& chain, const ChainGoal& goal);

/// Forward and backward reaching: the joints are dragged to the target, then back to the root.
SolveReport solve_fabrik(Chain& chain, const ChainGoal& goal);

/// Bends the whole chain evenly to the target's distance, then aims it like a two-bone limb.
SolveReport solve_single_chain(Chain& chain, const ChainGoal& goal);

/// Lays the chain along a curve from its root through the goal's points.
SolveReport solve_spline(Chain& chain, const ChainGoal& goal);

inline constexpr std::array kSolvers = {
    Solver{.name = "twoBone", .label = "Two bone", .solve = solve_two_bone, .is_two_bone = true, .takes_pole = true},
    Solver{.name = "ccd", .label = "CCD", .solve = solve_ccd, .iterates = true},
    Solver{.name = "fabrik", .label = "FABRIK", .solve = solve_fabrik, .iterates = true},
    Solver{.name = "singleChain",
           .label = "Single chain",
           .solve = solve_single_chain,
           .takes_pole = true,
           .is_exclusive = true},
    Solver{.name = "multiChain", .label = "Multi-chain", .solve = nullptr, .iterates = true},
    Solver{.name = "spline", .label = "Spline", .solve = solve_spline, .takes_curve = true},
    Solver{.name = "aim", .label = "Aim", .solve = nullptr, .aims = true},
};

/// Whether two joints that can be posed lie from `root` down to just above `end`.
bool has_two_bones(const Skeleton& skeleton, int root, int end);

/// The goal, bending only at its elbow, which is found by stepping over twist bones. Throws if it has none.
Goal two_bone_goal(const Skeleton& skeleton, Goal goal);

/// The target, brought nearer so that the limb eases into being straight over the last `softness` of its reach.
Vec3 softened(const Chain& chain, const Vec3& target, float softness);

/// The fewest points whose curve leaves the chain as it is, in world space.
std::vector<Vec3> curve_through(const Skeleton& skeleton, const Pose& pose, int root, int end);

}  // namespace limber
