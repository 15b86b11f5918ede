#pragma once

#include "ik/constraint_solver.h"
#include "posing/floor.h"
#include "posing/footings.h"
#include "posing/gesture.h"
#include "posing/strain.h"
#include "scene/holds.h"

namespace limber {

/// A drag that is a problem for the constraint solver: the held point is its goal, and the pose that the drag began
/// in is its preference. The solution follows the points in small steps, however far apart they are, and the pose
/// that is shown follows the solution through the solver's rate limiter.
class BodyGesture : public Gesture {
 public:
  std::optional<Pose> move(Scene& scene, const DragStep& step) final;
  bool moves(int joint) const final { return is_free_[joint]; }

 protected:
  BodyGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options, const Goal& chain);

  /// Call once the problem has its tasks. Those of `other` are solved apart, by the subclass.
  void prepare(const Scene& scene, const Problem& other = {});
  /// Sets up the problem for a point. It may move the solution's other joints first.
  virtual void aim(const Skeleton& skeleton, const Vec3d& point_world);

  /// How far a point is above the one that the drag began at.
  float rise_to(const Vec3d& point_world) const {
    return static_cast<float>((point_world - start_point_world_).dot(floor_.up_world().cast<double>()));
  }

  /// The pins of the scene, but for the one that is being dragged.
  std::vector<int> pins_;
  /// The goal's tasks come first.
  Problem problem_;
  Holds holds_;
  Floor floor_;
  Footings footings_;
  Strain strain_;
  ConstraintSolver solver_;
  Pose start_;
  Pose solution_;
  Vec3d start_point_world_;
  /// Of the step that aim() is called for.
  float step_length_ = 0;
  /// Whether to look for another shape of the limb where this one is stuck.
  bool searches_ = false;

 private:
  void follow(const Skeleton& skeleton, const Vec3d& point_world);
  void solve(const Skeleton& skeleton);
  void reconsider(const Skeleton& skeleton);
  float miss_in(const Skeleton& skeleton, const Pose& pose) const;

  /// Every task, and so every joint that may move.
  Problem whole_;
  std::vector<bool> is_free_;
  Pose shown_;
  /// A pose that meets the goal, where the solution is eased short of it.
  std::optional<Pose> exact_;
  SolveReport solved_report_;
  Vec3d last_point_world_;
};

}  // namespace limber
