// The timeline's ruler, its lanes of keys and the playhead.
#include <imgui_internal.h>

#include "base/text.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

constexpr float kRulerHeight = 24;
constexpr float kLaneHeight = 23;
constexpr float kKeyGrabPixels = 8;

/// The least of 1, 2, 5, 10, 20... frames that leaves room for a number.
double tick_spacing(const TimeAxis& axis) {
  const double least = std::max(44 * (axis.end_frame - axis.start_frame) / (axis.right - axis.left), 1.0);
  for (double power = 1;; power *= 10) {
    for (const double factor : {1, 2, 5}) {
      if (power * factor >= least) return power * factor;
    }
  }
}

void scrub(const Ui& ui, const TimeAxis& axis) {
  Timeline& timeline = ui.editor.timeline;
  if (ImGui::IsItemActivated()) timeline.set_playing(ui.editor, false);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    timeline.seek(ui.editor, std::nearbyint(axis.frame_at(ImGui::GetMousePos().x)));
  if (ImGui::IsItemDeactivated()) ui.editor.emit("change");
}

void strip(const char* id, const TimeAxis& axis, float top, float height) {
  ImGui::SetCursorScreenPos({axis.left - kKeyGrabPixels, top});
  ImGui::InvisibleButton(id, {axis.right - axis.left + (2 * kKeyGrabPixels), height});
}

void draw_ruler(const Ui& ui, const TimeAxis& axis, float top, float bottom) {
  strip("ruler", axis, top, kRulerHeight);
  scrub(ui, axis);
  note_place("Start of the ruler", Vec2(axis.left, top + 10));
  note_place("End of the ruler", Vec2(axis.right, top + 10));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double spacing = tick_spacing(axis);
  const float playhead = axis.x_of(ui.scene().document().frame);
  for (auto tick = static_cast<std::int64_t>(std::ceil(axis.start_frame / spacing));; ++tick) {
    const double frame = static_cast<double>(tick) * spacing;
    if (frame > axis.end_frame) break;
    const float x = std::floor(axis.x_of(frame));
    const std::string number = text({static_cast<std::int64_t>(frame)});
    const float width = ImGui::CalcTextSize(number.c_str()).x;
    list.AddRectFilled({x, top + kRulerHeight - 3}, {x + 1, bottom}, palette.border);
    if (std::abs(x - playhead) > width + 8)
      list.AddText({std::floor(x - (width / 2)), top + 2}, palette.muted, number.c_str());
  }
}

/// What the last bake found: misses as a band, and compensation as arrows.
void draw_bake_marks(const Ui& ui, const TimeAxis& axis, float y) {
  const BakeReport* const report = ui.editor.baker.report(ui.scene());
  if (report == nullptr) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto mark = [&](const std::vector<double>& frames, auto draw) {
    float last = axis.left - 2;
    for (const double frame : frames) {
      if (const float x = axis.x_of(frame); x > last + 1 && frame <= axis.end_frame) draw(last = x);
    }
  };
  const float half = std::max((axis.x_of(1) - axis.x_of(0)) / 2, 1.0F);
  mark(report->missed_frames, [&](float x) { list.AddRectFilled({x - half, y - 3}, {x + half, y}, palette.warning); });
  mark(report->compensation_frames, [&](float x) {
    list.AddTriangleFilled({x - 4, y - 5}, {x + 4, y - 5}, {x, y + 2}, color::kPole);
  });
}

std::optional<double> key_under_pointer(const std::vector<double>& frames, const TimeAxis& axis) {
  const float x = ImGui::GetMousePos().x;
  const auto after = std::ranges::lower_bound(frames, axis.frame_at(x));
  std::optional<double> found;
  float nearest = kKeyGrabPixels;
  for (auto key = after == frames.begin() ? after : after - 1; key != frames.end() && key <= after; ++key) {
    if (const float distance = std::abs(axis.x_of(*key) - x); distance <= nearest) {
      nearest = distance;
      found = *key;
    }
  }
  return found;
}

/// A press on a key picks it and a drag moves it; anywhere else, they scrub.
void operate_lane(const Ui& ui, const TimeAxis& axis, Lane lane) {
  Timeline& timeline = ui.editor.timeline;
  AnimationUi& state = ui.state.animation;
  if (ImGui::IsItemActivated()) {
    const std::optional<double> frame = key_under_pointer(timeline.key_frames(ui.editor, lane), axis);
    state.held_key = frame ? std::optional(PickedKey{lane, *frame}) : std::nullopt;
    if (frame) timeline.pick_key(ui.editor, {lane, state.drop_frame = *frame});
  }
  if (!state.held_key) {
    scrub(ui, axis);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4) && !ui.editor.is_read_only) {
    state.drop_frame = std::nearbyint(axis.frame_at(ImGui::GetMousePos().x));
  } else if (ImGui::IsItemDeactivated()) {
    timeline.move_key(ui.editor, *std::exchange(state.held_key, std::nullopt), state.drop_frame);
  }
}

/// To the keyboard, a lane is the frame of its key at the playhead. Setting that moves the key.
void note_lane(const Ui& ui, Lane lane) {
  constexpr int kMostListed = 20;
  Timeline& timeline = ui.editor.timeline;
  const std::vector<double>& frames = timeline.key_frames(ui.editor, lane);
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
    timeline.move_key(ui.editor, {lane, frame}, std::clamp<double>(std::nearbyint(*to_frame), 0, 1e7));
}

void draw_lane(const Ui& ui, const TimeAxis& axis, Lane lane, const std::string& label, float label_x, float top) {
  Timeline& timeline = ui.editor.timeline;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  strip(lane == Lane::All ? "all keys" : "picked keys", axis, top, kLaneHeight);
  note_lane(ui, lane);
  operate_lane(ui, axis, lane);
  const std::vector<double>& frames = timeline.key_frames(ui.editor, lane);
  const std::optional<double> hovered = ImGui::IsItemHovered() ? key_under_pointer(frames, axis) : std::nullopt;
  list.AddRectFilled(ImGui::GetItemRectMin() + ImVec2(0, 1), ImGui::GetItemRectMax() - ImVec2(0, 1),
                     color::faded(palette.field, 0.6F), 5);
  const float label_end = axis.left - kKeyGrabPixels - 4;
  ImGui::PushStyleColor(ImGuiCol_Text, palette.muted);
  ImGui::RenderTextEllipsis(&list, {label_x, top + 3}, {label_end, top + kLaneHeight}, label_end, label_end,
                            legible(label).c_str(), nullptr, nullptr);
  ImGui::PopStyleColor();

  const float y = top + (kLaneHeight / 2);
  const auto diamond = [&](double frame, float radius, ImU32 tint) {
    list.AddNgonFilled({std::floor(axis.x_of(frame)) + 0.5F, y}, radius, tint, 4);
  };
  const auto first = std::ranges::lower_bound(frames, axis.start_frame);
  const auto last = std::ranges::upper_bound(frames, axis.end_frame);
  const float room = (axis.right - axis.left) / static_cast<float>(last - first + 1);
  float drawn = -kInfinity;
  for (auto key = first; key != last; ++key) {
    const float x = std::floor(axis.x_of(*key));
    if (room >= 6) {
      diamond(*key, std::min(room * 0.42F, 5.5F), palette.text);
    } else if (x > drawn) {  // too many for diamonds
      list.AddRectFilled({x, y - 4}, {(drawn = x) + (room < 2 ? 2.0F : 1.0F), y + 4}, palette.muted);
    }
  }
  if (hovered) diamond(*hovered, 7, palette.text);
  const std::optional<PickedKey>& held = ui.state.animation.held_key;
  if (const auto picked = timeline.picked_key(ui.editor); picked && picked->lane == lane) {
    if (held) diamond(picked->frame, 7, palette.raised);
    diamond(held ? ui.state.animation.drop_frame : picked->frame, 7, palette.warning);
  }
}

void draw_playhead(const Ui& ui, const TimeAxis& axis, float top, float bottom, bool is_head) {
  const AnimationUi& state = ui.state.animation;
  const double frame = state.held_key ? state.drop_frame : ui.scene().document().frame;
  const float x = std::floor(std::clamp(axis.x_of(frame), axis.left, axis.right));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 tint = ui.editor.timeline.keys_automatically ? IM_COL32(204, 62, 72, 255) : palette.accent_fill;
  if (!is_head) {
    list.AddRectFilled({x - 0.5F, top + 19}, {x + 1.5F, bottom}, tint);
    return;
  }
  const std::string number = text({static_cast<std::int64_t>(std::nearbyint(frame))});
  const float half = std::floor(ImGui::CalcTextSize(number.c_str()).x / 2);
  list.AddRectFilled({x - half - 6, top}, {x + half + 7, top + 19}, tint, 5);
  list.AddText({x - half, top + 2}, color::kWhite, number.c_str());
}

std::string picked_label(const Ui& ui) {
  const Editor& editor = ui.editor;
  if (editor.selection().handle() >= 0)
    return text(
        {icon::kCrosshair, " ", joint_label(ui.skeleton(), ui.scene().handle(editor.selection().handle()).end)});
  if (editor.selection().joints().size() > 1) return text({editor.selection().joints().size(), " joints"});
  return editor.selection().joint() < 0 ? "Picked" : joint_label(ui.skeleton(), editor.selection().joint());
}

}  // namespace

void draw_tracks(const Ui& ui) {
  const Timeline& timeline = ui.editor.timeline;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far = corner + ImGui::GetContentRegionAvail();
  const float label_x = corner.x + 6;
  const float left = label_x + (ui.layout.is_narrow ? 70.0F : 124.0F);
  const TimeAxis axis{timeline.start_frame(), timeline.end_frame(), left, std::max(far.x - 12, left + 20)};
  const float lanes_top = corner.y + kRulerHeight;
  draw_ruler(ui, axis, corner.y, far.y);
  draw_playhead(ui, axis, corner.y, far.y, false);
  draw_lane(ui, axis, Lane::All, "All keys", label_x, lanes_top);
  draw_lane(ui, axis, Lane::Picked, picked_label(ui), label_x, lanes_top + kLaneHeight);
  if (const float top = lanes_top + (2 * kLaneHeight); ui.state.animation.shows_plot && far.y > top + 20) {
    strip("plot", axis, top, far.y - top);
    scrub(ui, axis);
    draw_curve_plot(ui, axis, label_x, top + 6, far.y);
  }
  draw_bake_marks(ui, axis, lanes_top);
  draw_playhead(ui, axis, corner.y, far.y, true);
}

}  // namespace limber::viewer
