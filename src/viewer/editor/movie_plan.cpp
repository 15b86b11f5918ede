#include "viewer/editor/movie_plan.h"

#include "viewer/editor/editor.h"

namespace limber::viewer {
namespace {

/// Browsers slow down a GIF whose frames last less than two hundredths of a second.
constexpr double kMostGifFps = 50;

int cells_along_sheet(int cell_pixels) {
  return (MoviePlan::kLongestSide + MoviePlan::kSheetGap) / (cell_pixels + MoviePlan::kSheetGap);
}

bool fits_on_sheet(const PictureOptions& picture, int frame_count) {
  return cells_along_sheet(picture.width) * cells_along_sheet(picture.height) >= frame_count;
}

/// As near to a square as fits.
int sheet_columns_for(const PictureOptions& picture, int frame_count) {
  const double frames = frame_count;
  const double square = std::ceil(std::sqrt(frames * picture.height / picture.width));
  const double fewest = std::ceil(frames / cells_along_sheet(picture.height));
  return std::min({static_cast<int>(std::max(square, fewest)), cells_along_sheet(picture.width), frame_count});
}

PictureOptions picture_for(MovieFormat format, PictureOptions picture) {
  if (format == MovieFormat::Mp4) {  // It has no alpha.
    picture.has_floor = picture.shows_floor();
    picture.has_background = true;
  }
  if (format == MovieFormat::Mp4 || format == MovieFormat::Webm) {  // Video has one colour for each 2 × 2 pixels.
    picture.width += picture.width % 2;
    picture.height += picture.height % 2;
  }
  return picture;
}

std::optional<Error> obstacle_to(const Editor& editor, const MoviePlan& plan, MovieFormat format) {
  const PictureOptions& picture = plan.picture;
  constexpr int kSide = MoviePlan::kLongestSide;
  if (!has_motion(editor.scene())) {
    const Document& document = editor.scene().document();
    return Error(ErrorCode::InvalidArgument,
                 document.active_clip < 0 && !document.clips.empty()
                     ? "No clip is playing. Choose one in the timeline."
                     : "Nothing moves yet. Key two poses in the timeline, or open a file that has motion.");
  }
  const auto is_humanoid = [](const std::optional<Humanoid>& body) { return body.has_value(); };
  if (picture.pass == Pass::OpenPose && std::ranges::none_of(editor.guide().bodies, is_humanoid))
    return Error(ErrorCode::InvalidArgument, "OpenPose is for humanoids, and this scene has none.");
  if (plan.frame_count > MoviePlan::kMostFrames) {
    return Error(ErrorCode::TooLarge, text({"A moving picture can have ", MoviePlan::kMostFrames,
                                            " frames at most. Shorten the play range, or lower the frame rate."}));
  }
  if (format == MovieFormat::SpriteSheet && !fits_on_sheet(picture, plan.frame_count)) {
    const PictureOptions smaller = shrunk_for_sheet(picture, plan.frame_count);
    return Error(ErrorCode::TooLarge,
                 text({"A sprite sheet can be ", kSide, " pixels a side at most, which fits ", plan.frame_count,
                       " frames of ", smaller.width, " × ", smaller.height, ". Make the frames smaller, or fewer."}));
  }
  if (std::max(picture.width, picture.height) > kSide)
    return Error(ErrorCode::TooLarge, text({"A moving picture can be ", kSide, " pixels a side at most."}));
  return std::nullopt;
}

}  // namespace

bool has_motion(const Scene& scene) { return scene.active_clip() != nullptr && scene.active_clip()->duration() > 0; }

MoviePlan plan_movie(const Editor& editor, const PictureOptions& picture, const MovieOptions& options) {
  const Timeline& timeline = editor.timeline;
  const double timeline_fps = editor.scene().document().fps;
  const bool has_range = options.end_frame > options.start_frame;
  MoviePlan plan{.picture = picture_for(options.format, picture),
                 .fps = std::clamp<double>(options.fps > 0 ? options.fps : timeline_fps, 1,
                                           options.format == MovieFormat::Gif ? kMostGifFps : MovieOptions::kMostFps),
                 .loops = options.loops.value_or(timeline.loops),
                 .start_frame = has_range ? options.start_frame : timeline.start_frame()};
  // The steps divide the range evenly at any frame rate, so that a loop has no jump in it.
  const double length = (has_range ? options.end_frame : timeline.end_frame()) - plan.start_frame;
  const double steps = std::clamp(std::nearbyint(length * plan.fps / timeline_fps), 1.0, 1e9);
  plan.frame_step = length / steps;
  plan.frame_count = static_cast<int>(steps) + (plan.loops ? 0 : 1);
  plan.obstacle = obstacle_to(editor, plan, options.format);
  if (plan.obstacle) return plan;
  plan.clip_name = editor.scene().active_clip()->name;
  if (options.format == MovieFormat::SpriteSheet)
    plan.sheet_columns = sheet_columns_for(plan.picture, plan.frame_count);
  return plan;
}

PictureOptions shrunk_for_sheet(PictureOptions picture, int frame_count) {
  const int width = picture.width;
  const int height = picture.height;
  const int longer = std::max(width, height);
  for (int side = std::min(longer, MoviePlan::kLongestSide); side > 0 && !fits_on_sheet(picture, frame_count); --side) {
    picture.width = std::max(width * side / longer, 1);
    picture.height = std::max(height * side / longer, 1);
  }
  return picture;
}

}  // namespace limber::viewer
