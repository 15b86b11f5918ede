#pragma once

#include "viewer/panels/ui.h"

// The timeline, and the panels that bake.
namespace limber::viewer {

inline constexpr float kLaneHeight = 23;
inline constexpr float kTimeBarHeight = 28;

/// Frames across a strip of the screen.
struct TimeAxis {
  double start_frame;
  double end_frame;
  float left;
  float right;

  float x_of(double frame) const {
    return left + static_cast<float>((frame - start_frame) / (end_frame - start_frame) * (right - left));
  }
  double frames_per_pixel() const { return (end_frame - start_frame) / (right - left); }
  double unbounded_frame_at(float x) const { return start_frame + ((x - left) * frames_per_pixel()); }
  /// Between its ends.
  double frame_at(float x) const { return std::clamp(unbounded_frame_at(x), start_frame, end_frame); }
};

float timeline_height(const AnimationUi& state, float width);
void draw_timeline(const Ui& ui);
/// The ruler, the lanes of keys, the plot and the row under them, in what is left of the window.
void draw_tracks(const Ui& ui);
/// An invisible item along the axis, and a little past its ends.
void time_strip(const char* id, const TimeAxis& axis, float top, float height);
void draw_lane(const Ui& ui, const TimeAxis& axis, Lane lane, float label_x, float top);
/// The drag that is moving or scaling keys, or null.
const LaneGesture* retiming_gesture(const Ui& ui);
void draw_time_bar(const Ui& ui);
/// The popup that the Keys button opens.
void draw_key_menu(const Ui& ui);
/// For the next popup, which then leaves the keys in sight if there is room.
void place_above_timeline(const Ui& ui, float left, float width);
void draw_curve_plot(const Ui& ui, const TimeAxis& axis, float label_x, float top, float bottom);
/// In the viewport: where keyed targets go.
void draw_handle_paths(const Ui& ui);

void draw_run_ik_panel(const Ui& ui);
/// A bar and a button to stop, in the rest of the row.
void draw_bake_progress(const Ui& ui);

/// A field for a number of frames or degrees. Returns whether the user changed it.
bool frames_field(const char* id, double& value, float per_pixel, float min, float max, const char* format = "%g");

}  // namespace limber::viewer
