#include "ik/plain_limb.h"

#include "ik/swing.h"
#include "rig/limit_test.h"

namespace limber {
namespace {

inline bool is_even(const Vec3& scale) {
  return std::abs(scale.y() - scale.x()) + std::abs(scale.z() - scale.x()) < 2e-5F * scale.x();
}

/// Takes points from the world to a joint's own space. Returns false if a scale on the way is uneven or mirrors.
inline bool bring_into(const Skeleton& skeleton, const Pose& pose, int joint, Vec4& target, Vec4& pole) {
  Quat rotation = Quat::Identity();
  Vec4 origin = Vec4::Zero();
  float scale = 1;
  for (int j = joint; j >= 0; j = skeleton.parent(j)) {
    const Transform& local = pose[j];
    if (!is_even(local.scale)) return false;
    rotation = local.rotation * rotation;
    origin = padded(local.translation) + rotated(local.rotation, origin.cwiseProduct(padded(local.scale)));
    scale *= local.scale.x();
  }
  target = rotated(rotation.conjugate(), target - origin) / scale;
  pole = rotated(rotation.conjugate(), pole - origin) / scale;
  return true;
}

/// An angle as its cosine and sine, both times the same length.
struct PlaneAngle {
  float cosine;
  float sine;

  PlaneAngle operator-(const PlaneAngle& other) const {
    return {(cosine * other.cosine) + (sine * other.sine), (sine * other.cosine) - (cosine * other.sine)};
  }
  /// Of no set length. `length` is this angle's own.
  Quat about(const Vec4& axis, float length) const { return quaternion_of(axis * sine, length + cosine); }
};

/// The way that a hinge bends, as 1 or -1: away from the stop that is near straight. It is 0 if there is no such stop,
/// or if one is in the way. `at_zero` is the bend where the hinge's angle is zero, and `wanted` is positive.
inline float one_way_side(const JointDofs& dofs, PlaneAngle at_zero, PlaneAngle wanted) {
  const Eigen::Array4f bends = arctangents({at_zero.sine, wanted.sine, 0, 0}, {at_zero.cosine, wanted.cosine, 1, 1});
  const float min = bends[0] + dofs.min[dofs.hinge];
  const float max = bends[0] + dofs.max[dofs.hinge];
  const float side = max > -min ? 1 : -1;
  const float near_stop = std::max(min, -max);
  const float far_stop = std::max(max, -min);
  const bool is_one_way = near_stop > radians(-19.9F) && far_stop > radians(60.1F);
  return is_one_way && bends[1] >= near_stop - kArctangentError && bends[1] <= far_stop ? side : 0;
}

/// Of no set length: the rotation that takes `from` along `to`, and the side of it where `bulge` is towards `wanted`.
/// All four are unit vectors. Returns false where that is nearly a half turn.
inline bool match_axes(const Vec4& from, const Vec4& bulge, const Vec4& to, const Vec4& wanted, Quat& rotation) {
  const Vec4 from_side = from.cross3(bulge);
  const Vec4 to_side = to.cross3(wanted);
  // The antisymmetric part and the trace of the rotation's matrix.
  const Vec4 sines = from.cross3(to) + bulge.cross3(wanted) + from_side.cross3(to_side);
  const float trace = (from.cwiseProduct(to) + bulge.cwiseProduct(wanted) + from_side.cwiseProduct(to_side)).sum();
  rotation = quaternion_of(sines, 1 + trace);
  return trace > -0.97F;
}

}  // namespace

[[gnu::flatten]] bool solve_plain_limb(const Skeleton& skeleton, Pose& pose, const Goal& goal, const Vec3& target_world,
                                       const std::optional<Vec3>& pole_world, Dimensions dimensions) {
  if (dimensions == Dimensions::Two || goal.only_bend < 0 || is_far_from_origin(target_world)) return false;
  const JointDofs& root_dofs = skeleton.dofs(goal.root);
  const JointDofs& elbow_dofs = skeleton.dofs(goal.only_bend);
  Transform& root = pose[goal.root];
  Transform& elbow = pose[goal.only_bend];
  const bool is_hinge = elbow_dofs.hinge >= 0;
  if (skeleton.parent(goal.only_bend) != goal.root || skeleton.parent(goal.end) != goal.only_bend ||
      root_dofs.looseness.sum() + elbow_dofs.looseness.sum() != 6 || !is_even(root.scale) || !is_even(elbow.scale) ||
      root_dofs.hinge >= 0 || elbow_dofs.limited != is_hinge)
    return false;
  if (!pole_world && (goal.neutral_direction || root_dofs.limited || is_hinge)) return false;

  // These are from the root, in its parent's axes.
  Vec4 target = padded(target_world);
  Vec4 pole = pole_world ? padded(*pole_world) : target;
  const int parent = skeleton.parent(goal.root);
  if (parent >= 0 && !bring_into(skeleton, pose, parent, target, pole)) return false;
  target -= padded(root.translation);
  const float distance_squared = target.squaredNorm();

  // These are in the root's own axes. A hinge is measured from its zero, and its bones need not lie in its plane.
  const Quat start = is_hinge ? elbow_dofs.before * elbow_dofs.after : elbow.rotation;
  const Vec4 upper = padded(elbow.translation) * root.scale.x();
  const Vec4 lower_local = padded(pose[goal.end].translation) * (root.scale.x() * elbow.scale.x());
  const Vec4 lower = rotated(start, lower_local);
  Vec4 axis = upper.cross3(lower);
  PlaneAngle old_bend{upper.dot(lower), 0};
  float upper_squared = upper.squaredNorm();
  float lower_squared = lower_local.squaredNorm();
  float unbent = upper_squared + lower_squared;
  float upper_along = 0;
  float lower_along = 0;
  if (is_hinge) {
    const Vec4 swept = axis;
    axis = rotated(elbow_dofs.before, Vec4(elbow_dofs.hinge == 0, elbow_dofs.hinge == 1, elbow_dofs.hinge == 2, 0));
    upper_along = upper.dot(axis);
    lower_along = lower.dot(axis);
    old_bend = {old_bend.cosine - (upper_along * lower_along), swept.dot(axis)};
    upper_squared -= squared(upper_along);
    lower_squared -= squared(lower_along);
    unbent += 2 * upper_along * lower_along;
  } else {
    old_bend.sine = axis.norm();
    axis *= 1 / old_bend.sine;
  }

  // The law of cosines. Bends from straight, and to folded, need more care than this takes.
  const float levers_squared = upper_squared * lower_squared;
  const float levers = std::sqrt(levers_squared);
  const float old_distance_squared = unbent + (2 * old_bend.cosine);
  if (!((is_hinge ? levers : old_bend.sine) > 0.02F * unbent && distance_squared < 1e6F * unbent && unbent < 1e6F &&
        unbent > 1e-6F && distance_squared > 0.03F * unbent && old_distance_squared > 0.03F * unbent))
    return false;
  const float cosine = std::clamp((distance_squared - unbent) / 2, -levers, levers);
  PlaneAngle bend{cosine, std::sqrt((levers - cosine) * (levers + cosine))};
  float side = 1;
  if (is_hinge) {
    side = one_way_side(elbow_dofs, old_bend, bend);
    bend.sine *= side;
    // An overstretched limb that is already at the target's distance stays so.
    const auto is_overstretched = [&] {
      return side * axis.dot(upper.cross3(rotated(elbow.rotation, lower_local))) < -1e-3F * levers;
    };
    if (side == 0 || (cosine > 0.94F * levers && is_overstretched())) return false;
  }
  const PlaneAngle flex = bend - old_bend;
  if (flex.cosine < -0.99F * levers_squared) return false;

  const Vec4 to = target * (1 / std::sqrt(distance_squared));
  Quat rotation;
  if (pole_world) {
    pole -= padded(root.translation);
    const Vec4 wanted = pole - to * to.dot(pole);
    if (!(wanted.squaredNorm() > 1e-2F * pole.squaredNorm())) return false;
    const Vec4 lever = upper - axis * upper_along;
    const Vec4 from =
        unit(upper + axis * lower_along + (lever * bend.cosine + axis.cross3(lever) * bend.sine) / upper_squared);
    const float length = std::sqrt(unbent + (2 * levers));
    const Vec4 aside = upper + from.cross3(axis) * (1e-3F * side * length);  // The second part is for a straight limb.
    const Quat into_root = root.rotation.conjugate();
    if (!match_axes(from, unit(aside - from * from.dot(aside)), rotated(into_root, to),
                    rotated(into_root, unit(wanted)), rotation))
      return false;
    rotation.coeffs() = unit((root.rotation * rotation).coeffs());
    if (root_dofs.limited &&
        !is_clear_of_limits(root_dofs, root_dofs.before.conjugate() * rotation * root_dofs.after.conjugate()))
      return false;
  } else {
    // The end is turned back to where it pointed, and swings from there.
    const PlaneAngle homeward =
        PlaneAngle{upper_squared + old_bend.cosine, old_bend.sine} - PlaneAngle{upper_squared + bend.cosine, bend.sine};
    const float length = upper_squared * std::sqrt(old_distance_squared * (unbent + (2 * cosine)));
    if (homeward.cosine < -0.99F * length) return false;
    const Vec4 home = rotated(root.rotation, upper + lower) * (1 / std::sqrt(old_distance_squared));
    const float nearness = home.dot(to);
    const Quat swing = nearness >= 0 ? quaternion_of(home.cross3(to), 1 + nearness)
                                     : swing_behind(home, to, rotated(root.rotation, axis));
    rotation.coeffs() =
        unit((swing * (root.rotation * Quat(Vec4(homeward.about(axis, length).coeffs() / length)))).coeffs());
  }
  root.rotation = rotation;
  elbow.rotation.coeffs() = unit((flex.about(axis, levers_squared) * start).coeffs());
  return true;
}

}  // namespace limber
