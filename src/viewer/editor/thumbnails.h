#pragma once

#include "posing/presets.h"
#include "viewer/editor/editor.h"

namespace limber::viewer {

/// A side, in CSS pixels.
inline constexpr float kThumbnailPixels = 96;

/// What a small picture of the mannequin shows.
struct Thumbnail {
  HumanoidPose pose;
  /// Only its left hand is in the picture.
  bool is_of_hand = false;
};

Thumbnail thumbnail_of(const HandShape& shape);
/// Poses a mannequin for it, and gives the view to draw it from.
View stage_thumbnail(Editor& mannequin, const Thumbnail& thumbnail);

}  // namespace limber::viewer
