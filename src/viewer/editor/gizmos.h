#pragma once

#include "viewer/editor/editor.h"

// What floats in the viewport to be dragged. The same lists are drawn and picked from.
namespace limber::viewer {

enum class MarkerKind : std::uint8_t { Target, Pole, CurvePoint, Gaze };

struct Marker {
  Vec3 position_world;
  MarkerKind kind;
  /// A handle's id, or -1 for the chain tool and the gaze.
  int handle;
  /// Which of a curve's points.
  int index = 0;

  bool is_same(const Marker& other) const {
    return kind == other.kind && handle == other.handle && index == other.index;
  }
};

std::vector<Marker> list_markers(const Editor& editor);

/// A circle to turn a joint, or a handle's orientation, about one axis.
struct Ring : DragRing {
  /// A handle's id, or -1 for the picked prop or joint or, with the Place tool, the active figure.
  int handle;

  bool is_whole = false;

  /// Unless it is whole, the far half of a tilted ring is neither drawn nor picked.
  bool shows(float angle, const View& view) const;
};

inline constexpr int kRingSegments = 64;

/// What the active figure turns about: on the floor under its hips.
Vec3 figure_pivot(const Editor& editor);
std::vector<Ring> list_rings(const Editor& editor, const View& view);

/// The edge of the region that a joint's bone may sweep, for one coordinate or for a whole cone.
struct LimitOutline {
  std::vector<Vec3> points_world;
  /// 0, 1 or 2; -1 for a cone.
  int axis;
};

std::vector<LimitOutline> outline_limits(const Editor& editor, int joint, float radius_world);

}  // namespace limber::viewer
