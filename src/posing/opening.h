#pragma once

#include "scene/document.h"

namespace limber {

/// The start of one piece of work: a file, a link or a figure, as it was opened.
struct Opening {
  /// Tells it from the other openings of the same session.
  int number;
  Document document;
};

/// Whether `now` differs from `opened` by more than looking does: moving the camera, switching between 2D and 3D, and
/// choosing or playing a clip. Where that cannot be told, it counts as edited.
bool is_edited(const Document& opened, const Document& now);

}  // namespace limber
