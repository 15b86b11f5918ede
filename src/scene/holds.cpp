#include "scene/holds.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Of the chain's length: a fifth of what counts as reached.
constexpr float kHoldTolerance = 0.2F * kRelativeTolerance;
/// More than a wrist's posture ever resists with, and far less than a drag pulls with.
constexpr float kFacingForce = 20;

bool is_foot(const Joint& joint) { return joint.humanoid.ends_with("Foot") || joint.humanoid.ends_with("Toes"); }

}  // namespace

void face(const Skeleton& skeleton, Pose& pose, int joint, const Quat& orientation_world, Dimensions dimensions) {
  if (angle_between(world_orientation(skeleton, pose, joint), orientation_world) < 1e-5F) return;
  const Goal goal{.orientation_world = orientation_world,
                  .root = joint,
                  .end = joint,
                  .has_position = false,
                  .has_orientation = true};
  solve_chain(find_solver("ccd"), skeleton, pose, goal, {.dimensions = dimensions});
}

void place_loose_foot(const Skeleton& skeleton, std::span<const LooseFoot> feet, const PinPlace& place,
                      Dimensions dimensions, Pose& pose) {
  for (const auto [foot, shin] : feet) {
    if (!skeleton.is_within(place.joint, foot)) continue;
    const Quat turn = place.orientation_world * world_orientation(skeleton, pose, place.joint).conjugate();
    face(skeleton, pose, foot, turn * world_orientation(skeleton, pose, foot), dimensions);
    const Mat3 to_parent = inverse_or_zero(linear_of(world_matrix(skeleton, pose, skeleton.parent(foot))));
    pose[foot].translation += to_parent * Vec3(place.position_world - world_point(skeleton, pose, place.joint));
  }
}

Task Holds::position_task(const Scene& scene, const PinPlace& place, int root) const {
  const Skeleton& skeleton = scene.skeleton();
  Task task{.rank = Rank::Hard, .joint = place.joint, .root = root};
  // Far from the origin a place is coarse, so the joint is held at whichever point of it the joint is nearest.
  const Vec3d coarse = place.position_world.cast<double>();
  const Vec3d spacing = coarse.cwiseAbs() * (is_far_from_origin(place.position_world) ? 1.2e-7 : 0);
  task.target_world =
      precise_world_point(skeleton, scene.pose(), place.joint).cwiseMax(coarse - spacing).cwiseMin(coarse + spacing);
  hang_from_shin(skeleton, loose_feet_, scene.pose(), task.joint, task.point_local);
  if (skeleton.is_within(task.joint, root)) {
    const Goal chain{.point_local = task.point_local, .root = root, .end = task.joint};
    task.tolerance = kHoldTolerance * chain_length(skeleton, scene.pose(), chain);
  }
  return task;
}

void Holds::hold(const Scene& scene, int joint, int root, std::optional<Rank> facing, Problem& problem) {
  const PinPlace place = scene.place_to_hold(joint);
  Task task = position_task(scene, place, root);
  if (!scene.skeleton().is_within(task.joint, root)) return;
  places_.push_back(place);
  problem.tasks.push_back(task);
  if (!facing || task.joint != joint) return;
  task.kind = TaskKind::Orientation;
  task.rank = *facing;
  task.orientation_world = place.orientation_world;
  task.tolerance = kOrientationTolerance / 10;
  if (task.rank != Rank::Hard) task.max_force = kFacingForce;
  problem.tasks.push_back(task);
}

void Holds::add(const Scene& scene, std::span<const int> joints, int root, int moved_joint, Problem& problem) {
  const Skeleton& skeleton = scene.skeleton();
  std::vector<bool> must_turn(skeleton.size());
  const auto mark_from = [&](int from) {
    for (int j = from; j >= 0 && !must_turn[j]; j = skeleton.parent(j)) must_turn[j] = true;
  };
  mark_from(moved_joint);
  for (const int joint : joints) mark_from(skeleton.parent(joint));
  for (const int joint : joints) {
    const Rank rank = is_foot(skeleton[joint]) ? Rank::Hard : Rank::Preference;
    hold(scene, joint, root, must_turn[joint] ? std::nullopt : std::optional(rank), problem);
  }
}

void Holds::add_yielding(const Scene& scene, int joint, int root, Problem& problem) {
  hold(scene, joint, root, Rank::Preference, problem);
}

void Holds::carry_loose_feet(const Skeleton& skeleton, Dimensions dimensions, const Pose& before, Pose& pose) const {
  carry_feet(skeleton, loose_feet_, before, pose);
  for (PinPlace place : places_) {
    place.position_world = world_point(skeleton, pose, place.joint);  // where the shin has put it
    place_loose_foot(skeleton, loose_feet_, place, dimensions, pose);
  }
}

int Holds::joint_of(const Task& task) const {
  for (const PinPlace& place : places_) {
    const auto hangs_from_its_joint = [&](const LooseFoot& loose) {
      return loose.shin == task.joint && loose.foot == place.joint;
    };
    if (place.joint == task.joint || std::ranges::any_of(loose_feet_, hangs_from_its_joint)) return place.joint;
  }
  return -1;
}

}  // namespace limber
