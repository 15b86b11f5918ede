#pragma once

#include <optional>

#include "rigging/mask.h"
#include "rigging/triangulation.h"

namespace limber::rigging {

/// Closed loops around a mask's shapes and holes, in half pixels. No two touch, and the shape is on the left of each
/// edge.
struct Outline {
  std::vector<GridPoint> points;
  /// For each point, the next on its loop.
  std::vector<int> next;
};

/// Exactly along the pixels' sides, in edges of at most `spacing` pixels. Pixels that touch at a corner are joined, and
/// pinholes are filled. Nothing if that takes more than `most_points`.
std::optional<Outline> trace_outline(const Mask& mask, int spacing, int most_points);

/// Takes points out of a traced outline by filling its shallow dents, so that it still covers every pixel. It leaves at
/// least a third of any gap open.
Outline simplified(const Outline& traced, const Mask& mask, int spacing);

}  // namespace limber::rigging
