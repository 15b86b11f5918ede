#include "rigging/triangulation.h"

#include <algorithm>
#include <array>

#include "base/count.h"

namespace limber::rigging {
namespace {

/// Whether `d` is strictly inside the circle through a triangle that turns left.
bool is_in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  const auto lift = [&](GridPoint p) {
    return (std::int64_t{p.x - d.x} * (p.x - d.x)) + (std::int64_t{p.y - d.y} * (p.y - d.y));
  };
  return (lift(a) * turn_of(d, b, c)) + (lift(b) * turn_of(d, c, a)) + (lift(c) * turn_of(d, a, b)) > 0;
}

/// Triangle t has the half-edges 3t, 3t + 1 and 3t + 2.
class Triangulator {
 public:
  /// Starts as two triangles, in a box around all the points.
  Triangulator(std::span<const GridPoint> points, std::span<const int> next)
      : points_(points.begin(), points.end()), next_(next), edge_from_(points.size() + 4) {
    GridPoint far;
    for (const GridPoint& point : points) far = {std::max(far.x, point.x + 2), std::max(far.y, point.y + 2)};
    points_.insert(points_.end(), {{-2, -2}, {far.x, -2}, far, {-2, far.y}});
    const int corner = count(points);
    origins_.resize(6);
    twins_.resize(6);
    set_triangle(0, {corner, corner + 1, corner + 2}, {-1, -1, 3});
    set_triangle(3, {corner, corner + 2, corner + 3}, {2, -1, -1});
  }

  /// A point on an edge makes a triangle with no area, which the first flip takes away.
  void insert(int p) {
    const int first = locate(points_[p]);
    const int second = count(origins_);
    const int third = second + 3;
    const std::array corners = {origins_[first], origins_[first + 1], origins_[first + 2]};
    const std::array outer = {twins_[first], twins_[first + 1], twins_[first + 2]};
    origins_.resize(third + 3);
    twins_.resize(third + 3);
    set_triangle(first, {corners[0], corners[1], p}, {outer[0], second + 2, third + 1});
    set_triangle(second, {corners[1], corners[2], p}, {outer[1], third + 2, first + 1});
    set_triangle(third, {corners[2], corners[0], p}, {outer[2], first + 2, second + 1});
    unchecked_ = {first, second, third};
    make_delaunay();
  }

  /// Flips away the edges that cross the one from `a` to `b`.
  void force_edge(int a, int b) {
    if (find_edge(a, b) >= 0) return;
    const auto side_of = [&](int p) { return turn_of(points_[a], points_[b], points_[p]); };
    int edge = edge_from_[a];
    while (side_of(origins_[after(edge)]) >= 0 || side_of(origins_[before(edge)]) <= 0) edge = twins_[before(edge)];
    std::vector<std::array<int, 2>> crossing;
    for (edge = after(edge);;) {
      crossing.push_back({origins_[edge], origins_[after(edge)]});
      const int apex = origins_[before(twins_[edge])];
      if (apex == b) break;
      edge = side_of(apex) > 0 ? after(twins_[edge]) : before(twins_[edge]);
    }
    for (size_t i = 0; i < crossing.size(); ++i) {
      const auto [from, to] = crossing[i];
      edge = find_edge(from, to);
      const int near = origins_[before(edge)];
      const int far = origins_[before(twins_[edge])];
      if (turn_of(points_[near], points_[from], points_[far]) <= 0 ||
          turn_of(points_[far], points_[to], points_[near]) <= 0) {
        crossing.push_back({from, to});
        continue;
      }
      flip(edge);
      if (side_of(near) * side_of(far) < 0) crossing.push_back({near, far});
    }
  }

  /// Once every edge of the loops has been forced.
  std::vector<std::uint32_t> inner_triangles() {
    keeps_loops_ = true;
    for (int edge = 0; edge < count(origins_); ++edge) unchecked_.push_back(edge);
    make_delaunay();
    std::vector<bool> is_inside(origins_.size() / 3);
    std::vector<int> waiting;
    for (int edge = 0; edge < count(origins_); ++edge) {
      if (runs_along_loop(edge)) waiting.push_back(edge / 3);
    }
    std::vector<std::uint32_t> indices;
    while (!waiting.empty()) {
      const int triangle = waiting.back();
      waiting.pop_back();
      if (is_inside[triangle]) continue;
      is_inside[triangle] = true;
      for (int edge = 3 * triangle; edge < 3 * (triangle + 1); ++edge) {
        indices.push_back(origins_[edge]);
        if (!runs_along_loop(edge)) waiting.push_back(twins_[edge] / 3);
      }
    }
    return indices;
  }

 private:
  static int after(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int before(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

  bool runs_along_loop(int edge) const {
    return origins_[edge] < count(next_) && next_[origins_[edge]] == origins_[after(edge)];
  }

  void set_triangle(int first, const std::array<int, 3>& corners, const std::array<int, 3>& twins) {
    for (int k = 0; k < 3; ++k) {
      origins_[first + k] = corners[k];
      edge_from_[corners[k]] = first + k;
      twins_[first + k] = twins[k];
      if (twins[k] >= 0) twins_[twins[k]] = first + k;
    }
  }

  /// -1 if there is none. One of the two must not be a corner of the box.
  int find_edge(int from, int to) const {
    if (from >= count(points_) - 4) return twins_[find_edge(to, from)];
    int edge = edge_from_[from];
    do {
      if (origins_[after(edge)] == to) return edge;
      edge = twins_[before(edge)];
    } while (edge != edge_from_[from]);
    return -1;
  }

  /// The first half-edge of the triangle that holds a point, by walking from the newest.
  int locate(GridPoint point) const {
    int first = count(origins_) - 3;
    for (int k = 0; k < 3;) {
      const int edge = first + k++;
      if (turn_of(points_[origins_[edge]], points_[origins_[after(edge)]], point) >= 0) continue;
      first = twins_[edge] / 3 * 3;
      k = 0;
    }
    return first;
  }

  /// In each of the two triangles, the new edge is the last.
  void flip(int edge) {
    const int twin = twins_[edge];
    const int a = origins_[edge];
    const int b = origins_[twin];
    const int near = origins_[before(edge)];
    const int far = origins_[before(twin)];
    const int one = edge / 3 * 3;
    const int other = twin / 3 * 3;
    const std::array around_a = {twins_[before(edge)], twins_[after(twin)], other + 2};
    const std::array around_b = {twins_[before(twin)], twins_[after(edge)], one + 2};
    set_triangle(one, {near, a, far}, around_a);
    set_triangle(other, {far, b, near}, around_b);
  }

  void make_delaunay() {
    while (!unchecked_.empty()) {
      const int edge = unchecked_.back();
      unchecked_.pop_back();
      const int twin = twins_[edge];
      if (twin < 0 || (keeps_loops_ && (runs_along_loop(edge) || runs_along_loop(twin)))) continue;
      const auto at = [&](int half_edge) { return points_[origins_[half_edge]]; };
      if (!is_in_circle(at(edge), at(twin), at(before(edge)), at(before(twin)))) continue;
      flip(edge);
      for (const int first : {edge / 3 * 3, twin / 3 * 3}) {
        unchecked_.push_back(first);
        unchecked_.push_back(first + 1);
      }
    }
  }

  std::vector<GridPoint> points_;
  std::span<const int> next_;
  /// For each point, a half-edge that leaves it.
  std::vector<int> edge_from_;
  /// These two are for each half-edge. The box's sides have no twins.
  std::vector<int> origins_;
  std::vector<int> twins_;
  std::vector<int> unchecked_;
  bool keeps_loops_ = false;
};

}  // namespace

std::vector<std::uint32_t> triangulate(std::span<const GridPoint> points, std::span<const int> next) {
  Triangulator triangulator(points, next);
  // Coarse to fine, as points that come in their order along a line take many more flips.
  for (int stride = 1 << 20; stride > 0; stride /= 2) {
    for (int p = stride - 1; p < count(points); p += 2 * stride) triangulator.insert(p);
  }
  for (int p = 0; p < count(next); ++p) triangulator.force_edge(p, next[p]);
  return triangulator.inner_triangles();
}

}  // namespace limber::rigging
