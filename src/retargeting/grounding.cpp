#include "retargeting/grounding.h"

#include "math/rotation.h"

namespace limber::retargeting {
namespace {

/// How long the hips take to follow a change in what the legs ask of them.
constexpr float kHipsLagSeconds = 0.07F;

/// Where one leg is to put its ankle.
struct Step {
  Vec3 goal;
  /// The least height of the ankle at which the sole is clear of the floor.
  float least_height;
  /// 1 if the goal is fixed in the world, and 0 if it goes with the hips.
  float firmness;

  Vec3 goal_after(const Vec3& hips_shift) const {
    Vec3 moved = goal + hips_shift * (1 - firmness);
    moved.y() = std::max(moved.y(), least_height);
    return moved;
  }
};

void turn_foot(const Rig& rig, int foot, const FootFrame& frame, float nearness, BonePose& pose) {
  if (!rig.has(foot)) return;
  const Quat extra = from_rotation_vector(frame.extra_turn.head<3>()) * frame.turn * pose.turns[foot].conjugate();
  pose.turns[foot] = extra * pose.turns[foot];
  if (!rig.has(foot + 1)) return;
  Quat& toes = pose.turns[foot + 1];
  toes = extra * toes;
  // Many sources have stiff toes, which would dig in as the heel lifts. A foot that lies on its instep is left alone.
  const Vec3 ahead = toes * kUnitZ;
  if (ahead.y() >= 0 || nearness == 0) return;
  const float share = nearness * ramp((pose.turns[foot] * kUnitY).y(), 0.1F, 0.4F);
  toes = nlerp(toes, arc(ahead, across(ahead, kUnitY)) * toes, share);
}

/// Near a straight knee, a small change of reach is a large one of angle. So the hips rise or sink by what, in least
/// squares, best keeps the legs' lengths.
float rise_for(const std::array<Step, 2>& steps, const BonePose& pose) {
  float pull = 0;
  float stiffness = 0;
  for (int side = 0; side < 2; ++side) {
    const Vec3& ankle = pose.positions[kLegs[side].end];
    const Vec3 along = direction_or(ankle - pose.positions[kLegs[side].upper], kZeroVector);
    pull += steps[side].firmness * along.y() * along.dot(steps[side].goal - ankle);
    stiffness += steps[side].firmness * squared(along.y());
  }
  return pull / std::max(stiffness, 0.7F);
}

/// The hips give way to a leg that cannot reach.
Vec3 within_reach(const Target& target, const std::array<Step, 2>& steps, const BonePose& pose, Vec3 shift) {
  for (int turn = 0; turn < 4; ++turn) {
    const Limb& leg = kLegs[turn % 2];
    const Step& step = steps[turn % 2];
    const Vec3 span = step.goal_after(shift) - shift - pose.positions[leg.upper];
    const float excess = span.norm() - target.reach_of(leg, pose);
    if (excess > 0) shift += span.normalized() * (excess * step.firmness);
  }
  return shift;
}

}  // namespace

void Grounding::place(const Target& target, double seconds, const Vec3& crotch,
                      const std::array<const FootFrame*, 2>& feet, BonePose& pose) {
  const Rig& rig = target.rig();
  const float floor = target.floor();
  std::array<float, 2> heights{};
  std::array<Step, 2> steps{};
  for (int side = 0; side < 2; ++side) {
    const FootFrame& foot = *feet[side];
    heights[side] = std::max(foot.source_level - ground_ + foot.extra_shift.y(), 0.0F);
    const float nearness = nearness_to_floor(heights[side], rig.leg_length);
    steps[side].firmness = std::max(nearness, foot.extra_shift.w());
    if (locks_feet_) turn_foot(rig, kLegs[side].end, foot, nearness, pose);
  }
  target.place(crotch, pose);
  for (int side = 0; side < 2; ++side) {
    const Vec3& ankle = pose.positions[kLegs[side].end];
    const Vec4& extra = feet[side]->extra_shift;
    Step& step = steps[side];
    step.least_height = floor + ankle.y() - target.lowest(target.sole(side), pose, ankle.y() + rig.leg_length);
    step.goal = ankle + Vec3(extra.x(), step.firmness * (step.least_height + heights[side] - ankle.y()), extra.z());
  }

  Vec3 shift(0, rise_for(steps, pose), 0);
  if (locks_feet_) {
    const auto passed = static_cast<float>(seconds - std::exchange(last_seconds_, seconds));
    shift += (last_shift_ - shift) * (kHipsLagSeconds / (kHipsLagSeconds + passed));
    last_shift_ = shift = within_reach(target, steps, pose, shift);
  }
  shift.y() = floor - target.lowest(target.trunk(), pose, floor - shift.y());
  target.shift(shift, pose);
  for (int side = 0; side < 2; ++side) {
    if (locks_feet_) target.reach(kLegs[side], steps[side].goal_after(shift), pose);
    const float depth = floor - target.lowest(target.forearm(side), pose, floor);
    if (depth > 0 && rig.has(kArms[side].upper))
      target.reach(kArms[side], pose.positions[kArms[side].end] + Vec3(0, depth, 0), pose);
  }
  target.place(crotch + shift, pose);
  // What is still under the floor, such as a knee or an elbow, lifts the whole body.
  if (const float depth = floor - target.lowest(target.all(), pose, floor); depth > 0)
    target.shift({0, depth, 0}, pose);
}

}  // namespace limber::retargeting
