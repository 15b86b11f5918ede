// The picked joint: its pose, and its limits.
#include "base/text.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

/// The fields for one axis of a range. Neither end can pass the other.
bool range_row(const char* label, Range3& range, int axis, float per_pixel, const char* format, float widest) {
  row_label(label);
  const float width = (ImGui::GetContentRegionAvail().x - 3) / 2;
  float& min = range.min[axis];
  float& max = range.max[axis];
  ImGui::SetNextItemWidth(width);
  const bool has_new_min = number_field(text({label, " min"}).c_str(), min, per_pixel, format, -widest, widest);
  if (has_new_min) max = std::max(min, max);
  ImGui::SameLine(0, 3);
  ImGui::SetNextItemWidth(width);
  const bool has_new_max = number_field(text({label, " max"}).c_str(), max, per_pixel, format, -widest, widest);
  if (has_new_max) min = std::min(min, max);
  return has_new_min || has_new_max;
}

bool edit_limits(Limits& limits) {
  static constexpr std::array kKinds = {"Free", "Per axis", "Cone"};
  static constexpr std::array kAxisLabels = {"About X", "About Y", "About Z"};
  int kind = static_cast<int>(limits.kind);
  bool has_changed = segments("Kind of limit", kKinds, kind);
  if (has_changed) {
    limits = {.kind = static_cast<LimitKind>(kind)};
    if (limits.kind == LimitKind::Axes) limits.range_degrees = {Vec3::Constant(-60), Vec3::Constant(60)};
    if (limits.kind == LimitKind::Cone) {
      limits.range_degrees = {{0, -45, 0}, {0, 45, 0}};
      limits.swing_degrees = 60;
    }
  }
  if (limits.kind == LimitKind::Axes) {
    for (int k = 0; k < 3; ++k) has_changed |= range_row(kAxisLabels[k], limits.range_degrees, k, 0.5F, "%.0f°", 360);
    paragraph("Equal ends lock an axis.");
  }
  if (limits.kind == LimitKind::Cone) {
    has_changed |= number_row("Swing", limits.swing_degrees, 0.5F, "%.0f°", 0, 180);
    has_changed |= range_row("Twist", limits.range_degrees, 1, 0.5F, "%.0f°", 180);
  }
  return has_changed;
}

bool edit_slide(std::optional<Range3>& slide, float size_parent) {
  static constexpr std::array kAxisLabels = {"Along X", "Along Y", "Along Z"};
  bool slides = slide.has_value();
  bool has_changed = check_row("Slides", slides);
  if (has_changed)
    slide = slides ? std::optional(Range3{Vec3::Constant(-0.1F * size_parent), Vec3::Constant(0.1F * size_parent)})
                   : std::nullopt;
  for (int k = 0; slide && k < 3; ++k)
    has_changed |= range_row(kAxisLabels[k], *slide, k, 1e-3F * size_parent, length_format(size_parent), 1e9F);
  return has_changed;
}

}  // namespace

void draw_joint_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  const int index = editor.selection().joint();
  if (index < 0) {
    paragraph("Pick a joint to see its pose and its limits.");
    return;
  }
  ui.state.is_joint_panel_shown = true;
  paragraph(joint_label(ui.skeleton(), index), palette.text);
  for (const auto& [label, channel] :
       {std::pair{"Rotation", Channel::Rotation}, {"Position", Channel::Translation}, {"Scale", Channel::Scale}}) {
    row_label(label);
    channel_fields(ui, index, channel, label);
  }
  if (bool pinned = is_pinned(editor.scene(), index); check_row("Pinned", pinned)) toggle_pin(editor, index);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 86);
  if (button("Reset", icon::kRotateCcw, -1)) {
    const Transform rest = ui.skeleton()[index].rest;
    editor.edit_once([&](Scene& scene) { scene.set_local(index, {rest.rotation, rest.translation, rest.scale}); });
  }

  heading("Limits");
  Joint joint = ui.skeleton()[index];
  bool has_changed = edit_limits(joint.limits);
  row_label("Stiffness");
  has_changed |= vector_fields("Stiffness", joint.stiffness, 0.005F, "%.2f", 7, 0, 1);
  has_changed |= edit_slide(joint.translation_limits, editor.guide().size_in_parent(ui.scene(), index));
  if (has_changed) editor.edit([&](Scene& scene) { scene.update_joint(index, joint); });
}

}  // namespace limber::viewer
