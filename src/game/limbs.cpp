// A character's arms and legs: two-bone IK that departs from the animation as little as it can.
#include "game/character.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber::game {
namespace {

/// A shoulder that meets its limit is aimed again, which swivels the elbow round to where there is room.
constexpr int kMostSwivelSteps = 24;
/// Under a bone's own uneven scale, one step only gets near.
constexpr int kMostLimbSteps = 6;
/// The sine of a bend that shows its own plane. The straighter a limb, the more it bends by its hinge.
constexpr float kClearBend = 0.7F;
/// The cosine and the sine of the steepest slope that a sole lies on, which is 50 degrees.
constexpr float kSlopeCosine = 0.643F;
constexpr float kSlopeSine = 0.766F;
/// The cosine of the least bend that raising the hips leaves in a knee, which is 8 degrees.
constexpr float kStraightCosine = 0.99F;

}  // namespace

/// The turn of the elbow or knee that puts the end at a distance from the root.
Quat Character::flex(const Limb& limb, const Vec3& end, float distance, bool& is_limited) const {
  const Vec3 upper = at(limb.bend) - at(limb.root);
  const Vec3 lower = end - at(limb.bend);
  const float lengths = upper.norm() * lower.norm();
  if (!(lengths > 1e-20F)) return Quat::Identity();
  const float old_cosine = std::min(upper.dot(lower) / lengths, 1.0F);
  const float wanted = (squared(distance) - upper.squaredNorm() - lower.squaredNorm()) / (2 * lengths);
  const float least = std::max(std::min(limb.least_cosine, old_cosine), -1.0F);
  const float cosine = std::min(std::max(wanted, least), 1.0F);
  is_limited = wanted < least;

  // Bending more than the animation does is drawn to the hinge, so a straight or overstretched limb bends the right
  // way.
  const Vec3 along = direction_or(upper, kZeroVector);
  const Vec3 swept = upper.cross(lower) * (1 / lengths);
  const float added = std::max(std::sqrt(1 - cosine) - std::sqrt(1 - old_cosine), 0.0F);
  const float straightness = std::max(1 - (swept.norm() / kClearBend), 0.0F);
  const float pull = (1e-4F + (10 * added)) * straightness * straightness * straightness;
  const Vec3 normal = swept + direction_of(parents_[limb.bend], limb.hinge_parent) * pull;
  const Vec3 aside = direction_or(normal.cross(along), kZeroVector);
  // By way of straight, so that the lower bone gains no twist.
  return arc(along, along * cosine + aside * std::sqrt(1 - squared(cosine))) * arc(lower, along);
}

SolveResult Character::reach(const Skeleton& skeleton, const Limb& limb, const Vec3& point_local, const Vec3& target,
                             float weight, Quat& carried) {
  const int last = limb.bend >= 0 ? limb.bend : limb.root;
  const Target effector{point_local, limb.is_loose ? last : limb.end};
  const Vec3 root = at(limb.root);
  const Vec3 to_target = target - root;
  const Quat animated_root = locals_[limb.root].rotation;
  const Quat animated_bend = locals_[last].rotation;
  Vec3 end = point_of(effector);
  const float length = (at(last) - root).norm() + (end - at(last)).norm();
  const float tolerance = (kRelativeTolerance * length) + (5e-7F * root.norm());  // The second is for rounding.
  const auto is_there = [&] { return (end - target).norm() <= 0.5F * tolerance; };

  SolveResult result{SolveStatus::OutOfReach};
  carried = Quat::Identity();
  while (weight > 0 && !is_there() && result.iterations++ < kMostLimbSteps) {
    bool is_folded = false;
    const Quat bend = limb.bend >= 0 ? flex(limb, end, to_target.norm(), is_folded) : Quat::Identity();
    const Vec3 home = end - root;
    const Vec3 bent = at(last) - root + bend * Vec3(end - at(last));
    // By way of the neutral direction, the only singular one is behind the back.
    const Vec3 by = limb.neutral_parent ? direction_of(parents_[limb.root], *limb.neutral_parent) : home;
    const Quat swing = arc(by, to_target) * arc(home, by) * arc(bent, home);
    turn(last, bend);
    turn(limb.root, swing);
    carried = swing * bend * carried;
    if (is_folded) result = {SolveStatus::Limited, 0, result.iterations, joints_[last]};

    // The ground comes before a hip's limits, which are only a guess.
    bool is_held = limb.neutral_parent && keep_within_limits(skeleton, limb.root, animated_root);
    if (is_held) result = {SolveStatus::Limited, 0, result.iterations, joints_[limb.root]};
    for (int step = 0;; ++step) {
      refresh(limb.root);
      end = point_of(effector);
      if (!is_held || is_there() || step == kMostSwivelSteps) break;
      turn(limb.root, arc(end - root, to_target));
      is_held = keep_within_limits(skeleton, limb.root, animated_root);
    }
    if ((end - root - swing * bent).norm() <= tolerance || result.status == SolveStatus::Limited) break;
  }
  if (weight < 1) {
    if (weight > 0) {
      locals_[limb.root].rotation = slerp(animated_root, locals_[limb.root].rotation, weight);
      if (last != limb.root) locals_[last].rotation = slerp(animated_bend, locals_[last].rotation, weight);
      refresh(limb.root);
      end = point_of(effector);
    }
    result = {SolveStatus::Blended, 0, result.iterations};
  }
  if ((end - target).norm() <= tolerance) result = {SolveStatus::Reached, 0, result.iterations};
  result.distance = (base_to_world_ * Vec3(end - target)).norm();
  return result;
}

/// How far a leg's root must rise, along `up`, to be a distance from a target; or zero if it is as far already.
float Character::rise_to_distance(const Limb& leg, const Vec3& target, const Vec3& up, float distance) const {
  const Vec3 offset = at(leg.root) - target;
  const Vec3 unit_up = up.normalized();
  const float height = std::sqrt(std::max(squared(distance) - across(offset, unit_up).squaredNorm(), 0.0F));
  return std::max(height - std::max(offset.dot(unit_up), 0.0F), 0.0F) / up.norm();
}

/// The hips go with the lower foot, whose leg then keeps its animated bend. But if the other knee cannot fold enough,
/// they stay higher, as far as the lower leg can straighten.
float Character::rise_of_hips(const std::array<Vec3, 2>& ankles, const std::array<float, 2>& rises) const {
  const int low = rises[1] < rises[0] ? 1 : 0;
  const float step = rises[1 - low] - rises[low];
  const Limb& folded = legs_[1 - low];
  const Limb& stretched = legs_[low];
  if (step == 0 || folded.bend < 0 || stretched.bend < 0) return rises[low];
  const Vec3 up = world_to_base_.col(1);
  const auto span_of = [&](const Limb& leg, const Vec3& ankle, float cosine) {
    const float thigh = (at(leg.bend) - at(leg.root)).norm();
    const float shin = (ankle - at(leg.bend)).norm();
    return std::sqrt(std::max(squared(thigh) + squared(shin) + (2 * thigh * shin * cosine), 0.0F));
  };
  const Vec3& high_ankle = ankles[1 - low];
  const float shortest =
      std::min(span_of(folded, high_ankle, folded.least_cosine), (high_ankle - at(folded.root)).norm());
  const float needed = rise_to_distance(folded, high_ankle + up * step, up, shortest);
  if (needed == 0) return rises[low];
  const float slack = rise_to_distance(stretched, ankles[low], up, span_of(stretched, ankles[low], kStraightCosine));
  return rises[low] + std::min({needed, slack, step});
}

void Character::stand(const Skeleton& skeleton, const Goals& goals, Results& results) {
  const float weight = goals.feet_weight;
  const Vec3 up = world_to_base_.col(1);
  std::array<Vec3, 2> ankles;
  std::array<Vec3, 2> points_local;
  for (int side = 0; side < 2; ++side) {
    const Limb& leg = legs_[side];
    ankles[side] = point_of({leg.point_local, leg.end});
    points_local[side] = leg.point_local;
    if (leg.is_loose)
      points_local[side] =
          transform_point(affine_inverse_or_zero(to_base_[std::max(leg.bend, leg.root)]), ankles[side]);
  }
  const std::array rises = {weight * goals.grounds[0].rise, weight * goals.grounds[1].rise};
  if (const float rise = rise_of_hips(ankles, rises); rise != 0) {
    move(hips_.bone, up * rise);
    refresh(hips_.bone);
  }

  const Vec3 level = base_to_world_.row(1);
  for (int side = 0; side < 2; ++side) {
    const Limb& leg = legs_[side];
    const Ground& ground = goals.grounds[side];
    const Vec3 target = ankles[side] + up * (weight * ground.rise);
    Quat carried;
    SolveResult& result = results.feet[side] = reach(skeleton, leg, points_local[side], target, 1, carried);
    if (const float short_by = (1 - weight) * std::abs(ground.rise); short_by > 0)
      result = {SolveStatus::Blended, result.distance + short_by, result.iterations};
    if (leg.point_local != kZeroVector) continue;  // It has no foot to tilt.

    Vec3 normal = direction_or(ground.normal_world, kUnitY);
    if (normal.y() < kSlopeCosine)
      normal = kUnitY * kSlopeCosine + direction_or(across(normal, kUnitY), kZeroVector) * kSlopeSine;
    const Quat tilt = arc(level, base_to_world_.transpose() * Vec3(normal * weight + kUnitY * (1 - weight)));
    turn(leg.end, leg.is_loose ? tilt : tilt * carried.conjugate());
    if (leg.is_loose && weight * ground.rise != 0)
      move(leg.end, point_of({points_local[side], std::max(leg.bend, leg.root)}) - at(leg.end));
    refresh(leg.end);
  }
}

}  // namespace limber::game
