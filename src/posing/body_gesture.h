#pragma once

#include "ik/constraint_solver.h"
#include "posing/floor.h"
#include "posing/footings.h"
#include "posing/free_arms.h"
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

  /// The point that the goal is to have for one of the drag's.
  virtual Vec3d guided(const Skeleton& /*skeleton*/, const Vec3d& point_world) { return point_world; }
  /// Solves another problem than the drag's own, such as the trunk's, on the solution.
  void solve_apart(const Skeleton& skeleton, Problem& problem, const CollisionScope& scope);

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
  /// Null unless the figure is a humanoid that is posed in 3D.
  std::shared_ptr<const BodyBuild> build_;
  /// Absent unless that is so and the drag is solid.
  std::optional<Solidity> solidity_;
  CollisionScope scope_;
  FreeArms free_arms_;
  Strain strain_;
  ConstraintSolver solver_;
  Pose start_;
  /// The pose to stay near: the start, as far as the subclass leaves it so.
  Pose preferred_;
  Pose solution_;
  Vec3d start_point_world_;
  /// Of the step that aim() is called for.
  float step_length_ = 0;
  /// Of that step's point from the first.
  float distance_ = 0;
  /// Whether to look for another shape of the limb where this one is stuck.
  bool searches_ = false;

 private:
  void follow(const Skeleton& skeleton, const Vec3d& point_world);
  void come_home();
  bool loses_pin(const Skeleton& skeleton) const;
  void advance(const Skeleton& skeleton, const Vec3d& point_world);
  void solve(const Skeleton& skeleton);
  void reconsider(const Skeleton& skeleton);
  float miss_in(const Skeleton& skeleton, const Pose& pose) const;

  /// Every task, and so every joint that may move.
  Problem whole_;
  std::vector<bool> is_free_;
  Pose shown_;
  /// To go back to, from a step that ends inside something.
  Pose last_solution_;
  FreeArms last_arms_;
  /// A pose that meets the goal, where the solution is eased short of it.
  std::optional<Pose> exact_;
  SolveReport solved_report_;
  std::optional<Obstacle> solid_obstacle_;
  Vec3d last_point_world_;
  Vec3d last_guided_world_;
  /// The points have been off the first one; and far from it, since they were last near.
  bool has_left_ = false;
  bool is_away_ = false;
};

}  // namespace limber
