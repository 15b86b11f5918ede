#pragma once

#include "viewer/editor/movie_plan.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

/// Draws the frames of a moving picture. It plays a copy of the scene in a viewer of its own, which is never on screen,
/// so it changes nothing of the user's, and nothing that the user does meanwhile changes it.
class Movie {
 public:
  /// Throws the plan's obstacle, if it has one.
  Movie(Viewer& source, const PictureOptions& picture, const MovieOptions& options);

  const MoviePlan& plan() const { return plan_; }
  /// Poses the copy. `index` counts the movie's frames.
  void seek(int index);
  /// Widens the range of depths that all frames share, to take in this one.
  void measure_depths();
  /// The canvas takes the tile's size.
  void draw(const Tile& tile) { viewer_.draw_picture(plan_.picture, tile); }

 private:
  MoviePlan plan_;
  Viewer viewer_;
};

}  // namespace limber::viewer
