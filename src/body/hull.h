#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/types.h"

namespace limber {

/// A convex shape around some points: the space behind 64 planes, each of which touches them.
class Hull {
 public:
  /// There must be at least one point.
  explicit Hull(std::span<const Vec3> points);

  struct Nearness {
    /// Outwards. It turns smoothly over edges, so that what slides on the hull does not rattle.
    Vec3 normal;
    /// From the nearest plane, and negative inside. Beyond an edge it is less than the true distance.
    float distance;
  };
  /// `rounding` is the length over which the normal turns at an edge.
  Nearness nearness_of(const Vec3& point, float rounding) const;
  /// How far a ray goes before it is inside; infinite if it never is. The direction is of unit length.
  float distance_along(const Vec3& origin, const Vec3& direction) const;

  /// The points that the planes touch, each once.
  std::vector<Vec3> corners;
  /// A sphere around it.
  Vec3 centre;
  float radius = 0;

 private:
  static constexpr int kPlanes = 64;
  /// The normals' x, y and z, and the planes' distances from the origin.
  std::array<std::array<float, kPlanes>, 4> planes_{};
};

}  // namespace limber
