#pragma once

#include "base/error.h"
#include "viewer/editor/picture.h"

namespace limber::viewer {

class Editor;

enum class MovieFormat : std::uint8_t { Gif, Mp4, Webm, PngSequence, SpriteSheet };

/// How to export the active clip as a moving picture.
struct MovieOptions {
  static constexpr int kMostFps = 240;

  MovieFormat format = MovieFormat::Gif;
  /// In the timeline's frames. An empty range leaves it to the timeline.
  double start_frame = 0;
  double end_frame = 0;
  /// Zero leaves it to the timeline.
  double fps = 0;
  /// Nothing leaves it to the timeline. A loop leaves out the range's last frame, as its first comes next.
  std::optional<bool> loops;
};

/// What the options come to, within what the format can hold.
struct MoviePlan {
  static constexpr int kLongestSide = 4096;
  /// A zip without extensions holds 65,535 files.
  static constexpr int kMostFrames = 60'000;
  /// Clear pixels between a sheet's frames, so that a sprite that is scaled shows nothing of its neighbours.
  static constexpr int kSheetGap = 2;

  /// Of each frame.
  PictureOptions picture;
  int frame_count = 0;
  double fps = 30;
  bool loops = true;
  /// In the timeline's frames.
  double start_frame = 0;
  double frame_step = 1;
  int sheet_columns = 0;
  int sheet_gap = kSheetGap;
  std::string clip_name;
  /// Why it cannot be made, and what to do about that.
  std::optional<Error> obstacle;
};

/// Whether the active clip lasts for any time.
bool has_motion(const Scene& scene);

MoviePlan plan_movie(const Editor& editor, const PictureOptions& picture, const MovieOptions& options);

/// The picture, made only as much smaller as lets this many of it fit on a sprite sheet.
PictureOptions shrunk_for_sheet(PictureOptions picture, int frame_count);

}  // namespace limber::viewer
