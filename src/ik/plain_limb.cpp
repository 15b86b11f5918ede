#include "ik/plain_limb.h"

#include "ik/aim.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

inline bool is_plain(const Skeleton& skeleton, const Pose& pose, int joint, int child) {
  const JointDofs& dofs = skeleton.dofs(joint);
  return skeleton.parent(child) == joint && dofs.kind == LimitKind::None && dofs.looseness == Vec3::Ones() &&
         pose[joint].scale == Vec3::Ones();
}

/// Not of unit length: the turn about a unit axis whose cosine and sine these are, both times `scale`.
inline Quat turn_about(const Vec3& axis, float scale, float cosine, float sine) {
  return {scale + cosine, axis.x() * sine, axis.y() * sine, axis.z() * sine};
}

}  // namespace

bool solve_plain_limb(const Skeleton& skeleton, Pose& pose, const Goal& goal, const ChainOptions& options) {
  if (options.dimensions == Dimensions::Two || options.twist_degrees != 0 || options.softness != 0) return false;
  if (is_far_from_origin(goal.target_world) || (goal.neutral_direction && !options.pole_world)) return false;
  if (!is_plain(skeleton, pose, goal.root, goal.only_bend) || !is_plain(skeleton, pose, goal.only_bend, goal.end)) {
    return false;
  }
  Transform& root = pose[goal.root];
  Transform& elbow = pose[goal.only_bend];

  // These are from the root, in its parent's axes.
  Vec3 target = goal.target_world;
  Vec3 pole = options.pole_world.value_or(target);
  if (const int parent = skeleton.parent(goal.root); parent >= 0) {
    const Mat4 to_world = world_matrix(skeleton, pose, parent);
    if (!keeps_angles(linear_of(to_world))) return false;
    const Mat3 to_parent = linear_of(to_world).transpose() / to_world.col(0).squaredNorm();
    target = to_parent * Vec3(target - origin_of(to_world));
    pole = to_parent * Vec3(pole - origin_of(to_world));
  }
  target -= root.translation;
  pole -= root.translation;

  // These are in the root's own axes. Cosines and sines are all times `lengths`.
  const Vec3& upper = elbow.translation;
  const Vec3 lower = elbow.rotation * pose[goal.end].translation;
  const Vec3 bend = upper.cross(lower);
  const float lengths = std::sqrt(upper.squaredNorm() * lower.squaredNorm());
  const float unbent = upper.squaredNorm() + lower.squaredNorm();
  const float distance_squared = target.squaredNorm();
  const float old_cosine = upper.dot(lower);
  const float old_sine = bend.norm();
  const bool is_folded = std::min(distance_squared, unbent + (2 * old_cosine)) < 0.03F * unbent;
  if (!(old_sine > 0.02F * unbent && distance_squared < 1e6F * unbent && unbent < 1e8F && unbent > 1e-8F) ||
      is_folded) {
    return false;
  }
  const Vec3 normal = bend * (1 / old_sine);
  const float cosine = std::clamp((distance_squared - unbent) / 2, -lengths, lengths);
  const float sine = std::sqrt((lengths - cosine) * (lengths + cosine));
  const float flex_cosine = (cosine * old_cosine) + (sine * old_sine);
  if (flex_cosine < -0.99F * squared(lengths)) return false;
  const Vec3 end = upper + (upper * cosine + normal.cross(upper) * sine) * (1 / upper.squaredNorm());
  const Vec3 home = (upper + lower).normalized();
  const float end_distance = end.norm();
  if (end.dot(home) < -0.99F * end_distance) return false;

  const Vec3 to = target * (1 / std::sqrt(distance_squared));
  Quat swing = swing_limb(root.rotation * home, to, root.rotation * normal) * root.rotation;
  if (options.pole_world) {
    const Vec3 wanted = across(pole, to);
    if (!(wanted.squaredNorm() > 1e-2F * pole.squaredNorm())) return false;
    swing = rotation_about(to, angle_about(to, swing * home.cross(normal), wanted)) * swing;
  }
  root.rotation = (swing * turn_about(normal, end_distance, end.dot(home), normal.dot(end.cross(home)))).normalized();
  const Quat flex = turn_about(normal, 1, flex_cosine / squared(lengths),
                               ((sine * old_cosine) - (cosine * old_sine)) / squared(lengths));
  elbow.rotation = (flex * elbow.rotation).normalized();
  return true;
}

}  // namespace limber
