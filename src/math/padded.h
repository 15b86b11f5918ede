#pragma once

#include "math/types.h"

// Vectors that are padded with w = 0, so that arithmetic takes one SIMD instruction. For the innermost loops.
namespace limber {

inline Vec4 rotated(const Quat& rotation, const Vec4& v) {
  const Vec4 turn = rotation.coeffs().cross3(v + v);
  return v + turn * rotation.w() + rotation.coeffs().cross3(turn);
}

/// Not of unit length, unless its parts make it so.
inline Quat quaternion_of(const Vec4& vector, float w) {
  Quat rotation(vector);
  rotation.w() = w;
  return rotation;
}

/// Of anything but zero.
inline Vec4 unit(const Vec4& v) { return v * (1 / std::sqrt(v.squaredNorm())); }

}  // namespace limber
