#pragma once

#include "ik/chain.h"

namespace limber {

/// A kind of solver, and how to run it.
struct Solver {
  /// As `Handle.solver` spells it.
  const char* name;
  const char* label;
  /// Null for multi-chain, which solves several goals at once, and for aim: see multi_chain.h and aim_solver.h.
  SolveReport (*solve)(Chain&, const ChainGoal&);
  /// Turns only the root and one elbow, and starts from the FK pose; the others start from the rest pose.
  bool is_two_bone = false;
  bool iterates = false;
  bool takes_pole = false;
  bool takes_curve = false;
  /// No other such handle may share one of its joints.
  bool is_exclusive = false;
  /// Points the end at the target, from the FK pose: see Goal::aim_axis_local. A goal with no axis has no
  /// ray to point, so CCD puts the end itself on the target.
  bool aims = false;

  bool has_memory() const { return solve == nullptr && !aims; }
};

std::span<const Solver> solvers();

/// Throws, listing the names, if there is no such solver.
const Solver& find_solver(std::string_view name);

struct ChainOptions {
  Dimensions dimensions = Dimensions::Three;
  std::optional<Vec3> pole_world;
  /// Ends at the goal's target.
  std::span<const Vec3> curve_world;
  float twist_degrees = 0;
  float softness = 0;
  /// Default: enough to converge.
  std::optional<int> iterations;
  /// A spline's curve is made as long as the chain, by flattening or deepening its bends, so that the tip is on the
  /// target wherever it can be.
  bool fits_curve = false;
  /// A solver that would start from the rest pose starts from the pose that it is given.
  bool starts_from_pose = false;
};

/// Runs a solver that has no memory on the pose. Where limits or uneven scale defeat its own method, damped least
/// squares finishes the job from there. Allocates nothing once warm.
SolveReport solve_chain(const Solver& solver, const Skeleton& skeleton, Pose& pose, const Goal& goal,
                        const ChainOptions& options);

}  // namespace limber
