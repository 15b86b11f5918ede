#include "rigging/picture_mesh.h"

#include "base/error.h"
#include "rigging/outline.h"

namespace limber::rigging {
namespace {

/// Fainter pixels cannot be seen. An eraser or a lossy format leaves them about, where they would join limbs.
constexpr int kLeastAlpha = 8;
constexpr int kMostTracedPoints = 120'000;
constexpr int kMostOutlinePoints = 30'000;

/// The length of an edge, in pixels: for about 2,500 vertices, whatever the picture's size.
int spacing_for(const Mask& mask) {
  const auto extent = static_cast<float>(mask.extent());
  const float spacing = std::clamp(std::sqrt(static_cast<float>(mask.area()) / 2500), extent / 200, extent / 64);
  return std::max(static_cast<int>(std::lround(spacing)), 1);
}

/// Adds a triangular lattice of pixels' centres, where it is well inside the shape.
void add_inner_points(const Mask& mask, int spacing, std::vector<GridPoint>& points) {
  const int margin = spacing / 2;
  const int slant = spacing * 3 / 8;
  const int row_height = ((spacing * 7) + 4) / 8;
  for (int y = 0; y < mask.height(); y += row_height) {
    for (int x = y / row_height % 2 * margin; x < mask.width(); x += spacing) {
      const auto has_both = [&](int dx, int dy) { return mask.has(x + dx, y + dy) && mask.has(x - dx, y - dy); };
      if (mask.has(x, y) && has_both(margin, 0) && has_both(0, margin) && has_both(slant, slant) &&
          has_both(slant, -slant))
        points.push_back({(2 * x) + 1, (2 * y) + 1});
    }
  }
}

std::optional<Outline> outline_of(const Mask& mask, int spacing) {
  const std::optional<Outline> traced = trace_outline(mask, spacing, kMostTracedPoints);
  if (!traced) return std::nullopt;
  Outline outline = simplified(*traced, mask, spacing);
  return count(outline.points) > kMostOutlinePoints ? std::nullopt : std::optional(std::move(outline));
}

}  // namespace

Geometry mesh_of_picture(const Pixels& pixels) {
  Mask mask(pixels, kLeastAlpha);
  if (mask.area() == 0) mask = Mask(pixels, 1);
  if (mask.area() == 0) refuse({"the picture is wholly clear, so there is nothing to bind"});
  // Spray and dithering have no outline to speak of, and are seen more coarsely until they do.
  for (int pixel_size = 1;; pixel_size *= 2, mask = mask.halved()) {
    const int spacing = spacing_for(mask);
    std::optional<Outline> outline = outline_of(mask, spacing);
    if (!outline) continue;
    add_inner_points(mask, spacing, outline->points);
    Geometry geometry{.indices = triangulate(outline->points, outline->next)};
    const auto share = [&](int half_pixels, int size) {
      return std::min(static_cast<float>(half_pixels * pixel_size) / static_cast<float>(2 * size), 1.0F);
    };
    for (const auto [x, y] : outline->points)
      geometry.uvs.emplace_back(share(x, pixels.width), share(y, pixels.height));
    return geometry;
  }
}

}  // namespace limber::rigging
