#pragma once

#include "viewer/editor/pointers.h"

namespace limber::viewer {

/// Two fingers on the timeline's tracks, which zoom and pan it. The panels see only one pointer, so this comes first.
class TimelinePinch {
 public:
  /// Where the tracks were last drawn; their ends are the window's. Empty while they are not.
  Eigen::AlignedBox2f area;

  /// These return whether the finger is part of a pinch, and so is not for the panels.
  bool press(const PointerEvent& finger);
  bool move(TimeWindow& window, const PointerEvent& finger);
  bool release(const PointerEvent& finger);

 private:
  std::vector<PointerEvent> fingers_;
  /// From the second finger's landing until the last is lifted.
  bool is_pinching_ = false;
};

}  // namespace limber::viewer
