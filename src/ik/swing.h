#pragma once

#include "math/padded.h"

namespace limber {

/// swing_limb(), of no set length, for directions that are more than a right angle apart. `up` is the bend's normal, of
/// unit length and square to `from`.
inline Quat swing_behind(const Vec4& from, const Vec4& to, const Vec4& up) {
  // Stereographic coordinates about the opposite direction, with the bend plane as the real axis. They are taken
  // as a complex number w, and the roll is the argument of (w - s)(w - conj s) for the singular point s.
  const Vec4 side = up.cross3(from);
  const float versine = 1 - from.dot(to);
  const float u = to.dot(side) / versine;
  const float v = to.dot(up) / versine;
  constexpr float kSingularU = 0.43F;
  constexpr float kSingularV = 0.34F;
  constexpr float kFadeFrom = 0.62F;
  float cosine = squared(u - kSingularU) - squared(v) + squared(kSingularV);
  float sine = 2 * (u - kSingularU) * v;
  float length = std::sqrt(squared(cosine) + squared(sine));
  // Towards |w| = 1 it fades into the roll of the shortest arc, which is the argument of w squared.
  if (const float radius_squared = squared(u) + squared(v); radius_squared > squared(kFadeFrom)) {
    const float fade = (std::sqrt(radius_squared) - kFadeFrom) * (1 / (1 - kFadeFrom));
    const float share = fade * fade * (3 - (2 * fade));
    const float smooth = (1 - share) * radius_squared;
    const float shortest = share * length;
    cosine = (cosine * smooth) + ((squared(u) - squared(v)) * shortest);
    sine = (sine * smooth) + (2 * u * v * shortest);
    length = std::sqrt(squared(cosine) + squared(sine));
  }
  // A half turn about `up`, rolled, is a half turn about an axis that is half the roll away from it.
  Vec4 axis = cosine >= 0 ? Vec4(up * (length + cosine) - side * sine) : Vec4(up * sine - side * (length - cosine));
  if (!(length > 1e-12F)) axis = up;
  return quaternion_of(to.cross3(from), versine) * Quat(axis);
}

}  // namespace limber
