#pragma once

#include <span>

#include "math/transform.h"
#include "mesh/model.h"

namespace limber {

/// A joint's hold on a prop.
struct Grip {
  /// The prop's place and turn from the joint's origin and orientation, in world units. Its scale is unused.
  Transform prop_local;
  int joint = 0;

  bool operator==(const Grip&) const = default;
};

/// A thing with no joints, which figures sit on, lean on and hold.
struct Prop {
  /// Where it is while nothing holds it. Its scale counts when it is held, too.
  Transform placed_world;
  /// A built-in prop's name, or that of its file.
  std::string name;
  /// Its bones have no joints, and lead from each mesh's space to the prop's.
  std::shared_ptr<const Model> model;
  /// The first carries the prop, and the others follow it.
  std::vector<Grip> grips;
  int id = 0;
  bool is_built_in = false;

  bool operator==(const Prop&) const = default;
};

/// Where a prop is shown, given the joints' world matrices.
inline Transform transform_world(const Prop& prop, std::span<const Mat4> joints_world) {
  if (prop.grips.empty()) return prop.placed_world;
  const auto& [local, joint] = prop.grips[0];
  const Quat turn_world = orientation_of(linear_of(joints_world[joint]));
  return {.rotation = turn_world * local.rotation,
          .translation = origin_of(joints_world[joint]) + turn_world * local.translation,
          .scale = prop.placed_world.scale};
}

}  // namespace limber
