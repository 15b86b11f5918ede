#pragma once

#include "viewer/editor/editor.h"

// The aids for tracing a picture: placing the reference image, and locking the camera.
namespace limber::viewer {

/// As Editor::edit(). From then on, the image and the figures keep their places on each other as the view is resized.
void place_reference(Editor& editor, Reference reference);
/// Scales the image about a pixel, and then shifts it.
void move_reference(Editor& editor, const Vec2& by_pixels, float factor = 1, const Vec2& about_pixel = Vec2::Zero());

/// These are each an undo step. A new image starts in the middle; null takes the image away, and its aids with it.
void set_reference_image(Editor& editor, std::shared_ptr<const Image> image);
void lock_camera(Editor& editor, bool is_locked);

}  // namespace limber::viewer
