#pragma once

#include "math/rotation.h"
#include "rig/joint_dofs.h"

namespace limber {

/// Whether a turn is surely within a joint's limits. It compares cosines, which is several times as quick as finding
/// the turn's coordinates. On a limit, near the pole of the Euler angles, or with a locked axis, it may wrongly say no.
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
    const float cosine_x = 1 - (2 * (squared(x) + squared(y)));
    const float sine_x = 2 * ((w * x) - (y * z));
    cosines = {cosine_x, std::sqrt(squared(cosine_x) + squared(sine_x)), 1 - (2 * (squared(y) + squared(z))), 1};
    sines = {sine_x, 2 * ((x * z) + (w * y)), 2 * ((w * z) - (x * y)), 0};
  } else {  // The whole swing is held against the range of X.
    const float unswung = squared(w) + squared(y);
    cosines = {(2 * unswung) - 1, squared(w) - squared(y), 1, 1};
    sines = {2 * std::sqrt(unswung * (squared(x) + squared(z))), 2 * w * y, 0, 0};
  }
  const Vec4 min = padded(dofs.min);
  const Vec4 max = padded(dofs.max);
  const auto [middle_sines, middle_cosines] = sines_and_cosines((min + max) * 0.5F);
  const Array4f least = sines_and_cosines(((max - min) * 0.5F).cwiseMin(kPi)).second;
  const Array4f lengths = (cosines * cosines + sines * sines).sqrt();
  const Array4f room = cosines * middle_cosines + sines * middle_sines - least * lengths;
  return std::min({room.x(), room.y(), room.z()}) > 1e-6F;
}

}  // namespace limber
