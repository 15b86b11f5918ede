#pragma once

#include "math/types.h"

// Angles are in radians and axes have unit length.
namespace limber {

/// Four at once, to 3e-7, for angles of a few turns. Eigen's take three times as long in wasm, which has to emulate
/// the SSE conversions that they use.
inline std::pair<Eigen::Array4f, Eigen::Array4f> sines_and_cosines(const Vec4& angles) {
  using Eigen::Array4f;
  constexpr float kRoundsAway = 12582912.0F;  // 1.5 * 2^23: adding it leaves no bits for a fraction
  const Array4f turns = (angles.array() * (1 / (2 * kPi)) + kRoundsAway) - kRoundsAway;
  const Array4f half = angles.array() * 0.5F - turns * kPi;
  const Array4f h2 = half * half;
  const Array4f h4 = h2 * h2;
  // Taylor series, grouped so that their parts do not wait for each other.
  const Array4f sine = half * ((1 - h2 * (1.0F / 6)) + h4 * ((1.0F / 120 - h2 * (1.0F / 5040)) +
                                                             h4 * (1.0F / 362880 - h2 * (1 / 39916800.0F))));
  const Array4f cosine =
      (1 - h2 * 0.5F) +
      h4 * ((1.0F / 24 - h2 * (1.0F / 720)) + h4 * ((1.0F / 40320 - h2 * (1.0F / 3628800)) + h4 * (1 / 479001600.0F)));
  return {2 * sine * cosine, cosine * cosine - sine * sine};
}

Quat rotation_about(const Vec3& axis, float angle);

/// The smallest rotation from one direction to another, of any lengths; the identity if either is zero.
/// Opposite directions turn about `half_turn_axis`, made square to them.
Quat arc(const Vec3& from, const Vec3& to, const Vec3& half_turn_axis = kUnitZ);

/// The angle, in (-pi, pi], that turns `from` towards `to` as seen along the axis.
float angle_about(const Vec3& axis, const Vec3& from, const Vec3& to);

/// Intrinsic XYZ: Rx * Ry * Rz.
Quat from_euler(const Vec3& angles);

/// Y is within a quarter turn. At exactly that, where only X + Z or X - Z is known, X is `x_at_pole`.
Vec3 to_euler(const Quat& rotation, float x_at_pole = 0);

/// The other set of XYZ angles that gives the same rotation.
inline Vec3 other_euler(const Vec3& angles) { return {angles.x() + kPi, kPi - angles.y(), angles.z() + kPi}; }

/// `angle`, give or take whole turns, as near `centre` as can be.
inline float wrapped_near(float angle, float centre) {
  return angle - (2 * kPi * std::nearbyint((angle - centre) / (2 * kPi)));
}

/// Axis times angle, the short way round.
Vec3 to_rotation_vector(const Quat& rotation);
Quat from_rotation_vector(const Vec3& vector);

/// From 0 to pi; precise for small angles too.
float angle_between(const Quat& a, const Quat& b);

/// The short way round.
Quat slerp(const Quat& from, const Quat& to, float share);

}  // namespace limber
