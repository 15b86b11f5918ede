// Exporting pictures: the frame in the viewport, and its settings.
#include <imgui_internal.h>

#include "base/text.h"
#include "viewer/panels/movie_rows.h"
#include "viewer/panels/open_pose_picture.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

/// In the order of Pass.
constexpr std::array kPassLabels = {
    "Picture",        "Toon",    "Line art", "Line art, ControlNet", "Depth map", "Normal map", "Normals, ControlNet",
    "Mask by figure", "OpenPose"};
static_assert(kPassLabels.size() == static_cast<size_t>(Pass::Surface));

constexpr std::array kUsualSizeLabels = {"512²", "1024²", "832×1216", "1216×832"};
constexpr std::array<std::pair<int, int>, 4> kUsualSizes = {{{512, 512}, {1024, 1024}, {832, 1216}, {1216, 832}}};

void picture_side_field(const char* label, const char* format, int& pixels, float width) {
  ImGui::SetNextItemWidth(width);
  if (auto number = static_cast<float>(pixels); number_field(label, number, 2, format, 1, PictureOptions::kLongestSide))
    pixels = static_cast<int>(std::lround(number));
}

void draw_picture_size_rows(PictureOptions& options) {
  auto chosen =
      static_cast<int>(std::ranges::find(kUsualSizes, std::pair(options.width, options.height)) - kUsualSizes.begin());
  if (segments("Usual sizes", kUsualSizeLabels, chosen)) std::tie(options.width, options.height) = kUsualSizes[chosen];
  row_label("Pixels");
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  picture_side_field("Width", "%.0f wide", options.width, width);
  ImGui::SameLine();
  picture_side_field("Height", "%.0f high", options.height, width);
}

void draw_picture_contents(const Ui& ui, PictureOptions& options) {
  wide_check_row("Background", options.has_background);
  if (options.pass == Pass::OpenPose) {
    if (!ui.state.exports_movie && button("Export the JSON", icon::kDownload, -1)) ui.editor.emit("picture", "json");
    return;
  }
  if (bool has_floor = options.shows_floor(); wide_check_row("Floor", has_floor)) options.has_floor = has_floor;
  if (!ui.scene().document().props->empty()) wide_check_row("Props", options.has_props);
}

void draw_export_button(const Ui& ui, const ImVec2& size) {
  if (button_face("Export", text({icon::kDownload, "  Export"}), size, palette.accent_fill,
                  color::faded(palette.accent_fill, 0.85F), palette.on_accent))
    ui.state.exports_movie ? ui.editor.emit("movie") : ui.editor.emit("picture", "png");
  tooltip(ui.state.exports_movie ? "Download the timeline's play range, as the frame shows it"
                                 : "Download what the frame shows, as a PNG");
}

void draw_close_frame_button(const Ui& ui) {
  if (tool_button(icon::kX, "Close the frame", "Go back to the whole view")) ui.state.show_frame(false);
}

/// Under the frame, while its settings are put away.
void draw_frame_bar(const Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(3, 3));
  begin_card("Picture frame", "toolbar", {ui.layout.frame.center().x(), ui.layout.frame.max().y() + 6}, Vec2::Zero(),
             {0.5F, 0});
  ImGui::PopStyleVar();
  draw_export_button(ui, {96, 32});
  ImGui::SameLine(0, 2);
  if (tool_button(icon::kSettings2, "Settings", "The picture's kind and size", std::nullopt, true))
    ui.state.side = SidePanel::Picture;
  ImGui::SameLine(0, 2);
  draw_close_frame_button(ui);
  ImGui::End();
}

/// Shows where a picture is clear.
void draw_checkerboard(ImDrawList& list, const ImVec2& min, const ImVec2& max) {
  constexpr int kSquarePixels = 16;
  list.AddRectFilled(min, max, IM_COL32(150, 153, 160, 255));
  const ImVec2 size = max - min;
  for (int y = 0; y < static_cast<int>(size.y); y += kSquarePixels) {
    for (int x = y % (2 * kSquarePixels); x < static_cast<int>(size.x); x += 2 * kSquarePixels) {
      const ImVec2 at = min + ImVec2(static_cast<float>(x), static_cast<float>(y));
      list.AddRectFilled(at, ImMin(at + ImVec2(kSquarePixels, kSquarePixels), max), IM_COL32(175, 178, 185, 255));
    }
  }
}

}  // namespace

void draw_picture_panel(const Ui& ui) {
  PictureOptions& options = ui.state.frame.options;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 8));
  ImGui::AlignTextToFramePadding();
  ImGui::PopStyleVar();
  const char* const title = ui.state.exports_movie ? "Export a moving picture" : "Export a picture";
  plain_text(title);
  note_text(title, "heading");
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 62);
  if (tool_button(ui.layout.is_narrow ? icon::kChevronDown : icon::kChevronRight, "Hide the settings",
                  "Keep the frame, and put these away"))
    ui.state.side = SidePanel::Closed;
  ImGui::SameLine(0, 2);
  draw_close_frame_button(ui);

  ImGui::BeginChild("settings", {0, -ImGui::GetFrameHeightWithSpacing()});
  draw_format_row(ui);
  const std::optional<MoviePlan> plan =
      ui.state.exports_movie ? std::optional(plan_movie(ui.editor, options, ui.state.movie)) : std::nullopt;
  if (plan) draw_movie_obstacle(ui, *plan);
  if (int pass = static_cast<int>(options.pass); choice_row("Kind", kPassLabels, pass))
    options.pass = static_cast<Pass>(pass);
  draw_picture_size_rows(options);
  draw_picture_contents(ui, options);
  if (plan) draw_movie_rows(ui, *plan);
  ImGui::EndChild();

  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (plan) {
    ImGui::AlignTextToFramePadding();
    paragraph(has_motion(ui.scene()) ? length_of(*plan) : "No frames");
  } else {
    if (button("All passes", icon::kLayers, half)) ui.editor.emit("picture", "zip");
    tooltip("Download every kind, and OpenPose's JSON, in one zip");
  }
  ImGui::SameLine(ImGui::GetContentRegionMax().x - half);
  const ImVec2 size(half, ImGui::GetFrameHeight());
  if (!plan || !plan->obstacle) return draw_export_button(ui, size);
  // Faded, the accent's white words could not be read.
  ImGui::BeginDisabled();
  button_face("Export", text({icon::kDownload, "  Export"}), size, palette.field, palette.field, palette.text);
  ImGui::EndDisabled();
}

void draw_picture_frame(const Ui& ui) {
  const PictureOptions& options = ui.state.frame.options;
  const ImVec2 min = to_im(ui.layout.frame.min());
  const ImVec2 max = to_im(ui.layout.frame.max());
  const ImVec2 size = to_im(ui.layout.viewport.size);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({0, 0}, size, color::faded(color::kInk, ui.state.is_light ? 0.35F : 0.6F));
  if (!options.has_background) draw_checkerboard(list, min, max);
  list.AddImage(reinterpret_cast<ImTextureID>(ui.state.frame_texture), min, max, {0, 1}, {1, 0});
  if (options.pass == Pass::OpenPose)
    draw_open_pose(open_pose_of(ui.scene(), ui.editor.guide(), ui.editor.view()), ui.layout.frame.sizes().minCoeff());
  list.AddRect(min - ImVec2(1, 1), max + ImVec2(1, 1), color::faded(color::kWhite, 0.75F));
  if (ui.state.chrome == Chrome::Full && ui.state.side != SidePanel::Picture) draw_frame_bar(ui);
}

}  // namespace limber::viewer
