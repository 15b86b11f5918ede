#pragma once

#include "ik/constraint_solver.h"
#include "scene/holds.h"

namespace limber {

struct ReachOptions {
  BonePoint point = BonePoint::Tail;
  /// Any other point of the joint's own space, in place of `point`.
  std::optional<Vec3> point_local;
  /// With neither of these, the chain is the joint's own limb.
  std::optional<int> root;
  /// How many bones turn; 0 is all the way to the root.
  std::optional<int> chain_length;
  /// Default: the scene's.
  std::optional<std::vector<int>> pins;
};

/// Moves one point of a rig to targets, as far as the pins allow, leaving plain FK values. Asking for a pinned joint
/// itself moves its pin. Calls on the same object continue one another, so they trail a target rather than pop.
class Reach {
 public:
  Reach(const Scene& scene, int joint, const ReachOptions& options);

  /// See rounding_remainder().
  SolveResult to(Scene& scene, const Vec3& target_world, const Vec3& remainder = kZeroVector);

  int root() const { return goal_.root; }
  const Goal& goal() const { return goal_; }
  /// Whether a pin hangs from the chain.
  bool is_held() const { return !holds_.places().empty(); }
  /// Whether another call with the same target would get nearer.
  bool is_trailing() const { return !memory_.remaining.empty(); }

 private:
  Goal goal_;
  Holds holds_;
  /// The goal's task comes first.
  Problem problem_;
  ConstraintSolver solver_;
  SolveMemory memory_;
};

}  // namespace limber
