#include "posing/hand_contact.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

// Metres, on a person 1.75 m tall.
/// The hand starts to go round this far from a solid, as its fingers get there first.
constexpr float kLeadIn = 0.1F;
/// Of a wrist from what its palm lies on.
constexpr float kWristClearance = 0.02F;
constexpr float kPalmOffset = 0.06F;
/// The palm starts to turn at the first distance, and lies flat from the second.
constexpr float kPalmTurns = 0.11F;
constexpr float kPalmLies = 0.06F;

constexpr float kPalmWeight = 50;
constexpr float kCaught = radians(40);
constexpr int kMostMarches = 24;

}  // namespace

HandContact::HandContact(const Scene& scene, const Humanoid& body, Side side, const Goal& chain,
                         const std::optional<Vec3>& to_viewer_world, Solidity& solidity, Problem& problem)
    : root_(chain.root), hand_(body.map(Part::Hand, side)), is_viewed_(to_viewer_world.has_value()) {
  const Skeleton& skeleton = scene.skeleton();
  const Quat from_t_pose = body.t_axes[bone_of(Part::Hand, side)].conjugate();
  palm_local_ = from_t_pose * -kUnitY;
  fingers_local_ = from_t_pose * kUnitX * (side == Side::Left ? 1 : -1);
  way_world_ =
      to_viewer_world.value_or(body.bearing(skeleton, scene.pose(), bone_of(Part::Chest)) * kUnitZ).normalized();
  first_lift_ = lift_of(skeleton, world_point(skeleton, scene.pose(), chain.end, chain.point_local), solidity);
  if (hand_ < 0 || !skeleton.is_within(chain.end, hand_) || !skeleton.is_within(hand_, chain.root)) return;
  task_ = count(problem.tasks);
  problem.tasks.push_back(
      {.kind = TaskKind::Orientation, .rank = Rank::Preference, .joint = hand_, .root = hand_, .weight = 0});
}

float HandContact::lift_of(const Skeleton& skeleton, const Vec3& point_world, const Solidity& solidity) {
  const float unit = solidity.unit();
  const auto nearest_at = [&](float lift) {
    return solidity.collider().nearest_to(skeleton, point_world + way_world_ * (side_ * lift), root_, false);
  };
  const Collider::Contact nearest = nearest_at(0);
  if (nearest.gap >= kLeadIn * unit) return side_ = 0;
  if (side_ == 0) side_ = nearest.normal_world.dot(way_world_) < -0.6F ? -1 : 1;
  float lift = 0;
  float depth = (kLeadIn * unit) - nearest.gap;
  for (int march = 0; march < kMostMarches && depth > 1e-3F * unit; ++march) {
    lift += depth;
    depth = (kLeadIn * unit) - nearest_at(lift).gap;
  }
  lift = std::max(lift - ((kLeadIn - kWristClearance) * unit), 0.0F);
  // With no viewer every direction counts, so the hand leaves only a point that it could not get to.
  return is_viewed_ ? lift : std::min(lift, std::max(4 * ((kWristClearance * unit) - nearest.gap), 0.0F));
}

Vec3d HandContact::guided(const Skeleton& skeleton, const Vec3d& point_world, const Solidity& solidity, float share) {
  const float lift = lift_of(skeleton, point_world.cast<float>(), solidity) - (first_lift_ * (1 - share));
  return point_world + (way_world_ * (side_ * share * std::max(lift, 0.0F))).cast<double>();
}

void HandContact::aim(const Skeleton& skeleton, const Pose& start, Pose& pose, const Solidity& solidity, float share,
                      Problem& problem) const {
  if (task_ < 0) return;
  const float unit = solidity.unit();
  const Quat relaxed = world_orientation(skeleton, pose, skeleton.parent(hand_)) * start[hand_].rotation;
  const Vec3 wrist_world = world_point(skeleton, pose, hand_);
  const Vec3 fingers_world = world_orientation(skeleton, pose, hand_) * fingers_local_;
  const Vec3 along = relaxed * fingers_local_;
  const Collider::Contact at_wrist = solidity.collider().nearest_to(skeleton, wrist_world, root_, true);
  const Collider::Contact at_palm =
      solidity.collider().nearest_to(skeleton, wrist_world + along * (kPalmOffset * unit), root_, true);
  const float gap = std::min(at_wrist.gap, at_palm.gap) / unit;
  const float lying = share * std::clamp((kPalmTurns - gap) / (kPalmTurns - kPalmLies), 0.0F, 1.0F);
  const Vec3 normal = direction_or(at_wrist.normal_world + at_palm.normal_world, at_palm.normal_world);
  // The fingers go on pointing as nearly along the forearm as they can, and the hand rolls to face the surface.
  const Vec3 flat = direction_or(across(along + fingers_world * 0.3F, normal), along);
  const Quat bent = arc(along, flat) * relaxed;
  Task& task = problem.tasks[task_];
  task.orientation_world = rotation_about(flat, angle_about(flat, bent * palm_local_, -normal)) * bent;
  task.weight = kPalmWeight * squared(lying);
  if (lying < 0.5F || fingers_world.dot(flat) > std::cos(kCaught)) return;
  const auto clamped = [&](const Quat& orientation_world) {
    const JointDofs& dofs = skeleton.dofs(hand_);
    return dofs.to_local(dofs.clamped(dofs.to_turn(local_rotation_for(skeleton, pose, hand_, orientation_world))))
        .normalized();
  };
  // It may be only the wrist's limits that keep them from there.
  if (angle_between(clamped(task.orientation_world), pose[hand_].rotation) > kCaught)
    pose[hand_].rotation = clamped(arc(flat, Vec3(flat + normal * 0.3F).normalized()) * task.orientation_world);
}

}  // namespace limber
