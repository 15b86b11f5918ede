#pragma once

#include "rig/joint.h"

namespace limber {

/// A joint's degrees of freedom, in the form that solvers use: local rotation = before * turn * after.
///
/// A turn has three coordinates, in radians. Axes: XYZ Euler angles. Cone: X and Z are the swing's rotation
/// vector and Y is the twist. None: a rotation vector.
struct JointDofs {
  Quat before = Quat::Identity();
  /// The identity where there are no limits.
  Quat after = Quat::Identity();
  Vec3 min = kZeroVector;
  Vec3 max = kZeroVector;
  /// 1 - stiffness.
  Vec3 looseness = Vec3::Ones();
  LimitKind kind = LimitKind::None;
  /// The only axis that turns, if the others are locked at zero; otherwise -1.
  std::int8_t hinge = -1;
  /// False for a free joint, also where 2D has made a hinge of it.
  bool limited = false;

  Quat to_local(const Quat& turn) const { return kind == LimitKind::None ? before * turn : before * turn * after; }
  Quat to_turn(const Quat& local) const {
    if (kind != LimitKind::None) return before.conjugate() * local * after.conjugate();
    return local.coeffs() == before.coeffs() ? Quat::Identity() : before.conjugate() * local;
  }
  bool is_locked() const { return kind != LimitKind::None && min == max; }

  /// Of the coordinates that give this turn, those nearest the limits.
  Vec3 coordinates(const Quat& turn) const;
  Quat turn_at(const Vec3& coordinates) const;
  Vec3 clamped(const Vec3& coordinates) const;
  Quat clamped(const Quat& turn) const;
  /// Radians by which a turn is outside the limits.
  float excess(const Quat& turn) const;
};

/// `bone_local` is the bone in the joint's own axes, at rest.
JointDofs make_dofs(const Joint& joint, const Limits& limits, const Vec3& bone_local);

/// The same joint in 2D: a hinge about Z whose zero is `local` and which turns about `normal_parent`.
JointDofs planar_dofs(const JointDofs& dofs, const Quat& local, const Vec3& normal_parent);

/// A unit normal of the world's XY plane in a joint's own axes, on the side of its own Z.
Vec3 planar_axis(const Quat& local, const Vec3& normal_parent);

/// Release 0.1's name.
using Swivel = JointDofs;

}  // namespace limber
