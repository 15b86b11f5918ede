#include "math/rotation.h"

namespace limber {

Quat rotation_about(const Vec3& axis, float angle) {
  const auto [sines, cosines] = sines_and_cosines(Vec4::Constant(angle / 2));
  const Vec3 v = axis * sines.x();
  return {cosines.x(), v.x(), v.y(), v.z()};
}

Quat arc(const Vec3& from, const Vec3& to, const Vec3& half_turn_axis) {
  const float lengths = from.norm() * to.norm();
  if (!(lengths > 1e-30F)) return Quat::Identity();
  const float scale = 1 / lengths;
  const float cosine = from.dot(to) * scale;
  if (cosine > -0.99F) {
    const Vec3 sine = from.cross(to) * scale;
    const float inverse_norm = 1 / std::sqrt(2 + (2 * cosine));
    return Quat(Vec4(Vec4(sine.x(), sine.y(), sine.z(), 1 + cosine) * inverse_norm));
  }
  // 1 + cosine has lost its digits here, but the sum of the directions has not.
  const Vec3 start = from.normalized();
  const Vec3 sum = start + to.normalized();
  const Vec3 sine = start.cross(sum);
  if (sine.squaredNorm() > 1e-10F) return Quat(sum.squaredNorm() / 2, sine.x(), sine.y(), sine.z()).normalized();
  const Vec3 hint = across(half_turn_axis, start);
  const Vec3 axis = hint.squaredNorm() > 1e-4F ? hint.normalized() : any_across(start);
  return {0, axis.x(), axis.y(), axis.z()};
}

float angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
  const Vec3 start = across(from, axis);
  return std::atan2(axis.dot(start.cross(to)), start.dot(across(to, axis)));
}

Quat from_euler(const Vec3& angles) {
  const auto [s, c] = sines_and_cosines(padded(angles) / 2);
  const Quat xy(c.x() * c.y(), s.x() * c.y(), c.x() * s.y(), s.x() * s.y());
  return {(xy.w() * c.z()) - (xy.z() * s.z()), (xy.x() * c.z()) + (xy.y() * s.z()), (xy.y() * c.z()) - (xy.x() * s.z()),
          (xy.z() * c.z()) + (xy.w() * s.z())};
}

Vec3 to_euler(const Quat& rotation, float x_at_pole) {
  // These two pairs are (cos, sin) of (x + z) / 2 and of (x - z) / 2, scaled by sin and cos of y / 2 + pi / 4.
  const Vec2 sum(rotation.w() + rotation.y(), rotation.x() + rotation.z());
  const Vec2 difference(rotation.w() - rotation.y(), rotation.x() - rotation.z());
  float half_sum = std::atan2(sum.y(), sum.x());
  float half_difference = std::atan2(difference.y(), difference.x());
  if (difference.norm() < 1e-5F) half_difference = x_at_pole - half_sum;
  if (sum.norm() < 1e-5F) half_sum = x_at_pole - half_difference;
  const float sine_y = 2 * ((rotation.w() * rotation.y()) + (rotation.x() * rotation.z()));
  return {wrapped_near(half_sum + half_difference, 0), std::atan2(sine_y, sum.norm() * difference.norm()),
          wrapped_near(half_sum - half_difference, 0)};
}

Vec3 to_rotation_vector(const Quat& rotation) {
  const float sine = rotation.vec().norm();
  if (sine < 1e-12F) return kZeroVector;
  const float angle = 2 * std::atan2(sine, std::abs(rotation.w()));
  return rotation.vec() * (std::copysign(angle, rotation.w()) / sine);
}

Quat from_rotation_vector(const Vec3& vector) {
  const float angle = vector.norm();
  return angle < 1e-12F ? Quat::Identity() : rotation_about(vector / angle, angle);
}

float angle_between(const Quat& a, const Quat& b) {
  const Quat change = a.conjugate() * b;
  return 2 * std::atan2(change.vec().norm(), std::abs(change.w()));
}

Quat slerp(const Quat& from, const Quat& to, float share) {
  if (share == 1) return from.dot(to) < 0 ? Quat(Vec4(-to.coeffs())) : to;
  return (from * from_rotation_vector(to_rotation_vector(from.conjugate() * to) * share)).normalized();
}

}  // namespace limber
