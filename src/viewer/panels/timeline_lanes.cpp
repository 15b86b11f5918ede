// The timeline's lanes of keys.
#include <imgui_internal.h>

#include "base/text.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

/// Keys that are nearer than this on the screen are drawn as bars.
constexpr float kLeastDiamondPixels = 6;

void operate_lane(const Ui& ui, const TimeAxis& axis, Lane lane) {
  std::optional<LaneGesture>& gesture = ui.state.animation.gesture;
  const double frame = axis.unbounded_frame_at(ImGui::GetMousePos().x);
  if (ImGui::IsItemActivated()) {
    const bool adds = ImGui::GetIO().KeyShift || ui.state.animation.adds_to_selection;
    gesture.emplace(ui.editor, lane, frame, axis.frames_per_pixel(), adds);
  }
  if (!gesture || gesture->lane() != lane) return;
  if (ImGui::IsItemActive()) {
    if (current_press().kind != Press::Kind::Click && ImGui::IsMousePosValid()) gesture->move(ui.editor, frame);
    return;
  }
  // A press that was interrupted, as by the loss of the focus, changes nothing.
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) gesture->release(ui.editor);
  gesture.reset();
}

/// To the keyboard, a lane is the frame of its key at the playhead. Setting that moves the key.
void note_lane(const Ui& ui, Lane lane) {
  constexpr int kMostListed = 20;
  const std::vector<double>& frames = ui.editor.timeline.key_frames(ui.editor, lane);
  const double frame = ui.scene().document().frame;
  const bool is_at_key = std::ranges::binary_search(frames, frame);
  Control& control = note_control("spinbutton", lane == Lane::All ? "Lane of all keys" : "Lane of picked keys");
  control.name = lane == Lane::All ? "Frame of this key" : "Frame of this key of what is picked";
  control.is_disabled = ui.editor.is_read_only || !is_at_key;
  control.value_text = is_at_key ? text({frame}) : "";
  control.step = 1;
  control.hint = frames.empty() ? "No keys" : "Keys at";
  for (int i = 0; i < std::min(count(frames), kMostListed); ++i) control.hint += text({i > 0 ? ", " : " ", frames[i]});
  if (count(frames) > kMostListed) control.hint += text({" and ", count(frames) - kMostListed, " more"});
  if (const std::optional<float> to_frame = requested(ControlAction::SetValue))
    move_key(ui.editor, lane, frame, std::clamp<double>(std::nearbyint(*to_frame), 0, 1e7));
}

void draw_diamond(float x, float y, float radius, ImU32 tint) {
  ImGui::GetWindowDrawList()->AddNgonFilled({std::floor(x) + 0.5F, y}, radius, tint, 4);
}

/// At most one mark for each pixel, so that a long capture costs no more than a short one. `all` are the keys that
/// they must leave room for.
void draw_keys(std::span<const double> frames, std::span<const double> all, const TimeAxis& axis, float y,
               bool are_selected) {
  auto key = std::ranges::lower_bound(frames, axis.start_frame - frame_slack(axis.start_frame));
  while (key != frames.end() && *key <= axis.end_frame + frame_slack(axis.end_frame)) {
    const auto place = std::ranges::lower_bound(all, *key);
    double gap = axis.end_frame - axis.start_frame;
    if (place != all.begin()) gap = std::min(gap, *key - place[-1]);
    if (all.end() - place > 1) gap = std::min(gap, place[1] - *key);
    const auto room = static_cast<float>(gap / axis.frames_per_pixel());
    const float x = std::floor(axis.x_of(*key));
    if (room >= kLeastDiamondPixels) {
      draw_diamond(x, y, std::min(room * 0.42F, 5.5F) + (are_selected ? 1.5F : 0),
                   are_selected ? palette.warning : palette.text);
    } else {
      ImGui::GetWindowDrawList()->AddRectFilled({x, y - 4}, {x + (room < 2 ? 2.0F : 1.0F), y + 4},
                                                are_selected ? palette.warning : palette.muted);
    }
    key = std::lower_bound(key + 1, frames.end(), axis.unbounded_frame_at(x + 1));
  }
}

/// Over the last item: the selected keys or, in a drag, where they would land; and the grips that scale them.
void draw_selection(const Ui& ui, const TimeAxis& axis, Lane lane, float y) {
  KeyLanes& lanes = ui.editor.timeline.lanes;
  const std::vector<double>& selected = lanes.selection(ui.editor).frames;
  if (selected.empty() || lanes.selected_lane() != lane) return;
  const std::vector<double>& all = lanes.frames(ui.editor, lane);
  const LaneGesture* const drag = retiming_gesture(ui);
  const std::vector<double> landings =
      drag != nullptr ? spread_frames(selected, drag->first_frame(), drag->last_frame()) : std::vector<double>();
  const std::vector<double>& shown = drag != nullptr ? landings : selected;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (shown.size() > 1 && !ui.editor.is_read_only) {
    const float left = std::floor(axis.x_of(shown.front())) - LaneGesture::kGripPixels;
    const float right = std::floor(axis.x_of(shown.back())) + LaneGesture::kGripPixels + 1;
    list.AddRectFilled({std::max(left, axis.left - 99), y - 9}, {std::min(right, axis.right + 99), y + 9},
                       color::faded(palette.warning, 0.16F));
    for (const float x : {left, right}) list.AddRectFilled({x - 2, y - 9}, {x + 2, y + 9}, palette.warning, 2);
    note_place("Grip of the first key", Vec2(left, y));
    note_place("Grip of the last key", Vec2(right, y));
  }
  draw_keys(shown, drag != nullptr ? landings : all, axis, y, true);
}

void draw_box(const Ui& ui, const TimeAxis& axis, Lane lane, float y) {
  const std::optional<LaneGesture>& gesture = ui.state.animation.gesture;
  if (!gesture || gesture->lane() != lane || gesture->kind() != LaneGesture::Kind::Box || !gesture->has_moved()) return;
  const ImVec2 min(axis.x_of(gesture->first_frame()), y - 10);
  const ImVec2 max(axis.x_of(gesture->last_frame()), y + 10);
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, color::faded(palette.accent, 0.2F), 3);
  ImGui::GetWindowDrawList()->AddRect(min, max, palette.accent, 3);
}

std::string picked_lane_label(const Ui& ui) {
  const Selection& picked = ui.editor.selection();
  if (picked.handle() >= 0)
    return text({icon::kCrosshair, " ", joint_label(ui.skeleton(), ui.scene().handle(picked.handle()).end)});
  if (const Prop* const prop = ui.editor.picked_prop()) return prop_label(ui.scene().document(), *prop);
  if (picked.joints().size() > 1) return text({picked.joints().size(), " joints"});
  return picked.joint() < 0 ? "Picked" : joint_label(ui.skeleton(), picked.joint());
}

}  // namespace

const LaneGesture* retiming_gesture(const Ui& ui) {
  const std::optional<LaneGesture>& gesture = ui.state.animation.gesture;
  const bool retimes = gesture && gesture->has_moved() && gesture->kind() != LaneGesture::Kind::Scrub &&
                       gesture->kind() != LaneGesture::Kind::Box &&
                       !ui.editor.timeline.lanes.selection(ui.editor).frames.empty();
  return retimes ? &*gesture : nullptr;
}

void draw_lane(const Ui& ui, const TimeAxis& axis, Lane lane, float label_x, float top) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  time_strip(lane == Lane::All ? "all keys" : "picked keys", axis, top, kLaneHeight);
  note_lane(ui, lane);
  operate_lane(ui, axis, lane);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(min + ImVec2(0, 1), max - ImVec2(0, 1), color::faded(palette.field, 0.6F), 5);
  const float label_end = min.x - 4;
  ImGui::PushStyleColor(ImGuiCol_Text, palette.muted);
  ImGui::RenderTextEllipsis(&list, {label_x, top + 3}, {label_end, max.y}, label_end, label_end,
                            legible(lane == Lane::All ? "All keys" : picked_lane_label(ui)).c_str(), nullptr, nullptr);
  ImGui::PopStyleColor();

  const float y = top + (kLaneHeight / 2);
  const std::vector<double>& frames = ui.editor.timeline.key_frames(ui.editor, lane);
  list.PushClipRect(min, max, true);
  draw_keys(frames, frames, axis, y, false);
  if (ImGui::IsItemHovered() && !ui.state.animation.gesture && !ui.state.is_touched) {
    const std::optional<double> hovered = frame_near(frames, axis.unbounded_frame_at(ImGui::GetMousePos().x),
                                                     LaneGesture::kKeyGrabPixels * axis.frames_per_pixel());
    if (hovered) draw_diamond(axis.x_of(*hovered), y, 7, palette.text);
  }
  draw_selection(ui, axis, lane, y);
  draw_box(ui, axis, lane, y);
  list.PopClipRect();
}

}  // namespace limber::viewer
