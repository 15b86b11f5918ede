// The timeline's Keys menu: all that can be done to selected keys, in controls that a keyboard or a finger can work.
#include "base/text.h"
#include "scene/long_turn.h"
#include "viewer/editor/key_commands.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

constexpr float kKeyMenuWidth = 280;
constexpr float kLastKeyFrame = 1e7F;

/// Gives its value when it has been typed, or at the end of a drag: keys that moved with a drag would overwrite all
/// that they passed.
std::optional<double> settled_field(const Ui& ui, const char* label, double value, float per_pixel, float min,
                                    float max, const char* format = "%.6g") {
  auto& dragged = ui.state.animation.dragged_field;
  const bool is_dragged = dragged && dragged->first == label;
  if (is_dragged) value = dragged->second;
  const bool has_changed = frames_field(label, value, per_pixel, min, max, format);
  if (ImGui::IsItemActive()) {
    if (has_changed) dragged = {label, std::nearbyint(value)};
    return std::nullopt;
  }
  if (is_dragged) dragged.reset();
  return has_changed || is_dragged ? std::optional(value) : std::nullopt;
}

/// Two frames side by side. Returns whether either was changed.
bool span_row(const Ui& ui, const char* label, std::array<const char*, 2> names, std::array<double, 2>& frames) {
  row_label(label);
  const float width = (ImGui::GetContentRegionAvail().x - 3) / 2;
  bool has_changed = false;
  for (int end = 0; end < 2; ++end) {
    if (end > 0) ImGui::SameLine(0, 3);
    ImGui::SetNextItemWidth(width);
    const std::optional<double> frame = settled_field(ui, names[end], frames[end], 0.2F, 0, kLastKeyFrame);
    frames[end] = frame.value_or(frames[end]);
    has_changed |= frame.has_value();
  }
  return has_changed;
}

/// The frames of the first and the last selected key or, with none, that of the playhead.
std::array<double, 2> selected_span(const Ui& ui) {
  const std::vector<double>& frames = ui.editor.timeline.lanes.selection(ui.editor).frames;
  const double playhead = std::nearbyint(ui.scene().document().frame);
  return frames.empty() ? std::array{playhead, playhead} : std::array{frames.front(), frames.back()};
}

int count_selected(const Ui& ui) { return count(ui.editor.timeline.lanes.selection(ui.editor).frames); }

void draw_selecting(const Ui& ui) {
  static constexpr std::array kLanes = {"Everyone", "Picked"};
  Editor& editor = ui.editor;
  AnimationUi& state = ui.state.animation;
  const int keys = count_selected(ui);
  ImGui::Dummy({0, 0});
  paragraph(keys == 0 ? "No keys are selected." : text({keys, keys == 1 ? " key is" : " keys are", " selected."}),
            palette.text);
  ImGui::Dummy({0, 0});
  // The wanted span is kept while no key falls in it, so that its ends can be typed one after the other.
  if (keys > 0 || ImGui::IsWindowAppearing()) {
    state.wanted_lane = lane_at_hand(editor);
    state.wanted_span = selected_span(ui);
  }
  int lane = static_cast<int>(state.wanted_lane);
  row_label("Keys of");
  bool has_changed = segments("Keys of", kLanes, lane);
  state.wanted_lane = static_cast<Lane>(lane);
  auto& [first, last] = state.wanted_span;
  if (const double first_before = first; span_row(ui, "Frames", {"Select from", "Select to"}, state.wanted_span)) {
    has_changed = true;
    if (first > last) first = last = first != first_before ? first : last;
  }
  if (has_changed) select_keys(editor, state.wanted_lane, first, last);
  const int clicked = button_row({{"Select all", "", "Every key of the lane  (Ctrl+A)"}, {"Select none"}});
  if (clicked == 0) select_all_keys(editor, state.wanted_lane);
  if (clicked == 1) editor.timeline.lanes.select_none();
}

void draw_retiming(const Ui& ui) {
  const auto [first, last] = selected_span(ui);
  ImGui::BeginDisabled(count_selected(ui) == 0);
  row_label("Start at");
  if (const std::optional<double> start = settled_field(ui, "Start at", first, 0.2F, 0, kLastKeyFrame))
    retime_selected_keys(ui.editor, *start, *start + (last - first));
  tooltip("Moves the keys");
  ImGui::EndDisabled();
  ImGui::BeginDisabled(count_selected(ui) < 2);
  row_label("Length");
  if (const std::optional<double> length = settled_field(ui, "Length", last - first, 0.2F, 1, kLastKeyFrame))
    retime_selected_keys(ui.editor, first, first + *length);
  tooltip("Scales the keys, to last this many frames");
  ImGui::EndDisabled();
}

void draw_turn(const Ui& ui) {
  static constexpr std::array kAxisNames = {"X", "Y", "Z"};
  Editor& editor = ui.editor;
  AnimationUi& state = ui.state.animation;
  const std::optional<SelectedTurn> turn = selected_turn(editor);
  if (turn && (std::exchange(state.turn_joint, editor.selection().joint()) != editor.selection().joint() ||
               ImGui::IsWindowAppearing())) {
    const int upright_axis = ui.scene().dimensions() == Dimensions::Two ? 2 : 1;
    state.turn_axis = main_axis_of(editor, *turn).value_or(upright_axis);
  }
  ImGui::BeginDisabled(!turn);
  row_label("Turn");
  ImGui::SetNextItemWidth((ImGui::GetContentRegionAvail().x - 3) / 2);
  const std::optional<double> wanted = settled_field(ui, "Turn", turn ? degrees_of(editor, *turn, state.turn_axis) : 0,
                                                     1, -kMostTurnDegrees, kMostTurnDegrees, "%.0f°");
  tooltip(turn ? "How far the picked joint turns over these keys, such as 270° or 720°"
               : "Pick a joint, and select the key that it turns to");
  ImGui::SameLine(0, 3);
  segments("Axis of the turn", kAxisNames, state.turn_axis);
  ImGui::EndDisabled();
  if (wanted) set_selected_turn(editor, state.turn_axis, static_cast<float>(*wanted));
}

void draw_key_actions(const Ui& ui) {
  Editor& editor = ui.editor;
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  const auto action = [&](const char* label, const char* glyph, const char* hint, bool can, void (*run)(Editor&)) {
    ImGui::BeginDisabled(!can);
    const bool is_clicked = button(label, glyph, width);
    tooltip(hint);
    ImGui::EndDisabled();
    if (!is_clicked) return;
    run(editor);
    ImGui::CloseCurrentPopup();
  };
  const bool has_keys = count_selected(ui) > 0;
  action("Copy keys", icon::kCopy, "Copy the selected keys  (Ctrl+C)", has_keys, copy_selected_keys);
  ImGui::SameLine();
  action("Paste keys", icon::kClipboardPaste, "Paste at the playhead  (Ctrl+V)",
         editor.timeline.copied_keys.has_value(), paste_copied_keys);
  action("Mirror keys", icon::kFlipHorizontal2, "Swap left and right in the selected keys  (X)", has_keys,
         mirror_selected_keys);
  ImGui::SameLine();
  action("Delete keys", icon::kTrash2, "Delete the selected keys  (Delete)", has_keys, delete_keys_at_hand);
}

}  // namespace

void draw_key_menu(const Ui& ui) {
  place_above_timeline(ui, control_labelled("Keys…").left, kKeyMenuWidth);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(6, 4));
  if (begin_popup("Keys…", "dialog")) {
    draw_selecting(ui);
    ImGui::Separator();
    ImGui::BeginDisabled(ui.editor.is_read_only);
    draw_retiming(ui);
    draw_turn(ui);
    ImGui::Separator();
    draw_key_actions(ui);
    ImGui::EndDisabled();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace limber::viewer
