#pragma once

#include "body/collider.h"
#include "ik/constraint_solver.h"
#include "posing/gesture.h"

namespace limber {

/// For a contact's `obstacle`.
Obstacle obstacle_of(int obstacle);

/// The direction from the trunk to the top of a limb.
Vec3 outwards_of(const Skeleton& skeleton, const Pose& pose, int top);
/// Turns the top of a limb, as far as its limits allow.
void swing(const Skeleton& skeleton, int top, const Vec3& axis_world, float angle, Pose& pose);

/// Runs the constraint solver on one humanoid so that it stays out of itself, other humanoids, props and the floor.
class Solidity {
 public:
  /// What overlaps in `start` gets no deeper.
  Solidity(const Scene& scene, const RigGuide& guide, int figure, const Pose& start);
  Solidity(const Scene& scene, const RigGuide& guide, int figure, const Pose& start, Scenery scenery);

  void fix_others(const Skeleton& skeleton, const Pose& pose) { collider_.fix_others(skeleton, pose); }
  void allow_overlaps_of(const Skeleton& skeleton, const Pose& pose) { collider_.allow_overlaps_of(skeleton, pose); }

  /// If the joint is a hand or a forearm, neither is in the way any more. Those that hold something together start so.
  void pass_through_hand(const Skeleton& skeleton, int joint);

  /// Solves with a hard task for each near contact, and again if that makes new ones. The problem is left as it was.
  /// Returns the reports of its own tasks, where one that a contact opposes has -1 for that.
  std::span<const SolveReport> solve(const Skeleton& skeleton, ConstraintSolver& solver, Pose& pose, Problem& problem,
                                     const CollisionScope& scope, const SolverOptions& options = {});
  /// What held a goal back in the last solve, if a contact did.
  const std::optional<Obstacle>& obstacle() const { return obstacle_; }

  /// The same for the arm or leg from `scope.root` to `end`, which is swung outwards if it cannot find a way out.
  void solve_limb(const Skeleton& skeleton, ConstraintSolver& solver, Pose& pose, Problem& problem,
                  const CollisionScope& scope, int end);

  /// Whether nothing is deeper in this pose than it may be.
  bool allows(const Skeleton& skeleton, const Pose& pose, const CollisionScope& scope);

  /// As of the last solve, or call of allows().
  const Collider& collider() const { return collider_; }
  float unit() const { return builds_[0]->proportions.unit; }

 private:
  /// The figure's own comes first.
  std::vector<std::shared_ptr<const BodyBuild>> builds_;
  Collider collider_;
  std::vector<SolveReport> reports_;
  std::optional<Obstacle> obstacle_;
};

}  // namespace limber
