#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "math/types.h"

namespace limber::rigging {

/// A mesh as it is given, cleaned for working out weights: welded, with no triangle twice, and one unit across.
struct Surface {
  /// The indices must be in range, and there must be fewer than 2^21 vertices. Throws if they are all at one point.
  Surface(std::span<const Vec3> positions_world, std::span<const std::uint32_t> indices);

  /// In the space of `points`. If the surface is flat, it is dropped into its plane.
  Vec3 place_of(const Vec3& point_world) const;

  struct Edge {
    /// The lower comes first. Edges are in order of their ends.
    std::array<int, 2> ends{};
    /// The cotangent Laplacian's, but always positive, so that weights stay between 0 and 1.
    float conductance = 0;
    int triangle_count = 0;
  };

  std::vector<Vec3> points;
  std::vector<int> point_of_vertex;
  std::vector<std::array<int, 3>> triangles;
  std::vector<Edge> edges;
  /// For each point, a third of the area of its triangles.
  std::vector<float> areas;
  /// For each point, the one that stands for its connected part.
  std::vector<int> parts;
  /// If all its triangles are parallel. They may have lain at different depths.
  std::optional<Vec3> plane_normal;
  Vec3 centre_world;
  float size_world = 0;
};

}  // namespace limber::rigging
