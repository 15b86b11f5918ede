#include "viewer/editor/picture.h"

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

}  // namespace limber::viewer
