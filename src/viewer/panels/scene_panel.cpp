// The figures, the camera, the light and the reference image.
#include "base/text.h"
#include "figures/figures.h"
#include "posing/skeleton_edits.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/tracing.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

std::string figure_label(const Document& document, int index) {
  const Figure& figure = document.figures[index];
  const auto built_in = std::ranges::find(built_in_figures(), figure.built_in, &BuiltIn::name);
  const char* const kind = figure.model ? "Model" : "Skeleton";
  return text({index + 1, "  ", built_in == built_in_figures().end() ? kind : built_in->label});
}

void draw_figure_buttons(const Ui& ui) {
  Editor& editor = ui.editor;
  const int clicked = button_row({{"Add a figure", icon::kPlus}, {"Remove it", icon::kTrash2}});
  if (clicked == 0) ImGui::OpenPopup("Add a figure");
  if (clicked == 1 && count(ui.scene().document().figures) == 1) {
    editor.notice = {"A scene needs one figure. Add another first."};
  } else if (clicked == 1) {
    editor.restructure([&](Document& document) { delete_figure(document, editor.selection().figure()); });
  }
  if (!begin_popup("Add a figure")) return;
  for (const BuiltIn& figure : built_in_figures()) {
    if (menu_item(figure_icon(figure.name), figure.label)) add_figures(editor, make_figure(figure.name));
  }
  if (menu_item(icon::kFolderOpen, "From a file…")) editor.emit("open", "add");
  ImGui::EndPopup();
}

void draw_figure_list(const Ui& ui) {
  Editor& editor = ui.editor;
  for (int f = 0; f < count(ui.scene().document().figures); ++f) {
    if (list_row(f, figure_label(ui.scene().document(), f), f == editor.selection().figure())) editor.pick_figure(f);
  }
}

void draw_camera_and_light(const Ui& ui) {
  Editor& editor = ui.editor;
  const bool is_flat = ui.scene().dimensions() == Dimensions::Two;
  heading("Camera");
  ImGui::BeginDisabled(is_flat || editor.is_camera_locked());
  const std::span<const StandardView> views = standard_views();
  for (int row = 0; row < count(views); row += 3) {
    const int clicked = button_row({{views[row].label}, {views[row + 1].label}, {views[row + 2].label}});
    if (clicked >= 0) look_from(editor, views[row + clicked]);
  }
  if (float length = editor.camera().focal_length; slider_row("Focal length", length, 14, 200, "%.0f mm"))
    set_focal_length(editor, length);
  ImGui::EndDisabled();
  if (bool is_locked = editor.is_camera_locked(); wide_check_row("Lock the camera", is_locked))
    lock_camera(editor, is_locked);

  ImGui::BeginDisabled(is_flat);
  heading("Light");
  Light light = ui.scene().document().light;
  bool has_changed = slider_row("Direction", light.azimuth_degrees, -180, 180, "%.0f°");
  has_changed |= slider_row("Height", light.elevation_degrees, 5, 90, "%.0f°");
  if (has_changed) editor.edit([&](Scene& scene) { scene.set_light(light); });
  ImGui::EndDisabled();
}

}  // namespace

void draw_scene_panel(const Ui& ui) {
  draw_figure_buttons(ui);  // Above the list, so that they stay where they are as it grows.
  draw_figure_list(ui);
  draw_camera_and_light(ui);
  draw_reference_rows(ui);
}

}  // namespace limber::viewer
