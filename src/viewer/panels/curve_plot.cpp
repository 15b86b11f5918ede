// Curves drawn: against time in the timeline, and as paths in the viewport.
#include "base/text.h"
#include "viewer/editor/plots.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

constexpr int kPathSteps = 240;

/// Which of the picked joint's channels is plotted.
Channel choose_plotted_channel(const Ui& ui, float x, float y, float width) {
  bool& plots_position = ui.state.animation.plots_position;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 3));
  for (const bool is_position : {false, true}) {
    ImGui::SetCursorScreenPos({x - 7, y + (is_position ? 24.0F : 0)});
    if (list_row(is_position ? 1 : 0, is_position ? "Position" : "Rotation", is_position == plots_position, width))
      plots_position = is_position;
  }
  ImGui::PopStyleVar();
  return plots_position ? Channel::Translation : Channel::Rotation;
}

}  // namespace

void draw_curve_plot(const Ui& ui, const TimeAxis& axis, float label_x, float top, float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  TrackId id{ui.editor.selection().handle(), Channel::Target};
  if (id.owner >= 0) {
    list.AddText({label_x, top + 3}, palette.muted, "Travel");
  } else if (ui.editor.selection().prop() >= 0) {
    id = {ui.editor.selection().prop(), choose_plotted_channel(ui, label_x, top, 72), OwnerKind::Prop};
  } else if (ui.editor.selection().joint() >= 0) {
    id = {ui.editor.selection().joint(), choose_plotted_channel(ui, label_x, top, 72)};
  }
  const int steps = std::max(static_cast<int>((axis.right - axis.left) / 2), 1);
  std::vector<Vec3> values =
      id.owner < 0 ? std::vector<Vec3>() : plot_track(ui.scene(), id, axis.start_frame, axis.end_frame, steps);
  if (values.empty()) {
    const char* const words = id.owner < 0 ? "Pick a joint to see its curves." : "This channel has no keys.";
    const ImVec2 at = (ImVec2(axis.left + axis.right, top + bottom) - ImGui::CalcTextSize(words)) / 2;
    list.AddRectFilled(at - ImVec2(8, 3), at + ImGui::CalcTextSize(words) + ImVec2(8, 3), palette.panel, 6);
    list.AddText({std::floor(at.x), std::floor(at.y)}, palette.muted, words);
    return;
  }

  // How a target moves says more than where it is.
  if (const Vec3 first = values[0]; !id.is_of_joint()) {
    for (Vec3& value : values) value -= first;
  }
  const bool is_rotation = id.channel == Channel::Rotation;
  const auto is_shown = [&](int k) { return ui.scene().dimensions() == Dimensions::Three || (k == 2) == is_rotation; };
  float low = kInfinity;
  float high = -kInfinity;
  for (const Vec3& value : values) {
    for (int k = 0; k < 3; ++k) {
      if (!is_shown(k)) continue;
      low = std::min(low, value[k]);
      high = std::max(high, value[k]);
    }
  }
  // So that rounding is not blown up into a curve.
  const float least_span = is_rotation ? 2 : 0.01F * ui.editor.guide().size;
  const float padding = std::max(least_span - (high - low), 0.0F) / 2;
  low -= padding;
  high += padding;
  const auto y_of = [&](float value) { return std::lerp(bottom - 4, top + 2, (value - low) / (high - low)); };
  if (low < 0 && high > 0)
    list.AddLine({axis.left, std::floor(y_of(0))}, {axis.right, std::floor(y_of(0))}, palette.border);
  float legend_x = label_x;
  for (int k = 0; k < 3; ++k) {
    if (!is_shown(k)) continue;
    for (int step = 0; step <= steps; ++step) {
      list.PathLineTo({std::lerp(axis.left, axis.right, static_cast<float>(step) / static_cast<float>(steps)),
                       y_of(values[step][k])});
    }
    list.PathStroke(color::kAxes[k], 0, 1.5F);
    list.AddText({std::exchange(legend_x, legend_x + 16), bottom - 20}, color::kAxes[k], std::array{"X", "Y", "Z"}[k]);
  }
  for (const float value : {low, high}) {
    std::array<char, 32> number{};
    const bool is_whole = is_rotation || high - low > 20;
    const double shown = is_whole ? std::nearbyint(value) + 0.0 : value;  // the sum is never -0
    std::snprintf(number.data(), number.size(), is_whole ? "%.0f%s" : "%.2g%s", shown, is_rotation ? "°" : "");
    const ImVec2 size = ImGui::CalcTextSize(number.data());
    const ImVec2 at(ui.layout.is_narrow ? axis.left + 4 : axis.left - size.x - 8, value == high ? top : bottom - 17);
    list.AddRectFilled(at - ImVec2(3, 0), at + size + ImVec2(3, 0), color::faded(palette.panel, 0.75F), 4);
    list.AddText(at, palette.muted, number.data());
  }
}

void draw_handle_paths(const Ui& ui) {
  const Clip* const clip = ui.scene().active_clip();
  if (clip == nullptr || ui.editor.is_read_only) return;
  const Document& document = ui.scene().document();
  const View view = ui.editor.view();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const Handle& handle : document.handles) {
    const bool is_picked = handle.id == ui.editor.selection().handle();
    const Curve* const curve = clip->find({handle.id, Channel::Target});
    if (curve == nullptr || !(is_picked || handle.enabled)) continue;
    const ImU32 tint = color::faded(palette.good, is_picked ? 1 : 0.5F);
    std::optional<Vec2> last;
    for (const Vec3& point : plot_track(ui.scene(), {handle.id, Channel::Target}, curve->time(0) * document.fps,
                                        curve->times->back() * document.fps, kPathSteps)) {
      if (view.depth(point) <= 0) {
        list.PathStroke(tint, 0, 1.5F);
      } else if (const Vec2 pixel = view.project(point); !last || (pixel - *last).norm() > 1) {
        list.PathLineTo(to_im(*(last = pixel)));
      }
    }
    list.PathStroke(tint, 0, 1.5F);
    for (int key = 0; key < curve->size() && curve->size() < kPathSteps; ++key) {
      const Vec3 point(curve->value(key).data());
      if (view.depth(point) > 0) list.AddNgonFilled(to_im(view.project(point)), is_picked ? 4.5F : 3, tint, 4);
    }
  }
}

}  // namespace limber::viewer
