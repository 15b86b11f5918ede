#include "posing/footings.h"

#include "math/rotation.h"
#include "posing/strain.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Shares of a leg's length.
constexpr float kLiftOff = 0.12F;
constexpr float kHeelsFree = 0.15F;
/// The hip joints' heights in the deepest squat, and on the floor; and how far ahead of them the ankles then are.
constexpr float kDeepestSquat = 0.42F;
constexpr float kSeated = 0.12F;
constexpr float kSeatedFeet = 0.62F;
/// Hips that are this far ahead of the ankles kneel.
constexpr float kKneeling = 0.2F;

constexpr float kFirmGrip = 10 * kDragForce;

}  // namespace

void Footings::plant(const Scene& scene, const Sole& sole, int root, bool lifts, Holds& holds, Problem& problem) {
  const Skeleton& skeleton = scene.skeleton();
  const Vec3 ankle_world = world_point(skeleton, scene.pose(), sole.foot, sole.ankle_local);
  const float headroom = chain_length(skeleton, scene.pose(), {.root = sole.hip, .end = sole.knee}) +
                         (ankle_world - scene.world_position(sole.knee)).norm() -
                         (ankle_world - scene.world_position(sole.hip)).norm();
  const auto add = [&](const Task& task, bool keeps_flat) {
    footings_.push_back({task.target_world, scene.world_position(sole.hip), ankle_world, sole.foot,
                         count(problem.tasks), headroom, keeps_flat, lifts});
    problem.tasks.push_back(task);
  };
  const bool is_loose = !skeleton.is_within(sole.foot, sole.knee);
  const PinPlace place = scene.place_to_hold(is_loose ? sole.foot : sole.toes);
  holds.remember(place);
  Task task = holds.position_task(scene, place, root);
  const bool has_no_foot = sole.ankle_local != kZeroVector;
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

void Footings::note_lifted_heel(const Scene& scene, const Sole& sole, const Floor& floor) {
  const Footing& footing = footings_.back();
  if (!footing.keeps_flat || footing.headroom < kHeelsFree * leg_length_ || !floor.touches(scene, sole)) return;
  const Skeleton& skeleton = scene.skeleton();
  const Quat lifted_world = world_orientation(skeleton, scene.pose(), sole.foot);
  const Vec3 up_local = world_orientation(skeleton, standing_pose(skeleton), sole.foot).conjugate() * floor.up_world();
  heels_.push_back({lifted_world, arc(lifted_world * up_local, floor.up_world()) * lifted_world,
                    scene.pose()[sole.toes].rotation, count(footings_) - 1, sole.toes});
}

void Footings::lower_heels(const Skeleton& skeleton, float rise, Problem& problem, Pose& preferred) const {
  for (const Heel& heel : heels_) {
    const Footing& footing = footings_[heel.footing];
    const float share = std::clamp(2 * rise / footing.headroom, 0.0F, 1.0F);
    problem.tasks[footing.task].orientation_world = slerp(heel.lifted_world, heel.flat_world, share);
    if (heel.toes != footing.foot)
      preferred[heel.toes].rotation = slerp(heel.toes_local, skeleton[heel.toes].standing().rotation, share);
  }
}

void Footings::make_room_for_seat(const Vec3& shift_world, const Vec3& forward_world, const Floor& floor,
                                  Problem& problem) const {
  for (const Footing& footing : footings_) {
    const auto slide_for = [&](const Vec3& hip_world) {
      const float height = (floor.up_world().dot(hip_world) - floor.height()) / leg_length_;
      const float ahead = forward_world.dot(footing.ankle_world - hip_world) / leg_length_;
      const float seated = std::clamp((kDeepestSquat - height) / (kDeepestSquat - kSeated), 0.0F, 1.0F);
      const float is_behind = std::clamp((ahead + kKneeling) / (kKneeling / 2), 0.0F, 1.0F);
      return seated * is_behind * std::max(kSeatedFeet - ahead, 0.0F) * leg_length_;
    };
    const float slide = std::max(slide_for(footing.hip_world + shift_world) - slide_for(footing.hip_world), 0.0F);
    problem.tasks[footing.task].target_world = footing.planted_world + (forward_world * slide).cast<double>();
  }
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
