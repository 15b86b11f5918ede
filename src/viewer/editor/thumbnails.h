#pragma once

#include "viewer/editor/editor.h"

// The pictures of the presets lie in one square sheet: the body's poses, then the hand's shapes.
namespace limber::viewer {

inline constexpr int kThumbnailsPerRow = 5;
/// A side, in CSS pixels.
inline constexpr float kThumbnailPixels = 96;

int thumbnail_count();
/// Poses a mannequin for one of them, and gives the view to draw it from.
View stage_thumbnail(Editor& mannequin, int index);

}  // namespace limber::viewer
