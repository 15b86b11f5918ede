#pragma once

#include <optional>

#include "math/transform.h"

namespace limber::viewer {

/// The colours that the page has chosen, in sRGB from 0 to 1. The theme gives the others.
struct HostColors {
  std::optional<Vec3> accent;
  std::optional<Vec3> backdrop;
  std::optional<Vec3> panel;
  std::optional<Vec3> text;
};

/// Whether dark text reads better on it than white. The square stands in for sRGB's curve.
inline bool is_pale(const Vec3& srgb) { return srgb.cwiseAbs2().dot(Vec3(0.2126F, 0.7152F, 0.0722F)) > 0.3F; }

}  // namespace limber::viewer
