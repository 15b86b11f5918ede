#include "rig/joint_dofs.h"

#include "math/rotation.h"

namespace limber {
namespace {

Vec3 nearest_euler(const JointDofs& dofs, const Quat& turn) {
  const Vec3 middle = (dofs.min + dofs.max) / 2;
  const auto centred = [&](Vec3 angles) {
    for (int k = 0; k < 3; ++k) angles[k] = wrapped_near(angles[k], middle[k]);
    return angles;
  };
  const auto outside = [&](const Vec3& angles) { return (angles - dofs.clamped(angles)).squaredNorm(); };

  Vec3 first = centred(to_euler(turn, middle.x()));
  if (outside(first) < 1e-10F) return first;
  if (kPi / 2 - std::abs(wrapped_near(first.y(), 0)) < 1e-4F) {  // X and Z are one axis here, so X takes what Z cannot
    const float spare = first.z() - std::clamp(first.z(), dofs.min.z(), dofs.max.z());
    first += Vec3(wrapped_near(first.y(), 0) > 0 ? spare : -spare, 0, -spare);
  }
  const Vec3 second = centred(other_euler(first));
  return outside(second) < outside(first) ? second : first;
}

/// How far the joint can go about an axis of its turned frame before the limits stop it.
float room_about(const JointDofs& dofs, const Quat& turn, const Vec3& axis) {
  const float allowed = dofs.excess(turn) + 2e-4F;
  const auto is_legal = [&](float angle) { return dofs.excess(turn * rotation_about(axis, angle)) <= allowed; };
  constexpr float kStride = radians(5);
  float legal = 0;
  while (legal < kPi && is_legal(legal + kStride)) legal += kStride;
  float stride = kStride;
  for (int halving = 0; halving < 10; ++halving) {
    stride /= 2;
    if (is_legal(legal + stride)) legal += stride;
  }
  return legal < 2e-3F ? 0 : legal;
}

/// The angles about `axis` that stay legal, as (min, max).
Vec2 planar_range(const JointDofs& dofs, const Quat& turn, const Vec3& axis) {
  int k = 0;
  if (axis.cwiseAbs().maxCoeff(&k) > 1 - 1e-7F && dofs.kind == LimitKind::Axes) {
    const Vec3 angles = dofs.coordinates(turn);
    // Turning about a local axis changes one Euler angle alone only if those after it are zero.
    if (k == 2 || (std::abs(angles.z()) < 1e-5F && (k == 1 || std::abs(angles.y()) < 1e-5F))) {
      const Vec2 range(dofs.min[k] - angles[k], dofs.max[k] - angles[k]);
      return axis[k] > 0 ? range : Vec2(-range.y(), -range.x());
    }
  }
  return {-room_about(dofs, turn, -axis), room_about(dofs, turn, axis)};
}

}  // namespace

Vec3 JointDofs::coordinates(const Quat& turn) const {
  if (kind == LimitKind::None) return to_rotation_vector(turn);
  const auto angle_on = [&](int axis) {
    const float middle = limited ? (min[axis] + max[axis]) / 2 : 0;
    return wrapped_near(2 * std::atan2(turn.vec()[axis], turn.w()), middle);
  };
  if (hinge >= 0) return Vec3::Unit(hinge) * angle_on(hinge);
  if (kind == LimitKind::Axes) return nearest_euler(*this, turn);
  const float twist = angle_on(1);
  const Vec3 swing = to_rotation_vector(turn * rotation_about(kUnitY, -twist));
  return {swing.x(), twist, swing.z()};
}

Quat JointDofs::turn_at(const Vec3& coordinates) const {
  if (kind == LimitKind::None) return from_rotation_vector(coordinates);
  if (kind == LimitKind::Axes) return from_euler(coordinates);
  return from_rotation_vector({coordinates.x(), 0, coordinates.z()}) * rotation_about(kUnitY, coordinates.y());
}

Vec3 JointDofs::clamped(const Vec3& coordinates) const {
  if (kind == LimitKind::None) return coordinates;
  if (kind == LimitKind::Axes) return coordinates.cwiseMax(min).cwiseMin(max);
  const float swing = std::sqrt(squared(coordinates.x()) + squared(coordinates.z()));
  const float shrink = swing > max.x() ? max.x() / swing : 1;
  return {coordinates.x() * shrink, std::clamp(coordinates.y(), min.y(), max.y()), coordinates.z() * shrink};
}

Quat JointDofs::clamped(const Quat& turn) const {
  return kind == LimitKind::None ? turn : turn_at(clamped(coordinates(turn)));
}

float JointDofs::excess(const Quat& turn) const { return angle_between(turn, clamped(turn)); }

JointDofs make_dofs(const Joint& joint, const Limits& limits, const Vec3& bone_local) {
  JointDofs dofs{.before = joint.rest.rotation, .looseness = Vec3::Ones() - joint.stiffness};
  if (limits.kind == LimitKind::None) return dofs;

  const bool is_cone = limits.kind == LimitKind::Cone;
  const Quat frame = limits.frame.value_or(is_cone ? arc(kUnitY, bone_local) : Quat::Identity());
  dofs.before = joint.rest.rotation * limits.origin * frame;
  dofs.after = frame.conjugate();
  dofs.kind = limits.kind;
  dofs.limited = true;
  dofs.min = limits.range_degrees.min * radians(1);
  dofs.max = limits.range_degrees.max * radians(1);
  if (is_cone) {
    dofs.max.x() = dofs.max.z() = radians(limits.swing_degrees);
    dofs.min.x() = dofs.min.z() = -radians(limits.swing_degrees);
    return dofs;
  }
  const auto is_held = [&](int axis) { return dofs.min[axis % 3] == 0 && dofs.max[axis % 3] == 0; };
  for (int k = 0; k < 3; ++k) {
    if (!is_held(k) && is_held(k + 1) && is_held(k + 2)) dofs.hinge = static_cast<std::int8_t>(k);
  }
  return dofs;
}

Vec3 planar_axis(const Quat& local, const Vec3& normal_parent) {
  const Vec3 axis = local.conjugate() * direction_or(normal_parent, kUnitZ);
  if (squared(axis.x()) + squared(axis.y()) < 1e-12F) return kUnitZ;  // a flat rig stays exactly flat
  return axis.z() < 0 ? Vec3(-axis) : axis;
}

JointDofs planar_dofs(const JointDofs& dofs, const Quat& local, const Vec3& normal_parent) {
  const Vec3 axis_local = planar_axis(local, normal_parent);
  const Vec3 axis_turned = dofs.after * axis_local;
  const Vec2 range = dofs.limited ? planar_range(dofs, dofs.to_turn(local), axis_turned) : Vec2(-kInfinity, kInfinity);
  const Quat frame = arc(kUnitZ, axis_local);
  return {.before = local * frame,
          .after = frame.conjugate(),
          .min = {0, 0, range.x()},
          .max = {0, 0, range.y()},
          .looseness = Vec3::Constant(std::max(0.0F, 1 - (Vec3::Ones() - dofs.looseness).dot(axis_turned.cwiseAbs2()))),
          .kind = LimitKind::Axes,
          .hinge = 2,
          .limited = dofs.limited};
}

}  // namespace limber
