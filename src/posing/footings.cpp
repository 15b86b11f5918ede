#include "posing/footings.h"

#include "posing/strain.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Shares of a leg's length.
constexpr float kLiftOff = 0.12F;
constexpr float kHeelsFree = 0.15F;
constexpr float kFirmGrip = 10 * kDragForce;

}  // namespace

void Footings::plant(const Scene& scene, const Sole& sole, int root, bool lifts, Holds& holds, Problem& problem) {
  const Skeleton& skeleton = scene.skeleton();
  const Vec3 ankle_world = world_point(skeleton, scene.pose(), sole.foot, sole.ankle_local);
  const float headroom = chain_length(skeleton, scene.pose(), {.root = sole.hip, .end = sole.knee}) +
                         (ankle_world - scene.world_position(sole.knee)).norm() -
                         (ankle_world - scene.world_position(sole.hip)).norm();
  const auto add = [&](const Task& task, bool keeps_flat) {
    footings_.push_back({sole.foot, count(problem.tasks), headroom, keeps_flat, lifts});
    problem.tasks.push_back(task);
  };
  const bool is_loose = !skeleton.is_within(sole.foot, sole.knee);
  const PinPlace place = scene.place_to_hold(is_loose ? sole.foot : sole.toes);
  holds.remember(place);
  Task task = holds.position_task(scene, place, root);
  const bool has_no_foot = sole.ankle_local != Vec3::Zero();
  if (has_no_foot) {
    task.point_local = sole.ankle_local;
    task.target_world = precise_world_point(skeleton, scene.pose(), sole.foot, sole.ankle_local);
  }
  add(task, false);
  if (is_loose || has_no_foot) return;
  task.kind = TaskKind::Orientation;
  task.tolerance = kOrientationTolerance / 10;
  task.joint = sole.foot;
  task.orientation_world = world_orientation(skeleton, scene.pose(), sole.foot);
  add(task, true);
}

bool Footings::grip(float rise, Problem& problem) const {
  bool holds_any = false;
  for (const Footing& footing : footings_) {
    // Above where the legs run out, the feet's grip fades from more than the drag's force to less than the legs' own.
    // Well below, it is the heels' grip that fades, so that they lift once the ankles are at their limits.
    const float lifted = footing.lifts ? (rise - footing.headroom) / (kLiftOff * leg_length_) : -1;
    const float sunk =
        footing.keeps_flat ? std::min(((footing.headroom - rise) / (kHeelsFree * leg_length_)) - 1, 1.0F) : 0;
    Task& task = problem.tasks[footing.task];
    task.rank = lifted > 0 || sunk > 0 ? Rank::Preference : Rank::Hard;
    task.max_force =
        task.rank == Rank::Hard ? kInfinity : kFirmGrip * std::pow(lifted > 0 ? 1e-4F : 1e-2F, std::max(lifted, sunk));
    task.weight = lifted < 1 ? 1 : 0;
    holds_any |= lifted < 1;
  }
  return holds_any;
}

}  // namespace limber
