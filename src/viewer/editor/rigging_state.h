#pragma once

#include <optional>

#include "mesh/model.h"

namespace limber::viewer {

/// What the Rig tool edits. Bones and pictures are shown at rest, and weights in the pose.
enum class RiggingMode : std::uint8_t { Bones, Weights, Pictures };

/// A picture as the browser decoded it.
struct DecodedPicture {
  std::string name;
  int width = 0;
  int height = 0;
  /// Not premultiplied, and top row first.
  Bytes rgba;
  /// The same pixels.
  Bytes png;
};

/// A joint or the tip of its bone, at rest.
struct RestPoint {
  int joint = 0;
  bool is_tip = false;
  Vec3 position_world = kZeroVector;
};

/// The Rig tool's settings, and what its drag would do if it ended now. None of it is part of the document.
struct RiggingState {
  RiggingMode mode = RiggingMode::Bones;
  /// A joint's twin on the other side follows it.
  bool is_symmetric = false;
  /// A click away from the joints adds one.
  bool adds_bones = false;
  bool is_erasing = false;
  float brush_pixels = 28;
  float brush_strength = 0.5F;
  /// The picked one.
  int layer = 0;
  /// Of a mouse over the viewport, or a finger that is down.
  std::optional<Vec2> pointer;
  std::vector<RestPoint> dragged_points;
  Vec3 layer_shift_world = kZeroVector;
  /// The picture whose paper is being cut out.
  DecodedPicture paper;
};

}  // namespace limber::viewer
