#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

#include "base/count.h"

namespace limber {

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
using Vec3d = Eigen::Vector3d;
using Vec4 = Eigen::Vector4f;
using Quat = Eigen::Quaternionf;
using Mat3 = Eigen::Matrix3f;
using Mat4 = Eigen::Matrix4f;
using Box3 = Eigen::AlignedBox3f;

// Eigen's operators return an expression, and each shape of expression gets code of its own. For vectors this short it
// is smaller to work out every step, and as quick. These take only plain vectors, and Eigen's take the rest.
template <class V>
concept ShortVector = std::same_as<V, Vec2> || std::same_as<V, Vec3> || std::same_as<V, Vec3d>;

template <ShortVector V>
V operator+(const V& a, const V& b) {
  return a.operator+(b);
}
template <ShortVector V>
V operator-(const V& a, const V& b) {
  return a.operator-(b);
}
template <ShortVector V>
V operator-(const V& v) {
  return v.operator-();
}
template <ShortVector V>
V operator*(const V& v, std::same_as<typename V::Scalar> auto factor) {
  return v.operator*(factor);
}
template <ShortVector V>
V operator*(const V& v, std::same_as<int> auto factor) {
  return v * static_cast<V::Scalar>(factor);
}
template <ShortVector V>
V operator/(const V& v, std::same_as<typename V::Scalar> auto divisor) {
  return v.operator/(divisor);
}
template <ShortVector V>
V operator/(const V& v, std::same_as<int> auto divisor) {
  return v / static_cast<V::Scalar>(divisor);
}
Vec3 operator*(const std::same_as<Mat3> auto& matrix, const std::same_as<Vec3> auto& v) { return matrix.operator*(v); }

// For the same reason, these stand for Vec3::Zero(), Vec3::UnitX() and so on, which are expressions too.
inline constexpr Vec3 kZeroVector{{0.0F}, {0.0F}, {0.0F}};
inline constexpr Vec3 kUnitX{{1.0F}, {0.0F}, {0.0F}};
inline constexpr Vec3 kUnitY{{0.0F}, {1.0F}, {0.0F}};
inline constexpr Vec3 kUnitZ{{0.0F}, {0.0F}, {1.0F}};

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

constexpr float radians(float angle_degrees) { return angle_degrees * (kPi / 180); }
constexpr float degrees(float angle_radians) { return angle_radians * (180 / kPi); }
constexpr float squared(float value) { return value * value; }

/// Padded with w = 0, so that arithmetic takes one SIMD instruction.
inline Vec4 padded(const Vec3& v) { return {v.x(), v.y(), v.z(), 0}; }

/// Beyond this, the spacing of floats is a good part of a solver's tolerance on a figure that is measured in metres.
inline bool is_far_from_origin(const Vec3& point) { return point.cwiseAbs().maxCoeff() > 32; }

/// What rounding a point to floats loses, where that matters.
inline Vec3 rounding_remainder(const Vec3d& point) {
  const Vec3 rounded = point.cast<float>();
  return is_far_from_origin(rounded) ? Vec3((point - rounded.cast<double>()).cast<float>()) : kZeroVector;
}

inline Vec3 direction_or(const Vec3& v, const Vec3& fallback) {
  const float length_squared = v.squaredNorm();
  return length_squared > 1e-30F ? Vec3(v * (1 / std::sqrt(length_squared))) : fallback;
}

/// The part of `v` at right angles to a unit axis.
inline Vec3 across(const Vec3& v, const Vec3& axis) { return v - axis * axis.dot(v); }

/// A unit vector at right angles to a unit direction: as near Z as can be, so that 3D agrees with 2D.
inline Vec3 any_across(const Vec3& direction) {
  return across(std::abs(direction.z()) < 0.9F ? kUnitZ : kUnitX, direction).normalized();
}

/// Where on the segment a point is nearest: 0 at `from`, 1 at `to`.
template <class Vector>
float nearest_on_segment(const Vector& point, const Vector& from, const Vector& to) {
  const Vector span = to - from;
  const float length_squared = span.squaredNorm();
  return length_squared > 0 ? std::clamp((point - from).dot(span) / length_squared, 0.0F, 1.0F) : 0;
}

template <class Vector>
float distance_to_segment(const Vector& point, const Vector& from, const Vector& to) {
  return (from + (to - from) * nearest_on_segment(point, from, to) - point).norm();
}

}  // namespace limber
