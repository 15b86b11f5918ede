#pragma once

#include "body/hull.h"
#include "scene/prop.h"

namespace limber {

/// A hull, somewhere in the world.
struct PlacedHull {
  /// Outwards from the hull, in the world.
  Hull::Nearness nearness_of(const Vec3& point_world, float rounding) const;

  /// Whether the sphere around it comes within `reach` of a point. It is asked of every hull in a crowd, many times a
  /// step.
  bool is_near(const Vec3& point_world, float reach) const {
    const Vec3& centre = centre_world;
    return squared(centre.x() - point_world.x()) + squared(centre.y() - point_world.y()) +
               squared(centre.z() - point_world.z()) <=
           squared(hull->radius + reach);
  }

  /// From the world to the hull's space, which keeps lengths.
  Mat4 to_hull;
  Vec3 centre_world;
  const Hull* hull;
};

/// What a figure stands, sits and leans on, and stays out of: the floor, and props that stay where they are meanwhile.
class Scenery {
 public:
  Scenery(const Vec3& up, float height) : up_world(up), floor_height(height) {}

  void add(const Prop& prop, const Transform& placed_world);

  /// With only the parts that come within `reach` of a point.
  Scenery around(const Vec3& point_world, float reach) const;

  /// How far a point is above the floor, or above the top of a prop that is under it.
  float height_above_ground(const Vec3& point_world) const;
  /// The same for props alone: infinite if there is none under it, and zero inside one.
  float height_above_props(const Vec3& point_world) const;

  struct Part : PlacedHull {
    /// Its prop's id.
    int prop;
  };

  Vec3 up_world;
  float floor_height;
  std::vector<Part> parts;

 private:
  std::vector<std::shared_ptr<const std::vector<Hull>>> hulls_;
};

}  // namespace limber
