#include "viewer/panels/movie_rows.h"

#include "base/text.h"

namespace limber::viewer {
namespace {

/// The still picture, and then in the order of MovieFormat.
constexpr std::array kFormatLabels = {"Still, PNG", "GIF", "Video, MP4", "Video, WebM", "PNG sequence", "Sprite sheet"};

/// The timeline's own range, so that what is exported can be played first.
void draw_play_range_row(Editor& editor) {
  constexpr float kLatestFrame = 1e7F;
  auto start = static_cast<float>(editor.timeline.start_frame());
  auto end = static_cast<float>(editor.timeline.end_frame());
  row_label("Frames");
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  ImGui::BeginDisabled(editor.is_read_only);
  ImGui::SetNextItemWidth(width);
  bool is_changed = number_field("From frame", start, 0.3F, "from %.0f", 0, kLatestFrame - 1);
  if (is_changed) start = std::min(start, end - 1);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  is_changed |= number_field("To frame", end, 0.3F, "to %.0f", start + 1, kLatestFrame);
  ImGui::EndDisabled();
  if (is_changed) editor.timeline.set_range(editor, std::nearbyint(start), std::nearbyint(end));

  // A new clip's range is two seconds long, however early its keys end.
  if (editor.is_read_only || !has_motion(editor.scene())) return;
  const double last_key = std::ceil((editor.scene().active_clip()->duration() * editor.scene().document().fps) - 1e-3);
  if (last_key > start && last_key < end && button("End at the last key", icon::kShrink, -1))
    editor.timeline.set_range(editor, editor.timeline.start_frame(), last_key);
}

}  // namespace

void draw_format_row(const Ui& ui) {
  int chosen = ui.state.exports_movie ? static_cast<int>(ui.state.movie.format) + 1 : 0;
  if (!choice_row("Format", kFormatLabels, chosen)) return;
  ui.state.exports_movie = chosen > 0;
  if (chosen == 0) return;
  ui.state.movie.format = static_cast<MovieFormat>(chosen - 1);
  if (ui.state.movie.format == MovieFormat::SpriteSheet) ui.state.frame.options.has_background = false;
}

void draw_movie_obstacle(const Ui& ui, const MoviePlan& plan) {
  if (!plan.obstacle) return;
  paragraph(plan.obstacle->what(), palette.warning);
  Timeline& timeline = ui.editor.timeline;
  if (!has_motion(ui.scene())) {
    if (timeline.is_open() || !button("Show the timeline", icon::kFilm, -1)) return;
    timeline.set_open(ui.editor, true);
    if (ui.layout.is_narrow) ui.state.side = SidePanel::Closed;  // A phone has little room for both.
  } else if (ui.state.movie.format == MovieFormat::SpriteSheet && plan.frame_count <= MoviePlan::kMostFrames) {
    PictureOptions& picture = ui.state.frame.options;
    const PictureOptions smaller = shrunk_for_sheet(picture, plan.frame_count);
    if (smaller != picture && button("Shrink to fit", icon::kShrink, -1)) picture = smaller;
  }
}

void draw_movie_rows(const Ui& ui, const MoviePlan& plan) {
  MovieOptions& movie = ui.state.movie;
  draw_play_range_row(ui.editor);
  if (auto fps = static_cast<float>(plan.fps); number_row("Rate", fps, 0.1F, "%.4g fps", 1, MovieOptions::kMostFps)) {
    const double chosen = ImGui::IsMouseDragging(ImGuiMouseButton_Left) ? std::nearbyint(fps) : fps;
    movie.fps = chosen == ui.scene().document().fps ? 0 : chosen;
  }
  tooltip("Frames a second in the file. The motion keeps its speed");
  wide_check_row("Loop", ui.editor.timeline.loops);
  const PictureOptions& shown = ui.state.frame.options;
  if (plan.picture.has_background != shown.has_background)
    paragraph("MP4 cannot be clear, so it keeps the background. The other formats can.");
  if (plan.picture.width != shown.width || plan.picture.height != shown.height)
    paragraph(text({"A video's sides are even, so this one is ", plan.picture.width, "×", plan.picture.height, "."}));
}

std::string length_of(const MoviePlan& plan) {
  return text({plan.frame_count, plan.frame_count == 1 ? " frame, " : " frames, ",
               formatted("%.1f s", static_cast<float>(plan.frame_count / plan.fps))});
}

}  // namespace limber::viewer
