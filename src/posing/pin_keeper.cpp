#include "posing/pin_keeper.h"

#include "base/sort.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "scene/pins.h"

namespace limber {
namespace {

/// Beside the weight of one of a joint that makes up for it.
constexpr float kDrivenWeight = 3000;

/// Radians. A driven joint that is farther than this from what was wanted has been held back.
constexpr float kHeldBack = radians(0.5F);

}  // namespace

PinKeeper::PinKeeper(const Scene& scene, float size, int unpinned_joint, int turned_joint)
    : start_(scene.document()),
      places_(scene.document().pin_places),
      is_driven_(scene.skeleton().size()),
      solution_(scene.pose()),
      shown_(solution_),
      length_(size / 4),
      turned_joint_(turned_joint) {
  std::erase_if(places_, [&](const PinPlace& place) { return place.joint == unpinned_joint; });
}

Problem PinKeeper::problem_under(const std::vector<bool>& is_driven, Holds& holds) const {
  const Skeleton& skeleton = start_.skeleton();
  std::vector<std::pair<int, int>> pins_by_root;
  for (const PinPlace& place : places_) {
    int joint = place.joint;
    Vec3 unused = kZeroVector;
    hang_from_shin(skeleton, holds.feet(), start_.pose(), joint, unused);
    int root = -1;
    for (; joint >= 0; joint = skeleton.parent(joint)) root = is_driven[joint] ? joint : root;
    if (root >= 0) pins_by_root.emplace_back(root, place.joint);
  }
  heap_sort(pins_by_root);
  Problem problem{.dimensions = start_.dimensions(), .sliding = Sliding::None, .length = length_};
  for (auto next = pins_by_root.begin(); next != pins_by_root.end();) {
    const int root = next->first;
    std::vector<int> pins;
    for (; next != pins_by_root.end() && next->first == root; ++next) pins.push_back(next->second);
    holds.add(start_, pins, root, turned_joint_, problem);
  }
  return problem;
}

bool PinKeeper::holds_in(const Skeleton& skeleton, const Pose& pose, const Problem& problem) const {
  return std::ranges::all_of(problem.tasks, [&](const Task& task) {
    if (task.kind == TaskKind::Orientation)
      return task.rank != Rank::Hard || angle_between(world_orientation(skeleton, pose, task.joint),
                                                      task.orientation_world) < kOrientationTolerance;
    const Vec3d point_world = precise_world_point(skeleton, pose, task.joint, task.point_local);
    return (point_world - task.target_world).norm() <= std::max(5 * task.tolerance, 1e-6F * length_);
  });
}

Pose PinKeeper::follow(const Skeleton& skeleton, const Pose& wanted, float most_turn) {
  const Pose& start = start_.pose();
  float turned = 0;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (wanted[j].rotation.coeffs() == start[j].rotation.coeffs()) continue;
    is_driven_[j] = true;
    turned = std::max(turned, angle_between(wanted[j].rotation, start[j].rotation));
  }
  Holds holds(skeleton);
  Problem problem = problem_under(is_driven_, holds);
  if (holds_in(skeleton, wanted, problem)) return shown_ = solution_ = wanted;

  // Only the joints that lead to a pin are the solver's. The others are as they were wanted.
  std::vector<bool> is_free(skeleton.size());
  for (const Task& task : problem.tasks) {
    for (int j = task.joint; j >= task.root; j = skeleton.parent(j)) is_free[j] = is_free[j] || task.turns(j);
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (!is_free[j]) solution_[j] = shown_[j] = wanted[j];
    if (is_free[j] && is_driven_[j]) problem.posture.weights.push_back({j, kDrivenWeight});
  }
  Strain strain;
  strain.prepare(skeleton, start, problem);
  strain.apply(kLeastBend, std::min(turned / radians(15), 1.0F), problem);
  std::erase_if(problem.posture.bends, [&](const BendPreference& bend) { return is_driven_[bend.joint]; });
  problem.posture.pose = &wanted;
  solver_.solve(skeleton, solution_, problem);
  const Pose before = shown_;
  is_trailing_ = !solver_.approach(skeleton, shown_, solution_, problem, most_turn) && shown_ != before;

  for (const auto& [joint, weight] : problem.posture.weights) {
    if (angle_between(solution_[joint].rotation, wanted[joint].rotation) < kHeldBack) continue;
    const auto is_below = [&](const Task& task) { return skeleton.is_within(task.joint, joint); };
    opposing_pin_ = holds.joint_of(*std::ranges::find_if(problem.tasks, is_below));
  }
  Pose pose = shown_;
  holds.carry_loose_feet(skeleton, problem.dimensions, wanted, pose);
  return pose;
}

bool PinKeeper::hold_against_handles(Scene& scene) {
  const Skeleton& skeleton = scene.skeleton();
  std::vector<bool> is_handled(skeleton.size());
  std::vector<bool> is_end(skeleton.size());
  for (const Handle& handle : scene.document().handles) {
    if (!handle.enabled) continue;
    is_end[handle.end] = is_end[handle.end] || !handle.solver->aims;
    for (int j = chain_end_for(skeleton, handle.root, handle.end); j >= handle.root; j = skeleton.parent(j))
      is_handled[j] = is_handled[j] || j != handle.end || handle.goal != GoalKind::Position || handle.solver->aims;
  }
  Holds holds(skeleton);
  Problem problem = problem_under(is_handled, holds);
  std::erase_if(problem.tasks, [&](const Task& task) {
    const int above = skeleton.posable_parent(task.joint);
    return is_end[task.joint] || is_handled[task.joint] || (above >= 0 && is_handled[above]);
  });
  if (holds_in(skeleton, scene.pose(), problem)) return true;

  for (int j = 0; j < skeleton.size(); ++j) {
    if (is_handled[j]) problem.fixed_joints.push_back(j);
  }
  problem.overrides = anatomical_hints(skeleton, scene.pose(), problem);
  problem.posture.pose = &start_.pose();
  Pose pose = scene.pose();
  solver_.solve(skeleton, pose, problem);
  const bool holds_all = holds_in(skeleton, pose, problem);
  if (!holds_all) opposing_pin_ = holds.joint_of(problem.tasks[0]);
  holds.carry_loose_feet(skeleton, problem.dimensions, scene.pose(), pose);
  scene.edit_pose(pose, places_);
  return holds_all;
}

}  // namespace limber
