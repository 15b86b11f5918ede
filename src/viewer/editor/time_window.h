#pragma once

#include <optional>

namespace limber::viewer {

/// The part of the play range that the timeline shows, in frames. It never leaves the range.
class TimeWindow {
 public:
  void set_range(double start_frame, double end_frame);

  double start_frame() const;
  double end_frame() const { return start_frame() + frames(); }
  double frames() const;
  bool is_zoomed() const { return frames() < range_frames_; }
  bool can_zoom_in() const;

  void show(double start_frame, double frames);
  void show_all() { frames_.reset(); }
  /// Above 1 is nearer. That frame stays where it is on the screen; one out of sight counts as the nearer edge.
  void zoom(double factor, double about_frame);
  /// Turns the page, if the frame is out of sight.
  void reveal(double frame);

 private:
  double range_start_ = 0;
  double range_frames_ = 1;
  double start_ = 0;
  /// Default: the whole range, however that grows.
  std::optional<double> frames_;
};

}  // namespace limber::viewer
