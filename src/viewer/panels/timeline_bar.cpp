// The row under the timeline's tracks: selecting, the scroll bar, zooming, and the switches of playback.
#include "base/text.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

constexpr float kLeastThumbPixels = 24;

bool small_button(const char* glyph, const char* label, const char* hint, std::optional<bool> is_on = std::nullopt) {
  ImGui::SameLine();
  return tool_button(glyph, label, hint, is_on, false, kTimeBarHeight);
}

void draw_scroll_bar(const Ui& ui, float width) {
  Timeline& timeline = ui.editor.timeline;
  TimeWindow& window = timeline.window;
  ImGui::BeginDisabled(!window.is_zoomed());
  ImGui::InvisibleButton("scroll", {width, kTimeBarHeight});
  Control& control = note_control("slider", "First frame in sight");
  const double range = timeline.end_frame() - timeline.start_frame();
  const double travel = range - window.frames();
  const float left = ImGui::GetItemRectMin().x;
  const float thumb = std::min(std::max(static_cast<float>(width * window.frames() / range), kLeastThumbPixels), width);
  const auto thumb_left = [&] {
    const double share = travel > 0 ? (window.start_frame() - timeline.start_frame()) / travel : 0;
    return left + static_cast<float>(share * (width - thumb));
  };

  float& grab = ui.state.animation.thumb_grab_pixels;
  const float x = ImGui::GetMousePos().x;
  if (ImGui::IsItemActivated()) grab = x >= thumb_left() && x <= thumb_left() + thumb ? x - thumb_left() : thumb / 2;
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid() && width > thumb)
    window.show(timeline.start_frame() + (travel * (x - grab - left) / (width - thumb)), window.frames());
  if (const std::optional<float> frame = requested(ControlAction::SetValue)) window.show(*frame, window.frames());
  control.value_text = text({std::llround(window.start_frame()), " to ", std::llround(window.end_frame())});
  control.min = static_cast<float>(timeline.start_frame());
  control.max = static_cast<float>(timeline.start_frame() + travel);
  control.step = static_cast<float>(std::ceil(window.frames() / 10));

  const float y = ImGui::GetItemRectMin().y + (kTimeBarHeight / 2);
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, y - 4}, {left + width, y + 4}, color::faded(palette.field, 0.6F), 4);
  if (window.is_zoomed()) {
    list.AddRectFilled({thumb_left(), y - 4}, {thumb_left() + thumb, y + 4},
                       color::faded(palette.muted, is_lit ? 1 : 0.6F), 4);
  }
  ImGui::EndDisabled();
}

void draw_zoom_buttons(const Ui& ui) {
  TimeWindow& window = ui.editor.timeline.window;
  const double frame = ui.scene().document().frame;
  ImGui::BeginDisabled(!window.is_zoomed());
  if (small_button(icon::kZoomOut, "Zoom out", "Show more frames  (Shift+Z)")) window.zoom(0.5, frame);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!window.can_zoom_in());
  if (small_button(icon::kZoomIn, "Zoom in", "Show fewer frames  (Z, the wheel or a pinch)")) window.zoom(2, frame);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!window.is_zoomed());
  if (small_button(icon::kMoveHorizontal, "Whole range", "Show the whole range")) window.show_all();
  ImGui::EndDisabled();
}

}  // namespace

void draw_time_bar(const Ui& ui) {
  constexpr float kButtonsOnRight = 5;
  Timeline& timeline = ui.editor.timeline;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 0));
  bool& adds = ui.state.animation.adds_to_selection;
  adds ^= tool_button(icon::kSquareDashedMousePointer, "Select keys",
                      "Select several keys, by clicks or a box  (or hold Shift)", adds, false, kTimeBarHeight);
  ImGui::SameLine();
  if (tool_button(icon::kDiamond, "Keys…", "Select, move, scale, copy, mirror and turn keys", std::nullopt,
                  !ui.layout.is_narrow, kTimeBarHeight))
    ImGui::OpenPopup("Keys…");
  ImGui::SameLine(0, 8);
  draw_scroll_bar(ui, std::max(ImGui::GetContentRegionAvail().x - 6 - (kButtonsOnRight * (kTimeBarHeight + 2)), 1.0F));
  ImGui::SameLine(0, 6);
  ImGui::Dummy({0, 0});
  draw_zoom_buttons(ui);
  timeline.loops ^= small_button(icon::kRepeat, "Loop", "Loop: play the range again and again  (L)", timeline.loops);
  timeline.shows_onion_skins ^=
      small_button(icon::kLayers, "Onion skins", "Onion skins: the key before in orange, and the next in blue  (O)",
                   timeline.shows_onion_skins);
  ImGui::PopStyleVar();
  draw_key_menu(ui);
}

}  // namespace limber::viewer
