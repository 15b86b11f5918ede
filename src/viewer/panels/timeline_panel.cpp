// The timeline's card and its buttons.
#include "base/text.h"
#include "viewer/editor/key_commands.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

/// In a narrower card the buttons take two rows.
constexpr float kOneRowWidth = 664;
/// In wider ones the buttons that bake have labels, and then those that key.
constexpr float kBakeLabelsWidth = 844;
constexpr float kKeyLabelsWidth = 944;
constexpr float kButtonRow = 36;
constexpr float kClipListWidth = 232;

void draw_transport(const Ui& ui) {
  Editor& editor = ui.editor;
  Timeline& timeline = editor.timeline;
  if (tool_button(icon::kSkipBack, "To the start", "Go to the start  (Home)")) {
    timeline.seek(editor, timeline.start_frame());
    editor.emit("change");
  }
  ImGui::SameLine();
  const bool plays = timeline.is_playing();
  if (tool_button(plays ? icon::kPause : icon::kPlay, "Play", "Play or pause  (Space)", plays))
    timeline.set_playing(editor, !plays);
  ImGui::SameLine(0, 4);
  ImGui::SetNextItemWidth(56);
  double frame = ui.scene().document().frame;
  if (frames_field("Current frame", frame, 0.2F, 0, 1e7F, plays ? "%.0f" : "%.6g")) {
    timeline.seek(editor, ImGui::IsMouseDragging(ImGuiMouseButton_Left) ? std::nearbyint(frame) : frame);
  }
  if (ImGui::IsItemDeactivatedAfterEdit() || requested(ControlAction::SetValue)) editor.emit("change");
  tooltip("The current frame  (Left, Right)");
}

void draw_clip_actions(Editor& editor) {
  const auto action = [](const char* glyph, const char* label) {
    const bool is_clicked = menu_item(glyph, label);
    last_control().role = "button";
    return is_clicked;
  };
  ImGui::Separator();
  if (action(icon::kPlus, "New clip")) start_clip(editor);
  ImGui::BeginDisabled(editor.scene().active_clip() == nullptr);
  if (action(icon::kPencil, "Rename clip…")) editor.emit("renameClip", editor.scene().active_clip()->name);
  if (action(icon::kCopy, "Copy clip")) copy_active_clip(editor);
  if (action(icon::kTrash2, "Remove clip")) remove_active_clip(editor);
  ImGui::EndDisabled();
}

void draw_body_playback_switch(Editor& editor) {
  if (bool is_on = editor.scene().document().plays_through_body; check_row("As a body", is_on)) {
    editor.edit_once(
        [&](Scene& scene) { scene.edit([&](Document& document) { document.plays_through_body = is_on; }); });
    editor.playback.show(editor.scene(), editor.scene().document().frame);
  }
  tooltip("Between keys, planted feet stay, and limbs go round the body and stay above the floor");
}

void draw_clip_settings(const Ui& ui) {
  Editor& editor = ui.editor;
  const Document& document = ui.scene().document();
  ImGui::BeginDisabled(editor.is_read_only);
  const float row = ImGui::GetFrameHeightWithSpacing();
  ImGui::BeginChild("clips",
                    {kClipListWidth, (row * std::min(static_cast<float>(document.clips.size() + 1), 7.5F)) - 4});
  for (int clip = -1; clip < count(document.clips); ++clip) {
    const std::string name = clip < 0 ? "No clip" : document.clips[clip]->name;
    if (list_row(clip, name.empty() ? text({"Clip ", clip + 1}) : name, clip == document.active_clip)) {
      editor.edit_once([clip](Scene& scene) { scene.set_active_clip(clip); });
    }
  }
  ImGui::EndChild();
  draw_clip_actions(editor);
  ImGui::Separator();
  double fps = document.fps;
  row_label("Frame rate");
  if (frames_field("Frame rate", fps, 0.1F, 1, 1000, "%.4g fps")) {
    editor.edit([&](Scene& scene) {
      // Keys keep their times in seconds, and so does the playhead.
      const double seconds = document.frame / document.fps;
      scene.set_fps(ImGui::IsMouseDragging(ImGuiMouseButton_Left) ? std::nearbyint(fps) : fps);
      editor.playback.show(scene, std::nearbyint(seconds * document.fps));
    });
  }
  int start = static_cast<int>(std::min(editor.timeline.start_frame(), 1e8));
  int end = static_cast<int>(std::min(editor.timeline.end_frame(), 1e8));
  if (count_row("First frame", start, 0, end - 1)) editor.timeline.set_range(editor, start, end);
  if (count_row("Last frame", end, start + 1, 10'000'000)) editor.timeline.set_range(editor, start, end);
  if (editor.picked_body() != nullptr) draw_body_playback_switch(editor);
  ImGui::EndDisabled();
}

void draw_clip_picker(const Ui& ui, float width) {
  const Clip* const clip = ui.scene().active_clip();
  const Vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
  if (button("Clip", "", width)) ImGui::OpenPopup("Clip");
  tooltip("The clips, the frame rate and the range");
  last_control().name = text({"Clip: ", clip == nullptr ? "none" : clip->name});
  // The button's own word is painted over, as a clip's name must not become an id.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(to_im(corner), max, ImGui::IsItemHovered() ? palette.raised : palette.field, 7);
  const std::string name = clip == nullptr ? "No clip" : legible(clip->name);
  const ImVec4 room(corner.x(), corner.y(), max.x - 26, max.y);
  list.AddText(nullptr, 0, to_im(corner) + ImVec2(9, 8), palette.text, name.c_str(), nullptr, 0, &room);
  list.AddText({max.x - 23, corner.y() + 8}, palette.muted, icon::kChevronDown);

  place_above_timeline(ui, corner.x(), kClipListWidth + 12);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(6, 4));
  if (begin_popup("Clip", "dialog")) {
    draw_clip_settings(ui);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

void draw_key_buttons(const Ui& ui, bool has_labels) {
  static constexpr std::array kModes = {"Step", "Linear", "Smooth"};
  Editor& editor = ui.editor;
  Timeline& timeline = editor.timeline;
  ImGui::BeginDisabled(editor.is_read_only);
  const char* hint = editor.selection().handle() >= 0 ? "Key the picked handle  (K)" : "Key the whole pose  (K)";
  if (editor.picked_prop() != nullptr && editor.picked_prop()->grips.empty()) hint = "Key the picked prop  (K)";
  if (tool_button(icon::kDiamondPlus, "Key", hint, std::nullopt, has_labels)) timeline.set_key(editor);
  ImGui::SameLine();
  ImGui::BeginDisabled(!has_keys_at_hand(editor));
  if (tool_button(icon::kDiamondMinus, "Delete key", "Delete the selected keys, or the key at this frame"))
    delete_keys_at_hand(editor);
  ImGui::EndDisabled();
  ImGui::SameLine();
  bool& is_automatic = timeline.keys_automatically;
  is_automatic ^=
      tool_button(icon::kCircleDot, "Auto-key", "Auto-key: key whatever you move", is_automatic, has_labels);
  ImGui::SameLine(0, 4);
  if (int mode = static_cast<int>(timeline.interpolation); segments("Interpolation", kModes, mode, 192)) {
    choose_interpolation(editor, static_cast<Interpolation>(mode));
  }
  ImGui::EndDisabled();
}

void draw_plot_button(const Ui& ui) {
  bool& shows_plot = ui.state.animation.shows_plot;
  shows_plot ^= tool_button(icon::kChartSpline, "Curves", "Plot the curves of the picked joint or handle", shows_plot);
}

void draw_bake_buttons(const Ui& ui, bool has_labels) {
  ImGui::BeginDisabled(ui.editor.is_read_only);
  const bool is_shown = ui.state.animation.shows_run_ik && ui.layout.has_side_panel;
  if (tool_button(icon::kCog, "Run IK…", "Run IK: bake handles into keys, with every option", is_shown, has_labels)) {
    ui.state.animation.shows_run_ik = !is_shown;
    if (!is_shown) ui.state.side = SidePanel::Technical;
  }
  ImGui::SameLine();
  if (tool_button(icon::kFlame, "Bake Keyframes", "Bake Keyframes: turn whatever drives the pose into plain keys",
                  std::nullopt, has_labels)) {
    ui.editor.baker.bake_keyframes(ui.editor);
  }
  ImGui::EndDisabled();
}

void draw_timeline_buttons(const Ui& ui) {
  const float width = ui.layout.timeline.sizes().x();
  const bool has_labels = width >= kBakeLabelsWidth;
  const bool has_key_labels = width >= kKeyLabelsWidth;
  const float right = ImGui::GetContentRegionMax().x;
  const auto labelled = [](const char* label) {
    return ImGui::CalcTextSize(text({icon::kCog, "  ", label}).c_str()).x + 20;
  };
  const float bake_width = 2 + (has_labels ? labelled("Run IK…") + labelled("Bake Keyframes") : 64);
  draw_transport(ui);
  ImGui::SameLine(0, 4);
  if (width >= kOneRowWidth) {
    const float needed = has_key_labels ? kKeyLabelsWidth : (has_labels ? kBakeLabelsWidth : kOneRowWidth);
    draw_clip_picker(ui, std::min(92 + width - needed, 180.0F));
    ImGui::SameLine(0, 14);
    draw_key_buttons(ui, has_key_labels);
    ImGui::SameLine(right - bake_width - 34);
    draw_plot_button(ui);
    ImGui::SameLine();
    draw_bake_buttons(ui, has_labels);
    return;
  }
  draw_clip_picker(ui, std::max(ImGui::GetContentRegionAvail().x - bake_width - 4, 40.0F));
  ImGui::SameLine(0, 4);
  draw_bake_buttons(ui, false);
  draw_key_buttons(ui, false);
  ImGui::SameLine(right - 32);
  draw_plot_button(ui);
}

float buttons_height(float width) { return width >= kOneRowWidth ? kButtonRow : 2 * kButtonRow; }

}  // namespace

bool frames_field(const char* id, double& value, float per_pixel, float min, float max, const char* format) {
  auto shown = static_cast<float>(value);
  if (!number_field(id, shown, per_pixel, format, min, max)) return false;
  // What was typed, without the float's rounding. A drag goes by steps that are worth reading.
  const double steps = ImGui::IsMouseDragging(ImGuiMouseButton_Left) ? 100 : 1e5;
  value = std::nearbyint(shown * steps) / steps;
  return true;
}

float timeline_height(const AnimationUi& state, float width) {
  return buttons_height(width) + 90 + kTimeBarHeight + (state.shows_plot ? 110.0F : 0);
}

void place_above_timeline(const Ui& ui, float left, float width) {
  constexpr float kUsualHeight = 330;
  const Vec2& size = ui.layout.viewport.size;
  const float bottom = std::min(std::max(ui.layout.timeline.min().y() - 4, kUsualHeight), size.y() - 6);
  ImGui::SetNextWindowPos({std::max(std::min(left, size.x() - width - 12), 0.0F), bottom}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width + ImGui::GetStyle().ScrollbarSize, bottom - 6});
}

void draw_timeline(const Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(8, 8));
  begin_card("Timeline", "region", ui.layout.timeline.min(), ui.layout.timeline.sizes());
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 8));
  if (ui.editor.baker.is_running()) {
    draw_bake_progress(ui);
  } else {
    draw_timeline_buttons(ui);
  }
  ImGui::PopStyleVar(2);
  ImGui::SetCursorPosY(10 + buttons_height(ui.layout.timeline.sizes().x()));
  draw_tracks(ui);
  ImGui::End();
}

}  // namespace limber::viewer
