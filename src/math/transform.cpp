#include "math/transform.h"

#include "math/rotation.h"

namespace limber {
namespace {

constexpr float kSameScale = 2e-5F;  // relative; exporters write 0.99999 for 1

}  // namespace

Mat4 to_matrix(const Transform& transform) { return compose(Mat4::Identity(), transform); }

Mat3 inverse_or_zero(const Mat3& linear) {
  const float size = linear.cwiseAbs().maxCoeff();
  if (!(size > 1e-20F)) return Mat3::Zero();
  const Mat3 unit = linear * (1 / size);
  if (!(std::abs(unit.determinant()) > 1e-9F)) return Mat3::Zero();
  return unit.inverse() * (1 / size);
}

Mat4 affine_inverse_or_zero(const Mat4& matrix) {
  const Mat3 inverse = inverse_or_zero(linear_of(matrix));
  Mat4 out = Mat4::Identity();
  out.topLeftCorner<3, 3>() = inverse;
  out.col(3).head<3>() = -(inverse * origin_of(matrix));
  return out;
}

bool keeps_angles(const Mat3& linear) {
  const Mat3 products = linear.transpose() * linear;
  const float size = products(0, 0);
  return size > 0 && (products - Mat3::Identity() * size).cwiseAbs().maxCoeff() <= 2 * kSameScale * size;
}

bool keeps_angles(const Vec3& scale) {
  const Vec3 size = scale.cwiseAbs();
  return size.x() > 0 && std::abs(size.y() - size.x()) + std::abs(size.z() - size.x()) <= kSameScale * size.x();
}

Quat orientation_of(const Mat3& linear) {
  const Vec3 first = direction_or(linear.col(0), kUnitX);
  const Vec3 second = direction_or(linear.col(1), kUnitY);
  const bool mirrors = first.cross(second).dot(linear.col(2)) < 0;
  const Vec3 x = mirrors ? Vec3(-first) : first;
  const Vec3 normal = x.cross(second);
  const Vec3 z = normal.squaredNorm() > 1e-12F ? normal.normalized() : any_across(x);
  Mat3 axes;
  axes.col(0) = x;
  axes.col(1) = z.cross(x);
  axes.col(2) = z;
  return Quat(axes).normalized();
}

Transform decompose(const Mat4& matrix) {
  const Mat3 linear = linear_of(matrix);
  const Quat rotation = orientation_of(linear);
  const Mat3 unrotated = rotation.toRotationMatrix().transpose() * linear;
  return {.rotation = rotation, .translation = origin_of(matrix), .scale = unrotated.diagonal()};
}

Transform blend(const Transform& from, const Transform& to, float share) {
  return {.rotation = slerp(from.rotation, to.rotation, share),
          .translation = from.translation + (to.translation - from.translation) * share,
          .scale = from.scale + (to.scale - from.scale) * share};
}

}  // namespace limber
