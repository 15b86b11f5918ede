#include "viewer/platform/movie.h"

namespace limber::viewer {

Movie::Movie(Viewer& source, const PictureOptions& picture, const MovieOptions& options)
    : plan_(plan_movie(source.editor(), picture, options)) {
  if (plan_.obstacle) fail(plan_.obstacle->code(), {plan_.obstacle->what()});
  viewer_.show_copy_of(source);
}

void Movie::seek(int index) {
  Editor& editor = viewer_.editor();
  editor.playback.show(editor.scene(), plan_.start_frame + (index * plan_.frame_step));
}

void Movie::measure_depths() {
  PictureOptions& picture = plan_.picture;
  const View view = viewer_.view_for(picture, {0, 0, picture.width, picture.height});
  const Editor& editor = viewer_.editor();
  Vec2 depths = depth_range_of(editor.scene(), editor.guide(), view, picture.has_props);
  // A figure that walks past the camera would spend shades on what is behind it.
  if (!view.is_flat()) depths = depths.cwiseMax(0);
  const Vec2 so_far = picture.depth_range.value_or(depths);
  picture.depth_range = Vec2(std::min(so_far.x(), depths.x()), std::max(so_far.y(), depths.y()));
}

}  // namespace limber::viewer
