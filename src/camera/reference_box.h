#pragma once

#include "camera/view.h"

namespace limber {

/// The unit of a reference image's offset. The figures' size on screen is in proportion to it too.
inline float shorter_side_pixels(const Viewport& viewport) {
  return viewport.whole().sizes().minCoeff() * viewport.scale;
}

/// The part of the view that a reference image just fits in, in pixels.
inline Eigen::AlignedBox2f reference_box(const Reference& reference, const Viewport& viewport) {
  const float side = shorter_side_pixels(viewport);
  const Vec2 sizes = viewport.whole().sizes();
  const float aspect = reference.view_aspect.value_or(sizes.x() / sizes.y());
  const Vec2 half = Vec2(aspect, 1 / aspect).cwiseMax(1) * (side * reference.scale / 2);
  const Vec2 middle = viewport.free_area.center() + Vec2(reference.offset.x(), -reference.offset.y()) * side;
  return {middle - half, middle + half};
}

}  // namespace limber
