#pragma once

#include <variant>

#include "posing/six_handles.h"
#include "viewer/editor/gizmos.h"

namespace limber::viewer {

/// The radius of the Body tool's handles.
inline constexpr float kBodyHandlePixels = 11;

/// A place on the rig.
struct Grip {
  int joint;
  /// Zero is the joint itself; anything else is on its bone.
  Vec3 point_local = kZeroVector;

  Vec3 position(const Scene& scene) const { return transform_point(scene.world_matrices()[joint], point_local); }
  bool is_head() const { return point_local == kZeroVector; }
};

struct RingGrip {
  Ring ring;
  float angle;
};

/// A prop itself, or one of its handles. Stretch scales one of its axes, and Scale all three.
enum class PropPart : std::uint8_t { Body, Arrow, Stretch, Scale };

struct PropPick {
  Vec3 point_world = kZeroVector;
  /// Where a handle's stalk starts.
  Vec3 from_world = kZeroVector;
  int prop = -1;
  PropPart part = PropPart::Body;
  int axis = 0;
};

using Pick = std::variant<std::monostate, Grip, Marker, RingGrip, PropPick>;

/// What a press at this pixel would take hold of. `reach_pixels` is how near counts: more for a finger.
Pick pick_at(const Editor& editor, const Vec2& pixel, float reach_pixels);

/// From 0, for a joint lost in a crowd at this zoom (a finger, seen from afar), to 1. One for each joint.
std::vector<float> joint_prominence(const Editor& editor, const View& view);

}  // namespace limber::viewer
