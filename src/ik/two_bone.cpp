#include "base/error.h"
#include "ik/aim.h"
#include "ik/bend.h"
#include "ik/chain_solvers.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

/// The axis that a free elbow bends about, in its unturned axes: that of its present bend, else of its bend at rest.
Vec3 free_bend_axis(const Link& elbow, const Vec3& upper, const Vec3& lower) {
  for (const Vec3& bone : {lower, elbow.bone}) {
    const Vec3 normal = upper.cross(bone);
    if (normal.squaredNorm() > 1e-7F * upper.squaredNorm() * bone.squaredNorm()) return normal.normalized();
  }
  return any_across(direction_or(upper, kUnitX));
}

/// Bends the elbow to put the end at the target's distance. Returns the bend's normal in the first link's axes.
Vec3 bend_elbow(Chain& chain, const ChainGoal& goal) {
  Link& elbow = chain.links[1];
  const JointDofs& dofs = *elbow.dofs;
  const Vec3 upper = elbow.base.conjugate() * chain.links[0].bone;
  const Vec3 lower = elbow.turn * elbow.bone;
  const std::optional<Hinge> hinge = hinge_of(elbow);
  const Vec3 axis = hinge ? hinge->axis : free_bend_axis(elbow, upper, lower);

  // The law of cosines, in the plane of the hinge; the bones need not lie in it.
  const float levers = 2 * across(upper, axis).norm() * across(lower, axis).norm();
  const float unbent = upper.squaredNorm() + lower.squaredNorm() + (2 * upper.dot(axis) * lower.dot(axis));
  if (!(levers > 1e-12F * squared(chain.length))) return elbow.base * axis;
  const bool is_there = std::abs((upper + lower).norm() - goal.target.norm()) <= 1e-6F * chain.length;
  const float present_sine = 2 * axis.dot(upper.cross(lower)) / levers;
  const float cosine = std::clamp((goal.target.squaredNorm() - unbent) / levers, -1.0F, 1.0F);
  const float sine = is_there ? std::abs(present_sine) : std::sqrt(1 - squared(cosine));
  float side = present_sine < -1e-3F ? -1 : 1;

  if (hinge && dofs.limited) {
    const float present = angle_about(axis, upper, lower);
    const int k = hinge->coordinate;
    const float straight_at = dofs.coordinates(elbow.turn)[k] - present;
    const auto room_on = [&](float way) { return way > 0 ? dofs.max[k] - straight_at : straight_at - dofs.min[k]; };
    const float bend = std::atan2(sine, cosine);
    if (std::abs(present) <= 1e-3F && room_on(-1) > room_on(1) + 1e-3F) side = -1;
    if (bends_away_from_pole(chain, goal, elbow.base * axis * side)) side = -side;
    // A knee that may overstretch a little must not bend that way just because it could.
    const bool is_one_way = room_on(side) < radians(20) && room_on(-side) > radians(60);
    if (room_on(-side) > room_on(side) && (room_on(side) < bend || (is_one_way && !is_there))) side = -side;
    elbow.turn = rotation_about(axis, std::clamp(side * bend, -room_on(-1), room_on(1)) - present) * elbow.turn;
  } else {
    if (bends_away_from_pole(chain, goal, elbow.base * axis * side)) side = -side;
    const Vec3 ahead = across(upper, axis);
    elbow.turn = arc(across(lower, axis), ahead * cosine + axis.cross(ahead) * (side * sine), axis) * elbow.turn;
    if (dofs.limited) elbow.turn = dofs.clamped(elbow.turn);
  }
  return elbow.base * axis * side;
}

}  // namespace

SolveReport solve_two_bone(Chain& chain, const ChainGoal& goal) {
  const Vec3 unbent_end = chain.end();
  aim_limb(chain, goal, count(chain.links) > 1 ? bend_elbow(chain, goal) : bend_normal(chain), unbent_end);
  return {.iterations = 1};
}

Vec3 softened(const Chain& chain, const Vec3& target, float softness) {
  const float soft_span = softness * chain.length;
  const float beyond = target.norm() - (chain.length - soft_span);
  if (!(soft_span > 0) || beyond <= 0) return target;
  return target.normalized() * (chain.length - (soft_span * std::exp(-beyond / soft_span)));
}

bool has_two_bones(const Skeleton& skeleton, int root, int end) {
  const int last = chain_end_for(skeleton, root, end);
  const int elbow = last != end ? last : skeleton.posable_parent(end);
  return elbow >= 0 && skeleton.posable_parent(elbow) >= root;
}

Goal two_bone_goal(const Skeleton& skeleton, Goal goal) {
  std::vector<int> path;
  list_chain(skeleton, goal.root, goal.end, path);
  while (count(path) > 1 && !skeleton[path[0]].posable) path.erase(path.begin());
  const int root = path[0];
  const auto is_hinge = [&](int joint) {
    return joint != root && (joint != goal.end || goal.point_local != kZeroVector) && skeleton.dofs(joint).limited &&
           ((skeleton.dofs(joint).max - skeleton.dofs(joint).min).array() < radians(10)).count() == 2;
  };
  if (skeleton[root].humanoid.ends_with("UpperLeg") &&
      skeleton[goal.end].humanoid.ends_with(goal.point_local == kZeroVector ? "Foot" : "Leg") &&
      std::ranges::count_if(path, is_hinge) == 2) {
    goal.root = root;
    return goal;  // A leg of three bones bends at its knee and its hock, so no one joint is the bend.
  }
  if (goal.point_local != kZeroVector && root != goal.end) {  // A loose foot's shin is the second bone.
    goal.root = root;
    goal.only_bend = goal.end;
    return goal;
  }
  std::vector<Vec3> positions_root;
  Mat4 to_root = Mat4::Identity();
  for (const int joint : path) {
    if (joint != root) to_root = compose(to_root, skeleton[joint].rest);
    positions_root.push_back(origin_of(to_root));
  }

  // An elbow is off the line from shoulder to hand or, in a straight arm, half way along it.
  const Vec3 hand = positions_root.back();
  int elbow = -1;
  float best = -kInfinity;
  for (int i = 1; i + 1 < count(path); ++i) {
    const int joint = path[i];
    if (!skeleton[joint].posable) continue;
    const Vec3& position = positions_root[i];
    const float placing = (10 * distance_to_segment<Vec3>(position, kZeroVector, hand)) - (position - hand / 2).norm();
    const bool cannot_bend = is_twist_bone(skeleton, joint) || skeleton.dofs(joint).is_locked();
    const float merit = std::atan2(placing, hand.norm()) - (cannot_bend ? 10.0F : 0.0F);
    if (merit > best) {
      best = merit;
      elbow = joint;
    }
  }
  if (elbow < 0) {
    refuse({"two-bone IK needs two bones, but there is no joint between ", skeleton.describe(goal.root), " and ",
            skeleton.describe(goal.end)});
  }
  goal.root = root;
  goal.only_bend = elbow;
  return goal;
}

}  // namespace limber
