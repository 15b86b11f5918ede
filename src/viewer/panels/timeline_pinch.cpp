#include "viewer/panels/timeline_pinch.h"

namespace limber::viewer {

bool TimelinePinch::press(const PointerEvent& finger) {
  if (!area.contains(finger.pixel())) return false;
  fingers_.push_back(finger);
  return is_pinching_ = fingers_.size() > 1;
}

bool TimelinePinch::move(TimeWindow& window, const PointerEvent& finger) {
  const auto moved = std::ranges::find(fingers_, finger.id, &PointerEvent::id);
  if (moved == fingers_.end()) return false;
  if (fingers_.size() != 2 || area.isEmpty()) {
    *moved = finger;
    return is_pinching_;
  }
  // Fingers that are one above the other would make the least movement a great zoom.
  const auto spread = [&] { return std::max(std::abs(fingers_[0].x - fingers_[1].x), 24.0F); };
  const auto middle_share = [&] { return (((fingers_[0].x + fingers_[1].x) / 2) - area.min().x()) / area.sizes().x(); };
  const float spread_before = spread();
  const double held_frame = window.start_frame() + (middle_share() * window.frames());
  *moved = finger;
  window.zoom(spread() / spread_before, held_frame);
  window.show(held_frame - (middle_share() * window.frames()), window.frames());
  return true;
}

bool TimelinePinch::release(const PointerEvent& finger) {
  const bool was_on_tracks = std::erase_if(fingers_, [&](const PointerEvent& one) { return one.id == finger.id; }) > 0;
  return std::exchange(is_pinching_, is_pinching_ && !fingers_.empty()) && was_on_tracks;
}

}  // namespace limber::viewer
