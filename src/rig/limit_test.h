#pragma once

#include "rig/joint_dofs.h"

namespace limber {

/// The error of arctangents(), and so how far past a limit is_clear_of_limits() may let a turn be.
inline constexpr float kArctangentError = 3e-5F;

/// atan2, four at once. The polynomial is 4.4.47 of Abramowitz and Stegun's Handbook of Mathematical Functions.
inline Eigen::Array4f arctangents(const Eigen::Array4f& sines, const Eigen::Array4f& cosines) {
  using Eigen::Array4f;
  const Array4f y = sines + 1e-30F;  // Zero has no sign to divide out.
  const Array4f x = cosines + 1e-30F;
  // The tangent of the angle from the nearest diagonal.
  const Array4f t = (y.abs() - x.abs()) / (y.abs() + x.abs());
  const Array4f t2 = t * t;
  const Array4f from_diagonal =
      t * (0.9998660F + t2 * (-0.3302995F + t2 * (0.1801410F + t2 * (-0.0851330F + t2 * 0.0208351F))));
  return (y / y.abs()) * (kPi / 2 + (x / x.abs()) * (from_diagonal - kPi / 4));
}

/// Whether a turn is within a joint's limits, several times as quickly as by its coordinates. It may wrongly say no
/// where only the other set of Euler angles is legal, or an angle of over a half turn.
inline bool is_clear_of_limits(const JointDofs& dofs, const Quat& turn) {
  using Eigen::Array4f;
  if (dofs.kind == LimitKind::None) return true;
  const float x = turn.x();
  const float y = turn.y();
  const float z = turn.z();
  const float w = turn.w();
  // The cosine and the sine of each coordinate, times a length that is the same for both.
  Array4f cosines;
  Array4f sines;
  if (dofs.kind == LimitKind::Axes) {
    const float cosine_x = 0.5F - (squared(x) + squared(y));
    const float sine_x = (w * x) - (y * z);
    cosines = {cosine_x, std::sqrt(squared(cosine_x) + squared(sine_x)), 0.5F - (squared(y) + squared(z)), 1};
    sines = {sine_x, (x * z) + (w * y), (w * z) - (x * y), 0};
  } else {  // The whole swing is held against the range of X.
    const float unswung = squared(w) + squared(y);
    cosines = {unswung - 0.5F, squared(w) - squared(y), 1, 1};
    sines = {std::sqrt(unswung * (squared(x) + squared(z))), 2 * w * y, 0, 0};
  }
  if (!(cosines.y() > 1e-2F) && dofs.kind == LimitKind::Axes) return false;  // At the pole, X and Z are one.
  const Array4f angles = arctangents(sines, cosines);
  return (angles - padded(dofs.max).array()).max(padded(dofs.min).array() - angles).maxCoeff() <= kArctangentError;
}

}  // namespace limber
