#pragma once

#include "posing/landmarks.h"
#include "viewer/editor/editor.h"

namespace limber::viewer {

/// A person that was found in a picture.
struct PicturedPerson {
  /// In pixels from the picture's top left, with Y up.
  PoseLandmarks in_picture;
  /// The same with depth, if the detector gives that.
  std::optional<PoseLandmarks> in_space;
  /// In pixels, if it is known.
  std::optional<Vec2> picture_size;
};

/// Gives the picked figure the person's pose, as one undo step. Unless the camera is locked, it then moves to where the
/// figure lies over the person in the reference image.
void take_pictured_pose(Editor& editor, const PicturedPerson& person);

}  // namespace limber::viewer
