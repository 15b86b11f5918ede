#pragma once

#include "posing/solidity.h"

namespace limber {

/// The arms that a drag does not hold. Each keeps its pose, except that one which hangs goes on hanging as the trunk
/// tips, and that it gives way to whatever is moved into it.
class FreeArms {
 public:
  FreeArms() = default;
  /// Leaves out an arm that `moved_joint` or a pin is on, or a handle.
  FreeArms(const Scene& scene, const Humanoid& body, int moved_joint, bool may_hang);

  /// Their upper arms' joints, or -1.
  std::array<int, 2> tops() const { return {arms_[0].top, arms_[1].top}; }
  /// Adds tasks that ask nothing, but free the arms' joints.
  void free_joints(Problem& problem) const;
  /// Once the rest of the pose is solved. `solidity` may be null. `step_length` is how far the drag has just gone.
  void settle(const Skeleton& skeleton, const Pose& start, Solidity* solidity, float step_length,
              ConstraintSolver& solver, Pose& pose);
  /// Whether an arm is still on its way out of something. Another settle() takes it further.
  bool lags() const { return arms_[0].lags || arms_[1].lags; }
  /// How deep in something the last settle() had to leave an arm.
  float depth() const { return std::max(arms_[0].depth, arms_[1].depth); }
  /// Call when the pose has been put back to the start.
  void release();

 private:
  struct Arm {
    Quat hanging_world = Quat::Identity();
    Quat parent_world = Quat::Identity();
    int top = -1;
    int end = -1;
    /// From 0 for an arm that is held out, to 1.
    float hang = 0;
    float depth = 0;
    bool is_pushed = false;
    bool lags = false;
  };

  void push(const Skeleton& skeleton, Arm& arm, Solidity& solidity, float step_length, ConstraintSolver& solver,
            Pose& pose);

  std::array<Arm, 2> arms_;
  Pose preferred_;
  /// Where each pushed arm was last out of the way. The pose may lag behind it.
  Pose cleared_;
  Pose before_;
};

}  // namespace limber
