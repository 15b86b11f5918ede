#include "body/hull.h"

namespace limber {

Hull::Hull(std::span<const Vec3> points) {
  Box3 bounds;
  for (const Vec3& point : points) bounds.extend(point);
  centre = bounds.center();
  // The normals are those of an ellipsoid in the same box, so that a long shape gets its share along its sides.
  const Vec3 squash = bounds.sizes().cwiseMax(0.3F * bounds.sizes().maxCoeff() + 1e-20F).cwiseInverse();
  constexpr int kSpiral = kPlanes - 6;
  constexpr float kGoldenAngle = 2.39996323F;
  for (int p = 0; p < kPlanes; ++p) {
    const float height = ((2 * static_cast<float>(p) + 1) / kSpiral) - 1;
    const float ring = std::sqrt(std::max(1 - squared(height), 0.0F));
    const float angle = kGoldenAngle * static_cast<float>(p);
    // The last six are the box's own faces.
    const Vec3 normal =
        p >= kSpiral
            ? Vec3(Vec3::Unit(p % 3) * (p % 2 == 0 ? 1 : -1))
            : Vec3(ring * std::cos(angle), height, ring * std::sin(angle)).cwiseProduct(squash).stableNormalized();
    for (int k = 0; k < 3; ++k) planes_[k][p] = normal[k];
    planes_[3][p] = -kInfinity;
  }
  std::array<Vec3, kPlanes> touched;
  touched.fill(points[0]);
  for (const Vec3& point : points) {
    radius = std::max(radius, (point - centre).norm());
    for (int p = 0; p < kPlanes; ++p) {
      const float along = (planes_[0][p] * point.x()) + (planes_[1][p] * point.y()) + (planes_[2][p] * point.z());
      if (along <= planes_[3][p]) continue;
      planes_[3][p] = along;
      touched[p] = point;
    }
  }
  for (const Vec3& point : touched) {
    if (std::ranges::find(corners, point) == corners.end()) corners.push_back(point);
  }
}

Hull::Nearness Hull::nearness_of(const Vec3& point, float rounding) const {
  using Row = Eigen::Map<const Eigen::Array4f>;
  std::array<Eigen::Array4f, kPlanes / 4> beyond;
  Eigen::Array4f farthest = Eigen::Array4f::Constant(-kInfinity);
  for (size_t p = 0; p < kPlanes; p += 4) {
    beyond[p / 4] = Row(&planes_[0][p]) * point.x() + Row(&planes_[1][p]) * point.y() +
                    Row(&planes_[2][p]) * point.z() - Row(&planes_[3][p]);
    farthest = farthest.max(beyond[p / 4]);
  }
  Nearness nearness{kZeroVector, farthest.maxCoeff()};
  for (size_t p = 0; p < kPlanes; p += 4) {
    const Eigen::Array4f shares = (((beyond[p / 4] - nearness.distance) / rounding) + 1).max(0).square();
    for (int k = 0; k < 3; ++k) nearness.normal[k] += (shares * Row(&planes_[k][p])).sum();
  }
  nearness.normal = direction_or(nearness.normal, kUnitZ);
  return nearness;
}

float Hull::distance_along(const Vec3& origin, const Vec3& direction) const {
  float enters = 0;
  float leaves = kInfinity;
  for (int p = 0; p < kPlanes; ++p) {
    const Vec3 normal(planes_[0][p], planes_[1][p], planes_[2][p]);
    const float beyond = normal.dot(origin) - planes_[3][p];
    const float approach = -normal.dot(direction);
    if (approach > 0) {
      enters = std::max(enters, beyond / approach);
    } else if (beyond > 0) {
      return kInfinity;
    } else if (approach < 0) {
      leaves = std::min(leaves, beyond / approach);
    }
  }
  // A flat hull is left as it is entered, but for rounding.
  return enters <= leaves + (1e-4F * radius) ? enters : kInfinity;
}

}  // namespace limber
