// The timeline's ruler and playhead, and where its tracks go.
#include "base/text.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

constexpr float kRulerHeight = 24;
/// Past each end of the axis, which is room for a key there and its grip.
constexpr float kStripMargin = 16;

/// The least of 1, 2, 5, 10, 20... frames that leaves room for a number.
double tick_spacing(const TimeAxis& axis) {
  const double least = std::max((axis.end_frame < 1000 ? 44 : 64) * axis.frames_per_pixel(), 1.0);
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
    timeline.scrub(ui.editor, axis.frame_at(ImGui::GetMousePos().x));
  if (ImGui::IsItemDeactivated()) ui.editor.emit("change");
}

void draw_ruler(const Ui& ui, const TimeAxis& axis, float top, float bottom) {
  time_strip("ruler", axis, top, kRulerHeight);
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
  mark(report->compensation_frames,
       [&](float x) { list.AddTriangleFilled({x - 4, y - 5}, {x + 4, y - 5}, {x, y + 2}, color::kPole); });
}

void draw_playhead(const Ui& ui, const TimeAxis& axis, float top, float bottom, bool is_head) {
  // While keys are dragged, it tells where the end that is held would land.
  const LaneGesture* const drag = retiming_gesture(ui);
  double frame = ui.scene().document().frame;
  if (drag != nullptr) frame = drag->kind() == LaneGesture::Kind::ScaleLast ? drag->last_frame() : drag->first_frame();
  if (drag == nullptr && ui.editor.timeline.window.is_zoomed() && (frame < axis.start_frame || frame > axis.end_frame))
    return;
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
  list.AddText({x - half, top + 2}, tint == palette.accent_fill ? palette.on_accent : color::kWhite, number.c_str());
}

}  // namespace

void time_strip(const char* id, const TimeAxis& axis, float top, float height) {
  ImGui::SetCursorScreenPos({axis.left - kStripMargin, top});
  ImGui::InvisibleButton(id, {axis.right - axis.left + (2 * kStripMargin), height});
}

void draw_tracks(const Ui& ui) {
  TimeWindow& window = ui.editor.timeline.window;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far = corner + ImGui::GetContentRegionAvail() - ImVec2(0, kTimeBarHeight + 2);
  const float label_x = corner.x + 6;
  const float left = label_x + (ui.layout.is_narrow ? 76.0F : 130.0F);
  const TimeAxis axis{window.start_frame(), window.end_frame(), left, std::max(far.x - kStripMargin, left + 20)};
  const float lanes_top = corner.y + kRulerHeight;
  draw_ruler(ui, axis, corner.y, far.y);
  draw_playhead(ui, axis, corner.y, far.y, false);
  draw_lane(ui, axis, Lane::All, label_x, lanes_top);
  draw_lane(ui, axis, Lane::Picked, label_x, lanes_top + kLaneHeight);
  if (const float top = lanes_top + (2 * kLaneHeight); ui.state.animation.shows_plot && far.y > top + 20) {
    time_strip("plot", axis, top, far.y - top);
    scrub(ui, axis);
    draw_curve_plot(ui, axis, label_x, top + 6, far.y);
  }
  draw_bake_marks(ui, axis, lanes_top);
  draw_playhead(ui, axis, corner.y, far.y, true);
  ImGui::SetCursorScreenPos({corner.x, far.y + 4});
  draw_time_bar(ui);

  ui.state.animation.pinch.area = {Vec2(axis.left, corner.y), Vec2(axis.right, far.y)};
  if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsWindowHovered())
    window.zoom(std::pow(1.4, wheel), axis.frame_at(ImGui::GetMousePos().x));
}

}  // namespace limber::viewer
