#pragma once

#include <span>
#include <vector>

#include "math/types.h"

namespace limber::viewer {

/// A shape in XY as a coarse grid of cells, for finding its limbs. Lengths are in the shape's own units.
class Silhouette {
 public:
  /// The cheapest ways through the shape to some cells, by Dijkstra's algorithm.
  struct Routes {
    /// For each cell; infinite where there is no way.
    std::vector<float> costs;
    /// The next cell on the way, or -1 at its end.
    std::vector<int> next;

    std::vector<int> path_from(int cell) const;
  };

  enum class Way : std::uint8_t { Shortest, AlongMiddle };

  /// Three corners for each triangle, of which there is at least one.
  explicit Silhouette(std::span<const Vec3> corners);

  const Eigen::AlignedBox2f& bounds() const { return bounds_; }
  /// Those that are inside the shape.
  std::span<const int> cells() const { return cells_; }
  Vec2 centre_of(int cell) const;
  /// The distance to the outline.
  float depth(int cell) const { return depths_[cell]; }
  Vec2 centroid() const;
  Routes routes_to(std::span<const int> ends, Way way) const;

  /// The cell with the highest score, or -1 if every score is minus infinity.
  template <class Score>
  int best_cell(Score score) const {
    int best = -1;
    float highest = -kInfinity;
    for (const int cell : cells_) {
      const float own = score(cell);
      if (own > highest) best = cell, highest = own;
    }
    return best;
  }

 private:
  static constexpr int kSide = 160;

  int cell_at(const Vec2& point) const;
  /// `prices` are what a unit of length costs in each cell.
  Routes spread(std::span<const int> ends, std::span<const float> prices) const;

  Eigen::AlignedBox2f bounds_;
  float cell_size_;
  std::vector<int> cells_;
  /// Zero outside.
  std::vector<float> depths_;
};

}  // namespace limber::viewer
