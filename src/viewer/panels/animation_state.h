#pragma once

#include "viewer/editor/lane_gesture.h"
#include "viewer/editor/timeline.h"
#include "viewer/panels/timeline_pinch.h"

namespace limber::viewer {

/// What the timeline and the Run IK panel remember.
struct AnimationUi {
  bool shows_plot = false;
  bool plots_position = false;
  /// In place of the side panel's tabs.
  bool shows_run_ik = false;
  bool had_report = false;
  /// It stands in for Shift, which a finger lacks.
  bool adds_to_selection = false;
  std::optional<LaneGesture> gesture;
  TimelinePinch pinch;
  /// From the scroll bar's thumb's left end to the pointer that holds it.
  float thumb_grab_pixels = 0;
  /// The field of the Keys menu that is being dragged, by its label, and the value that it will apply.
  std::optional<std::pair<std::string_view, double>> dragged_field;
  /// What the Keys menu was last asked to select.
  Lane wanted_lane = Lane::All;
  std::array<double, 2> wanted_span{};
  /// What the Turn field turns about, and the joint that it was chosen for.
  int turn_axis = 1;
  int turn_joint = -1;
};

}  // namespace limber::viewer
