#include "viewer/editor/lane_gesture.h"

#include "viewer/editor/key_commands.h"

namespace limber::viewer {
namespace {

/// Whether the key is one of a run as close as a capture's or a bake's, or too close on the screen to be aimed at.
/// Whoever drags along those means to scrub, and would overwrite a frame.
bool is_crowded(std::span<const double> frames, double key, double frames_per_pixel) {
  constexpr int kGaps = 7;
  const double widest = kGaps * std::max(3.05, 10 * frames_per_pixel);
  const int index = static_cast<int>(std::ranges::lower_bound(frames, key) - frames.begin());
  for (int first = std::max(index - kGaps, 0); first <= index && first + kGaps < count(frames); ++first) {
    if (frames[first + kGaps] - frames[first] <= widest) return true;
  }
  return false;
}

}  // namespace

LaneGesture::LaneGesture(Editor& editor, Lane lane, double frame, double frames_per_pixel, bool adds)
    : lane_(lane), adds_(adds), pressed_frame_(frame) {
  KeyLanes& lanes = editor.timeline.lanes;
  editor.timeline.set_playing(editor, false);
  const std::vector<double>& frames = lanes.frames(editor, lane);
  pressed_key_ = frame_near(frames, frame, kKeyGrabPixels * frames_per_pixel);
  const bool is_apart = pressed_key_ && !is_crowded(frames, *pressed_key_, frames_per_pixel);
  const std::vector<double>& selected = lanes.selection(editor).frames;
  const bool has_several = lanes.selected_lane() == lane && selected.size() > 1 && !editor.is_read_only;
  const auto is_on_grip = [&](double outwards) {
    return std::abs((outwards / frames_per_pixel) - kGripPixels) < 6 && (!adds || !pressed_key_);
  };

  if (has_several && is_on_grip(selected.front() - frame)) {
    kind_ = Kind::ScaleFirst;
  } else if (has_several && is_on_grip(frame - selected.back())) {
    kind_ = Kind::ScaleLast;
  } else if (has_several && pressed_key_ && std::ranges::binary_search(selected, *pressed_key_) &&
             (is_apart || !adds)) {
    kind_ = Kind::Move;
  } else if (adds) {
    kind_ = Kind::Box;
  } else if (is_apart && !editor.is_read_only) {
    kind_ = Kind::Move;
    pick_key(editor, lane, *pressed_key_);
  } else {
    lanes.select_none();
    editor.timeline.scrub(editor, frame);
  }
}

void LaneGesture::move(Editor& editor, double frame) {
  has_moved_ = true;
  if (kind_ == Kind::Scrub) return editor.timeline.scrub(editor, frame);
  if (kind_ == Kind::Box) {
    first_frame_ = std::min(frame, pressed_frame_);
    last_frame_ = std::max(frame, pressed_frame_);
    return;
  }
  const std::vector<double>& selected = editor.timeline.lanes.selection(editor).frames;
  if (selected.empty()) return;  // Esc has taken the drag back.
  first_frame_ = selected.front();
  last_frame_ = selected.back();
  const auto dragged = [&](double key) { return std::nearbyint(key + (frame - pressed_frame_)); };
  if (kind_ == Kind::ScaleFirst) first_frame_ = std::max(std::min(dragged(first_frame_), last_frame_ - 1), 0.0);
  if (kind_ == Kind::ScaleLast) last_frame_ = std::max(dragged(last_frame_), first_frame_ + 1);
  if (kind_ != Kind::Move) return;
  const double by = std::max(dragged(*pressed_key_) - *pressed_key_, -first_frame_);
  first_frame_ += by;
  last_frame_ += by;
}

void LaneGesture::release(Editor& editor) const {
  if (!has_moved_ && pressed_key_) {
    (adds_ ? toggle_key : pick_key)(editor, lane_, *pressed_key_);
  } else if (has_moved_ && kind_ == Kind::Box) {
    select_keys(editor, lane_, first_frame_, last_frame_, true);
  } else if (has_moved_ && kind_ != Kind::Scrub) {
    return retime_selected_keys(editor, first_frame_, last_frame_);
  }
  if (!adds_) editor.emit("change");
}

}  // namespace limber::viewer
