#pragma once

#include "camera/prop_extent.h"
#include "camera/view.h"

// Where straight lines meet props.
namespace limber::viewer {

struct Ray {
  Vec3 origin_world;
  /// Of unit length.
  Vec3 direction_world;
  /// Nothing nearer along it counts. A view without perspective also sees what is behind the origin.
  float least_distance = 0;

  Vec3 at(float distance) const { return origin_world + direction_world * distance; }
};

Ray ray_through(const View& view, const Vec2& pixel);

struct RayHit {
  /// On the side that the ray came from.
  Vec3 normal_world;
  float distance;
  int prop;
};

/// The distance at which the ray enters a box that `to_world` places.
std::optional<float> distance_to_box(const Ray& ray, const Box3& box, const Mat4& to_world);

std::optional<RayHit> first_hit(const Scene& scene, const Prop& prop, const Ray& ray);
/// On any prop that `counts`.
std::optional<RayHit> first_hit(const Scene& scene, const Ray& ray, const std::function<bool(const Prop&)>& counts);

}  // namespace limber::viewer
