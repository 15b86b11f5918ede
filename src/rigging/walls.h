#pragma once

#include "rigging/surface.h"

namespace limber::rigging {

/// What parts a surface's inside from its outside: its triangles or, if it is flat, the edges of its outline. They are
/// kept in a bounding volume hierarchy, for casting rays.
class Walls {
 public:
  /// The surface must outlive this.
  explicit Walls(const Surface& surface);

  /// How many walls a ray crosses on its way to a target, and after it. Counting stops at two on the way.
  struct Crossings {
    int before = 0;
    int beyond = 0;
  };

  /// From one of the surface's points. Only the walls of that point's own part count, so that clothes see through a
  /// body.
  Crossings from_point(int point, const Vec3& target) const;
  /// Against all the walls.
  Crossings between(const Vec3& origin, const Vec3& target) const;

 private:
  struct Ray;

  void fit_box(int node, int first, int end);
  void cast(Ray& ray, int node, int first, int end) const;
  void cross(Ray& ray, const std::array<int, 3>& wall) const;

  const Surface& surface_;
  /// By part, and then along a Morton curve. An edge repeats its second point.
  std::vector<std::array<int, 3>> walls_;
  /// Node n has the children 2n and 2n + 1, which halve its run of walls. Each has its least corner, then its greatest.
  std::vector<Vec4> boxes_;
};

}  // namespace limber::rigging
