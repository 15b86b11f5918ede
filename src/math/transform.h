#pragma once

#include "math/types.h"

namespace limber {

/// Scales, then rotates, then translates.
struct Transform {
  Quat rotation = Quat::Identity();
  Vec3 translation = kZeroVector;
  Vec3 scale = Vec3::Ones();

  Vec3 apply(const Vec3& point) const { return translation + rotation * Vec3(scale.cwiseProduct(point)); }

  bool operator==(const Transform& other) const {
    return rotation.coeffs() == other.rotation.coeffs() && translation == other.translation && scale == other.scale;
  }
};

/// parent * local. This is the inner loop of FK: nine scalars, then whole columns in SIMD.
inline Mat4 compose(const Mat4& parent, const Transform& local) {
  const Mat3 r = local.rotation.toRotationMatrix();
  const Vec4 x = parent.col(0);
  const Vec4 y = parent.col(1);
  const Vec4 z = parent.col(2);
  Mat4 out;
  for (int k = 0; k < 3; ++k) out.col(k) = (x * r(0, k) + y * r(1, k) + z * r(2, k)) * local.scale[k];
  const Vec3& t = local.translation;
  out.col(3) = (x * t.x() + y * t.y()) + (z * t.z() + parent.col(3));
  return out;
}

Mat4 to_matrix(const Transform& transform);

inline Mat3 linear_of(const Mat4& matrix) { return matrix.topLeftCorner<3, 3>(); }
inline Vec3 origin_of(const Mat4& matrix) { return matrix.col(3).head<3>(); }
inline Vec3 transform_point(const Mat4& matrix, const Vec3& point) {
  return (matrix * Vec4(point.x(), point.y(), point.z(), 1)).head<3>();
}

/// Zero for a matrix that flattens space, so that results stay finite.
Mat3 inverse_or_zero(const Mat3& linear);
Mat4 affine_inverse_or_zero(const Mat4& matrix);

/// Whether it keeps angles: a rotation with one scale, mirrored or not.
bool keeps_angles(const Mat3& linear);
bool keeps_angles(const Vec3& scale);

/// The rotation whose X runs along the matrix's X (against it, if the matrix mirrors) and whose XY plane is
/// the matrix's. Without shear, this is the world quaternion that three.js gives.
Quat orientation_of(const Mat3& linear);

/// Shear is lost. A mirror becomes a negative X scale.
Transform decompose(const Mat4& matrix);

Transform blend(const Transform& from, const Transform& to, float share);

}  // namespace limber
