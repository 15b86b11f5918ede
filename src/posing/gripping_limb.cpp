#include "posing/gripping_limb.h"

#include "body/limb_posture.h"
#include "math/rotation.h"
#include "posing/guide_cache.h"
#include "posing/strain.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "scene/mirror.h"
#include "scene/props.h"

namespace limber {
namespace {

/// A step is at most this share of the limb's length, or this turn.
constexpr float kLongestGripStep = 0.15F;
constexpr float kWidestGripStep = radians(40);
constexpr float kMostGripSteps = 10;
/// More than an elbow's posture resists with, and far less than the place pulls with.
constexpr float kGripFacingForce = 0.1F * kDragForce;
constexpr float kGripBend = radians(16);

Vec3 grip_point_local(const Skeleton& skeleton, const Pose& pose, int end) {
  return skeleton[end].humanoid.ends_with("LowerArm") ? tail_local(skeleton, pose, end) : kZeroVector;
}

float gripping_limb_length(const Skeleton& skeleton, const Pose& pose, int end) {
  const Goal whole{.point_local = tail_local(skeleton, pose, end), .root = limb_root(skeleton, end), .end = end};
  return std::max(chain_length(skeleton, pose, whole), 1e-9F);
}

}  // namespace

int gripping_limb_top(const Skeleton& skeleton, int end, int other) {
  int top = end;
  for (const int root = limb_root(skeleton, end); top > root; top = skeleton.parent(top)) {
    if (other >= 0 && skeleton.is_within(other, skeleton.parent(top))) break;
  }
  return top;
}

Transform frame_in(const Skeleton& skeleton, const Pose& pose, int joint) {
  return frame_of(world_matrix(skeleton, pose, joint));
}

Vec3 grip_point_of(const Skeleton& skeleton, const Pose& pose, int end) {
  const Mat4 end_world = world_matrix(skeleton, pose, end);
  return inverse_frame(frame_of(end_world)).apply(transform_point(end_world, grip_point_local(skeleton, pose, end)));
}

Vec3 grip_miss_world(const Scene& scene, const Pose& pose, int end, const Transform& wanted_world) {
  const Vec3 point = grip_point_of(scene.skeleton(), pose, end);
  Vec3 miss = wanted_world.apply(point) - frame_in(scene.skeleton(), pose, end).apply(point);
  if (scene.dimensions() == Dimensions::Two) miss.z() = 0;
  return miss;
}

GripGap gap_of(const Scene& scene, const Pose& pose, int end, const Transform& wanted_world) {
  return {grip_miss_world(scene, pose, end, wanted_world).norm() / gripping_limb_length(scene.skeleton(), pose, end),
          angle_between(wanted_world.rotation, world_orientation(scene.skeleton(), pose, end))};
}

GrippingLimb::GrippingLimb(const Scene& scene, int end, int other, const Pose& start)
    : scene_(scene), top_(gripping_limb_top(scene.skeleton(), end, other)), end_(end) {
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const int figure = figure_of(scene.document(), end);
  if (!guide->bodies[figure] || scene.dimensions() == Dimensions::Two) return;
  build_ = guide->build_of(scene, figure);
  if (!scene.document().is_solid) return;
  solidity_.emplace(scene, *guide, figure, start);
  if (other >= 0) solidity_->pass_through_hand(scene.skeleton(), other);
}

GripGap GrippingLimb::move(const Transform& wanted_world, Pose& pose) {
  const Skeleton& skeleton = scene_.skeleton();
  const float length = gripping_limb_length(skeleton, pose, end_);
  const Goal chain{.point_local = grip_point_local(skeleton, pose, end_),
                   .root = top_,
                   .end = end_,
                   .tolerance = kRelativeTolerance * length};
  Pose preferred = pose;
  Problem problem{.tasks = {point_task(chain), orientation_task(chain, Rank::Preference)},
                  .posture = {.pose = &preferred},
                  .dimensions = scene_.dimensions(),
                  .sliding = Sliding::None,
                  .length = length};
  problem.tasks[0].max_force = kDragForce;
  problem.tasks[1].max_force = kGripFacingForce;
  std::optional<LimbPosture> posture;
  const int bone = build_ ? whole_limb_of(skeleton, build_->body, chain) : -1;
  if (bone >= 0 && LimbPosture::suits(skeleton, build_->body, bone)) {
    const Vec3 up_world = scene_.document().upright.conjugate() * kUnitY;
    posture.emplace(skeleton, pose, build_->body, build_->proportions, bone, up_world, problem);
  }
  Strain strain;
  strain.prepare(skeleton, pose, problem);

  const Transform from_world = frame_in(skeleton, pose, end_);
  const Vec3 point = grip_point_of(skeleton, pose, end_);
  const GripGap gap = gap_of(scene_, pose, end_, wanted_world);
  const float steps = std::ceil(
      std::min(kMostGripSteps, std::max({gap.distance / kLongestGripStep, gap.radians / kWidestGripStep, 1.0F})));
  // After a long way, one more step lets the posture catch up.
  for (int step = 1; step <= static_cast<int>(steps) + int{steps > 1}; ++step) {
    const float share = std::min(static_cast<float>(step) / steps, 1.0F);
    const Transform next_world = blend(from_world, wanted_world, share);
    const float distance = share * gap.distance * length;
    problem.tasks[0].target_world = next_world.apply(point).cast<double>();
    problem.tasks[1].orientation_world = next_world.rotation;
    strain.apply(kGripBend, strain_share(distance, length), problem);
    if (posture) posture->aim(skeleton, pose, kZeroVector, distance, problem, preferred);
    solidity_ ? solidity_->solve(skeleton, solver_, pose, problem, {.root = top_})
              : solver_.solve(skeleton, pose, problem);
  }
  return gap_of(scene_, pose, end_, wanted_world);
}

}  // namespace limber
