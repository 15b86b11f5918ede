#include "viewer/editor/time_window.h"

#include <algorithm>

namespace limber::viewer {
namespace {

constexpr double kFewestFramesShown = 5;

}  // namespace

void TimeWindow::set_range(double start_frame, double end_frame) {
  range_start_ = start_frame;
  range_frames_ = end_frame - start_frame;
}

double TimeWindow::start_frame() const {
  return std::clamp(start_, range_start_, range_start_ + (range_frames_ - frames()));
}

double TimeWindow::frames() const { return std::min(frames_.value_or(range_frames_), range_frames_); }

bool TimeWindow::can_zoom_in() const { return frames() > kFewestFramesShown; }

void TimeWindow::show(double start_frame, double frames) {
  start_ = start_frame;
  frames_ = std::max(frames, kFewestFramesShown);
  if (!is_zoomed()) show_all();
}

void TimeWindow::zoom(double factor, double about_frame) {
  const double pivot = std::clamp(about_frame, start_frame(), end_frame());
  const double wanted = std::max(frames() / factor, kFewestFramesShown);
  show(pivot - ((pivot - start_frame()) * wanted / frames()), wanted);
}

void TimeWindow::reveal(double frame) {
  if (frame > end_frame()) start_ = frame - (0.1 * frames());
  if (frame < start_frame()) start_ = frame - (0.9 * frames());
}

}  // namespace limber::viewer
