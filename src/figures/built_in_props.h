#pragma once

#include <optional>

#include "scene/prop.h"

// Props that are made in code: in metres, Y up, facing +Z, and standing on their origin. Links name them, so their
// order, sizes and grips are permanent.
namespace limber {

std::span<const char* const> built_in_props();

/// Throws, listing the names, if there is no such prop. Props of one name share a model, in which each convex part is
/// a connected piece of mesh.
Prop make_prop(std::string_view name);

/// Where hands take a prop. The grip's Y runs through a fist towards the thumb, and its Z the way that the fingers
/// point. A left palm lies on its +X side, and a right one on its -X side.
struct PropGrip {
  /// From the grip's axes to the prop's.
  Quat axes = Quat::Identity();
  /// In the prop's space, between the palms.
  Vec3 point = kZeroVector;
  /// From there to a palm.
  float radius = 0;
  /// How far down the grip's Y each later hand is. With none, two hands face each other.
  float spacing = 0;
  /// Turns a left hand about the grip's Y, and a right one the other way. At -90, either palm lies on the -Z side.
  float roll_degrees = 0;
  /// The least radius that the fingers close to, for what is wider than it is thick.
  float finger_radius = 0;

  Vec3 held_point(int earlier_hands) const {
    return point - axes * Vec3(0, spacing * static_cast<float>(earlier_hands), 0);
  }
};

/// Unscaled. Nothing for a prop that is held by its shape, as a box or a model is.
std::optional<PropGrip> built_in_grip(const Prop& prop);

}  // namespace limber
