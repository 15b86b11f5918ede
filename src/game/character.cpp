#include "game/character.h"

#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/limit_test.h"

namespace limber::game {

void Character::begin(const Mat3& base_to_world) {
  base_to_world_ = base_to_world;
  world_to_base_ = inverse_or_zero(base_to_world);
  std::ranges::fill(changes_, 0);
  forward_kinematics(parents_, locals_, to_base_);
}

Vec3 Character::ankle_world(Side side) const {
  const Limb& leg = legs_[static_cast<int>(side)];
  return base_to_world_ * point_of({leg.point_local, leg.end});
}

Vec3 Character::direction_of(int bone, const Vec3& direction_local) const {
  return direction_or((to_base_[bone] * padded(direction_local)).head<3>(), kUnitZ);
}

Vec3 Character::point_of(const Target& target) const {
  return target.carrier < 0 ? Vec3(world_to_base_ * target.point)
                            : transform_point(to_base_[target.carrier], target.point);
}

void Character::refresh(int bone) {
  for (int b = bone; b < subtree_ends_[bone]; ++b) to_base_[b] = compose(to_base_[parents_[b]], locals_[b]);
}

void Character::turn(int bone, const Quat& rotation) {
  const float sine_squared = rotation.vec().squaredNorm();
  if (!(sine_squared > 1e-11F)) return;
  // An axis of rotation is a pseudovector, which a mirror reverses.
  const Mat3 parent = linear_of(to_base_[parents_[bone]]);
  const Vec3 axis = direction_or(parent.transpose() * rotation.vec(), kZeroVector);
  const Vec3 sine = axis * std::copysign(std::sqrt(sine_squared), parent.determinant());
  Quat& local = locals_[bone].rotation;
  local = (Quat(rotation.w(), sine.x(), sine.y(), sine.z()) * local).normalized();
  changes_[bone] |= Turned;
}

void Character::move(int bone, const Vec3& shift) {
  locals_[bone].translation += inverse_or_zero(linear_of(to_base_[parents_[bone]])) * shift;
  changes_[bone] |= Moved;
}

bool Character::keep_within_limits(const Skeleton& skeleton, int bone, const Quat& animated) {
  const JointDofs& own = skeleton.dofs(joints_[bone]);
  if (!own.limited || (changes_[bone] & Turned) == 0) return false;
  const Quat turned = own.to_turn(locals_[bone].rotation);
  if (is_clear_of_limits(own, turned)) return false;
  JointDofs dofs = own;
  dofs.hinge = -1;
  Vec3 was = dofs.coordinates(dofs.to_turn(animated));
  if (dofs.kind == LimitKind::Cone) was.x() = std::sqrt(squared(was.x()) + squared(was.z()));
  const Vec3 wanted = dofs.coordinates(turned);
  dofs.min = dofs.min.cwiseMin(was);
  dofs.max = dofs.max.cwiseMax(was);
  const Vec3 allowed = dofs.clamped(wanted);
  if (allowed == wanted) return false;
  locals_[bone].rotation = dofs.to_local(dofs.turn_at(allowed));
  return true;
}

Results Character::solve(const Skeleton& skeleton, const Goals& goals) {
  Results results;
  // A game hides a character by scaling it to nothing.
  const float presence = world_to_base_ == Mat3::Zero() ? 0 : 1;
  if (goals.feet_weight >= 0) stand(skeleton, goals, results);
  if (goals.look.weight >= 0) results.look = look_at(skeleton, point_of(goals.look), presence * goals.look.weight);

  // A hand that follows what the other one carries must wait for it.
  const int carrier = goals.hands[0].carrier;
  const int right = arms_[1].root;
  const int first = right >= 0 && carrier >= right && carrier < subtree_ends_[right] ? 1 : 0;
  for (const int side : {first, 1 - first}) {
    const Target& hand = goals.hands[side];
    const Limb& arm = arms_[side];
    Quat carried;
    if (hand.weight < 0) continue;
    results.hands[side] = arm.root < 0
                              ? SolveResult{SolveStatus::OutOfReach, kInfinity}
                              : reach(skeleton, arm, arm.point_local, point_of(hand), presence * hand.weight, carried);
  }
  return results;
}

}  // namespace limber::game
