#include "body/limb_posture.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// In lengths of the limb: the move after which nothing is left of how the limb was.
constexpr float kForgettingDistance = 0.75F;
/// Beside a joint's weight of one. It is enough to outweigh the pose that was, and far less than a drag's force.
constexpr float kArmSwivelWeight = 250;
constexpr float kLegSwivelWeight = 150;
constexpr float kCollarWeight = 6;
/// The task cannot tell a pole from its opposite, so it asks for no more than this at a time.
constexpr float kMostSwivel = radians(50);

/// Captured people mostly dance and fight, with their elbows up. A figure that holds a pose lets them hang.
constexpr float kElbowHang = 0.7F;
constexpr float kElbowSpread = 0.25F;
/// The knee of a leg whose foot is drawn up in front of the other hip falls outwards, as in sitting cross-legged.
constexpr float kKneeFall = 20;

/// What is added to the model's pole. All are in the bearing of the chest or the hips, and `reach` is in limb lengths.
Vec3 pole_bias(int top, const Vec3& reach, const Vec3& up) {
  const Vec3 outwards = kUnitX * (side_of(top) == Side::Left ? 1 : -1);
  if (part_of(top) == Part::UpperArm) return outwards * kElbowSpread - up * kElbowHang;
  const float raised = std::clamp(2 + (3 * reach.dot(up)), 0.0F, 1.0F);
  return outwards * (kKneeFall * raised * std::max(-reach.dot(outwards), 0.0F));
}

}  // namespace

int whole_limb_of(const Skeleton& skeleton, const Humanoid& body, const Goal& chain) {
  for (const Side side : kBothSides) {
    for (const int top : {bone_of(Part::UpperArm, side), bone_of(Part::UpperLeg, side)}) {
      const int joint = body.map.joints[top];
      const int middle = std::max(body.map.joints[top + 1], joint);
      const bool is_middle_itself = chain.end == middle && chain.point_local == kZeroVector;
      if (joint >= chain.root && skeleton.is_within(chain.end, middle) && skeleton.is_within(middle, joint) &&
          !is_middle_itself)
        return top;
    }
  }
  return -1;
}

bool LimbPosture::suits(const Skeleton& skeleton, const Humanoid& body, int top) {
  const std::span<const int> joints = std::span(body.map.joints).subspan(top, 3);
  return std::ranges::min(joints) >= 0 && skeleton.is_within(joints[1], joints[0]) &&
         body.folded_leg_of(top) == nullptr;
}

LimbPosture::LimbPosture(const Skeleton& skeleton, const Pose& start, const Humanoid& body,
                         const Proportions& proportions, int top, const Vec3& up_world, Problem& problem)
    : body_(&body),
      up_world_(up_world),
      length_(std::max(proportions.offsets[top + 1].norm() + proportions.offsets[top + 2].norm(), 1e-9F)),
      top_(top),
      task_(count(problem.tasks)) {
  const bool is_arm = part_of(top) == Part::UpperArm;
  base_ = bone_of(is_arm ? Part::UpperChest : Part::Hips);
  while (body.map.joints[base_] < 0) base_ = parent_bone(base_);
  top_offset_ = proportions.offsets[top] + (is_arm ? proportions.offsets[top - 1] : kZeroVector);
  collar_joint_ = is_arm ? body.map.joints[top - 1] : -1;
  const Reading first = read(skeleton, start, kZeroVector);
  first_swivel_ = angle_about(first.axis_world, first.usual_pole_world, first.pole_world);
  problem.tasks.push_back(
      {.kind = TaskKind::Plane, .rank = Rank::Preference, .joint = body.map.joints[top + 1], .weight = 0});
  if (collar_joint_ < 0) return;
  first_collar_ = start[collar_joint_].rotation;
  first_usual_collar_ = first.collar_local;
  problem.posture.weights.push_back({collar_joint_, kCollarWeight});
}

LimbPosture::Reading LimbPosture::read(const Skeleton& skeleton, const Pose& pose, const Vec3& shift_world) const {
  const auto at = [&](int bone) { return world_point(skeleton, pose, body_->map.joints[bone]); };
  const bool is_arm = part_of(top_) == Part::UpperArm;
  const Quat base = body_->bearing(skeleton, pose, base_);
  const Vec3 end = at(top_ + 2);
  const Vec3 reach = (base.conjugate() * Vec3(end + shift_world - at(base_)) - top_offset_) / length_;
  const PredictedLimb usual = predict_limb(is_arm, side_of(top_), reach, base.conjugate() * up_world_);

  Reading reading{.top_world = at(top_), .collar_local = Quat::Identity()};
  const Vec3 axis = reading.axis_world = direction_or(end + shift_world - reading.top_world, -up_world_);
  // A straight limb has no bend to go by, only its roll.
  const Vec3 rolled = body_->bearing(skeleton, pose, top_) * Vec3(0, 0, is_arm ? -0.03F : 0.03F) * length_;
  const Vec3 bulge = across(at(top_ + 1) - reading.top_world + rolled, direction_or(end - reading.top_world, axis));
  reading.pole_world = direction_or(across(bulge, axis), any_across(axis));
  reading.usual_pole_world = direction_or(
      across(base * Vec3(usual.pole + pole_bias(top_, reach, base.conjugate() * up_world_)), axis), reading.pole_world);
  if (collar_joint_ >= 0)
    reading.collar_local =
        local_rotation_for(skeleton, pose, collar_joint_, base * usual.turn * body_->t_axes[top_ - 1]);
  return reading;
}

void LimbPosture::aim(const Skeleton& skeleton, const Pose& pose, const Vec3& shift_world, float distance,
                      Problem& problem, Pose& preferred) const {
  const float gone = std::min(distance / (kForgettingDistance * length_), 1.0F);
  const float share = gone * gone * (3 - (2 * gone));
  const Reading now = read(skeleton, pose, shift_world);
  const float swivel =
      angle_about(now.axis_world, now.pole_world, now.usual_pole_world) + (first_swivel_ * (1 - share));
  const Vec3 pole =
      rotation_about(now.axis_world, std::clamp(wrapped_near(swivel, 0), -kMostSwivel, kMostSwivel)) * now.pole_world;
  Task& task = problem.tasks[task_];
  task.target_world = now.top_world.cast<double>();
  task.direction_world = now.axis_world.cross(pole);
  task.weight = std::min(4 * gone, 1.0F) * (part_of(top_) == Part::UpperArm ? kArmSwivelWeight : kLegSwivelWeight);
  if (collar_joint_ < 0) return;
  const Quat followed = first_collar_ * first_usual_collar_.conjugate() * now.collar_local;
  preferred[collar_joint_].rotation = gone > 0 ? slerp(followed, now.collar_local, share) : first_collar_;
}

}  // namespace limber
