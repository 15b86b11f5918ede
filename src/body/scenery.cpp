#include "body/scenery.h"

#include "body/convex_parts.h"

namespace limber {
namespace {

struct KeptHulls {
  std::weak_ptr<const Model> model;
  std::vector<std::vector<Vec3>> parts;
  /// The hulls are of the parts at the last scale that was asked for.
  Vec3 scale = kZeroVector;
  std::shared_ptr<std::vector<Hull>> hulls;
};

/// A model is taken apart once, and the parts are kept for as long as it is.
std::shared_ptr<const std::vector<Hull>> scaled_hulls(const std::shared_ptr<const Model>& model, const Vec3& scale) {
  thread_local std::vector<KeptHulls> kept;
  auto found = std::ranges::find_if(kept, [&](const KeptHulls& entry) { return entry.model.lock() == model; });
  if (found == kept.end()) {
    std::erase_if(kept, [](const KeptHulls& entry) { return entry.model.expired(); });
    kept.push_back({model, convex_parts(*model)});
    found = kept.end() - 1;
  }
  if (found->hulls && found->scale == scale) return found->hulls;
  found->scale = scale;
  found->hulls = std::make_shared<std::vector<Hull>>();
  for (std::vector<Vec3> corners : found->parts) {
    for (Vec3& corner : corners) corner = corner.cwiseProduct(scale);
    found->hulls->emplace_back(corners);
  }
  return found->hulls;
}

}  // namespace

Hull::Nearness PlacedHull::nearness_of(const Vec3& point_world, float rounding) const {
  const auto [normal, distance] = hull->nearness_of(transform_point(to_hull, point_world), rounding);
  return {direction_or(linear_of(to_hull).transpose() * normal, kUnitY), distance};
}

void Scenery::add(const Prop& prop, const Transform& placed_world) {
  if (!prop.model) return;
  const Mat4 to_world = to_matrix({.rotation = placed_world.rotation, .translation = placed_world.translation});
  const Mat4 to_hull = affine_inverse_or_zero(to_world);
  for (const Hull& hull : *hulls_.emplace_back(scaled_hulls(prop.model, placed_world.scale)))
    parts.push_back({{to_hull, transform_point(to_world, hull.centre), &hull}, prop.id});
}

Scenery Scenery::around(const Vec3& point_world, float reach) const {
  Scenery nearby(up_world, floor_height);
  for (const Part& part : parts) {
    if (part.is_near(point_world, reach)) nearby.parts.push_back(part);
  }
  if (!nearby.parts.empty()) nearby.hulls_ = hulls_;
  return nearby;
}

float Scenery::height_above_props(const Vec3& point_world) const {
  float height = kInfinity;
  for (const Part& part : parts) {
    if (across(point_world - part.centre_world, up_world).squaredNorm() > squared(part.hull->radius)) continue;
    height = std::min(height, part.hull->distance_along(transform_point(part.to_hull, point_world),
                                                        linear_of(part.to_hull) * -up_world));
  }
  return height;
}

float Scenery::height_above_ground(const Vec3& point_world) const {
  return std::min(up_world.dot(point_world) - floor_height, height_above_props(point_world));
}

}  // namespace limber
