#pragma once

#include "ik/chain.h"

namespace limber {

/// A kind of solver, and how to run it.
struct Solver {
  /// As `Handle.solver` spells it.
  const char* name;
  const char* label;
  /// Null for multi-chain, which solves several goals at once: see multi_chain.h.
  SolveReport (*solve)(Chain&, const ChainGoal&);
  /// Turns only the root and one elbow, and starts from the FK pose; the others start from the rest pose.
  bool is_two_bone = false;
  bool iterates = false;
  bool takes_pole = false;
  bool takes_curve = false;
  /// No other such handle may share one of its joints.
  bool is_exclusive = false;

  bool has_memory() const { return solve == nullptr; }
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
};

/// Runs a solver that has no memory on the pose. Where limits or uneven scale defeat its own method, damped least
/// squares finishes the job from there. Allocates nothing once warm.
SolveReport solve_chain(const Solver& solver, const Skeleton& skeleton, Pose& pose, const Goal& goal,
                        const ChainOptions& options);

}  // namespace limber
