// Moving pictures: see web/element/movies.ts.
#include "bindings/guard.h"
#include "viewer/platform/movie.h"

namespace limber::viewer {

using bindings::guarded;

EMSCRIPTEN_BINDINGS(movie_export) {
  using emscripten::function;
  using emscripten::value_object;
  emscripten::enum_<MovieFormat>("MovieFormat")
      .value("gif", MovieFormat::Gif)
      .value("mp4", MovieFormat::Mp4)
      .value("webm", MovieFormat::Webm)
      .value("frames", MovieFormat::PngSequence)
      .value("sprites", MovieFormat::SpriteSheet);
  value_object<MovieOptions>("MovieOptions")
      .field("format", &MovieOptions::format)
      .field("startFrame", &MovieOptions::start_frame)
      .field("endFrame", &MovieOptions::end_frame)
      .field("fps", &MovieOptions::fps)
      .field("loops", &MovieOptions::loops);
  value_object<MoviePlan>("MoviePlan")
      .field("picture", &MoviePlan::picture)
      .field("frameCount", &MoviePlan::frame_count)
      .field("fps", &MoviePlan::fps)
      .field("loops", &MoviePlan::loops)
      .field("sheetColumns", &MoviePlan::sheet_columns)
      .field("sheetGap", &MoviePlan::sheet_gap)
      .field("clipName", &MoviePlan::clip_name);
  emscripten::class_<Movie>("Movie")
      .function("plan", guarded([](Movie& movie) { return movie.plan(); }))
      .function("seek", guarded([](Movie& movie, int index) { movie.seek(index); }))
      .function("measureDepths", guarded([](Movie& movie) { movie.measure_depths(); }))
      .function("draw", guarded([](Movie& movie, const Tile& tile) { movie.draw(tile); }));

  function("startMovie", guarded([](Viewer& viewer, const PictureOptions& picture, const MovieOptions& options) {
             return std::make_unique<Movie>(viewer, picture, options);
           }));
  // As the Picture panel has it.
  function("chosenMovie", guarded([](Viewer& viewer) { return viewer.ui_state().movie; }));
}

}  // namespace limber::viewer
