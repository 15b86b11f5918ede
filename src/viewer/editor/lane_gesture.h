#pragma once

#include "viewer/editor/key_lanes.h"

namespace limber::viewer {

/// A press on a lane of keys, and the drag that may follow. Keys change only when it is released.
class LaneGesture {
 public:
  enum class Kind : std::uint8_t { Scrub, Box, Move, ScaleFirst, ScaleLast };

  /// How far outside the ends of several selected keys their grips are.
  static constexpr float kGripPixels = 12;
  static constexpr float kKeyGrabPixels = 8;

  /// `adds` is Shift, or the switch that stands in for it.
  LaneGesture(Editor& editor, Lane lane, double frame, double frames_per_pixel, bool adds);
  /// Once the pointer has really moved.
  void move(Editor& editor, double frame);
  void release(Editor& editor) const;

  Lane lane() const { return lane_; }
  Kind kind() const { return kind_; }
  bool has_moved() const { return has_moved_; }
  /// The box, or where the selected keys would begin and end.
  double first_frame() const { return first_frame_; }
  double last_frame() const { return last_frame_; }

 private:
  Lane lane_;
  Kind kind_ = Kind::Scrub;
  bool adds_;
  bool has_moved_ = false;
  double pressed_frame_;
  std::optional<double> pressed_key_;
  double first_frame_ = 0;
  double last_frame_ = 0;
};

}  // namespace limber::viewer
