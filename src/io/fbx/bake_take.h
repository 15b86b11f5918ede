#pragma once

#include "io/fbx/nodes.h"

namespace limber::fbx {

/// Linear keys for one of glTF's paths.
struct Track {
  int node;
  std::string_view path;
  /// Seconds, strictly rising.
  std::vector<float> times;
  std::vector<float> values;
  /// Whether it ever leaves the node's own value.
  bool moves;
};

/// The file's own frame rate, or 30 if it states none that can be.
double frame_rate_of(const ufbx_scene& scene);

/// The seconds that a take's keys span. `start` is past `end` if it has none.
struct TimeRange {
  double start = std::numeric_limits<double>::infinity();
  double end = -std::numeric_limits<double>::infinity();
};

/// Also counts the most keys that baking the take could make, as a few curves may drive any number of nodes.
TimeRange survey_take(Output& out, const ufbx_anim_stack& take);

/// Folds layers, pivots and Euler curves into tracks, cut to `range`.
std::vector<Track> bake_take(Output& out, const ufbx_anim_stack& take, TimeRange range, const NodePlaces& places);

}  // namespace limber::fbx
