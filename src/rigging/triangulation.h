#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace limber::rigging {

/// From 0 to 2^15 on each axis, so that every test on such points is exact in 64 bits.
struct GridPoint {
  int x = 0;
  int y = 0;

  bool operator==(const GridPoint&) const = default;
};

/// Twice the triangle's area: positive if it turns left, from +X towards +Y.
inline std::int64_t turn_of(GridPoint a, GridPoint b, GridPoint c) {
  return (std::int64_t{b.x - a.x} * (c.y - a.y)) - (std::int64_t{b.y - a.y} * (c.x - a.x));
}

/// The constrained Delaunay triangulation of what lies on the left of some closed loops, by edge flips: Sloan, "A fast
/// algorithm for generating constrained Delaunay triangulations", 1993. The first points are the loops', and `next`
/// has the one after each. The others lie inside. No two points may be the same, and no edge may touch another point or
/// cross another edge. Each triangle turns left.
std::vector<std::uint32_t> triangulate(std::span<const GridPoint> points, std::span<const int> next);

}  // namespace limber::rigging
