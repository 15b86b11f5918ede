#include "viewer/editor/picture.h"

#include "camera/prop_extent.h"

namespace limber::viewer {

Eigen::AlignedBox2f fit_frame(const PictureOptions& options, const Eigen::AlignedBox2f& room) {
  const Vec2 pixels(static_cast<float>(options.width), static_cast<float>(options.height));
  const Vec2 shape = pixels / pixels.minCoeff();
  const Vec2 most = room.sizes().cwiseMax(1);
  // The shorter side sets the scale of the view, so it is exact, and the longer one is rounded.
  const float shorter = std::max(std::floor(most.cwiseQuotient(shape).minCoeff()), 1.0F);
  const Vec2 sizes = (shape * shorter).cwiseMin(most).array().round();
  const Vec2 corner = (room.center() - sizes / 2).array().round();
  return {corner, corner + sizes};
}

Vec2 depth_range_of(const Scene& scene, const RigGuide& guide, const View& view, bool has_props) {
  std::vector<Vec3> points_world = outline_points(scene, guide);
  if (has_props) append_prop_vertices(scene, points_world);
  Vec2 range(kInfinity, -kInfinity);
  for (const Vec3& point : points_world) {
    const float depth = (view.eye() - point).dot(view.back());
    range = {std::min(range.x(), depth), std::max(range.y(), depth)};
  }
  return range;
}

}  // namespace limber::viewer
