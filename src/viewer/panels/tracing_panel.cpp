// The reference image's controls, and the card that says why a drag does not move the camera.
#include "viewer/editor/tracing.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

void draw_placing_rows(Editor& editor, Reference reference) {
  wide_check_row("Drag to move the image", editor.is_placing_reference);
  constexpr float kMostOffset = 100 * Reference::kMostOffset;
  Vec3 offset(100 * reference.offset.x(), 100 * reference.offset.y(), 0);
  row_label("Offset");
  if (vector_fields("Image offset", offset, 0.2F, "%.1f%%", 3, -kMostOffset, kMostOffset)) {
    reference.offset = offset.head<2>() / 100;
    place_reference(editor, reference);
  }
  if (float scale = 100 * reference.scale;
      number_row("Image size", scale, 0.3F, "%.1f%%", 100 / Reference::kMostScale, 100 * Reference::kMostScale)) {
    reference.scale = scale / 100;
    place_reference(editor, reference);
  }
}

}  // namespace

void draw_reference_rows(const Ui& ui) {
  Editor& editor = ui.editor;
  heading("Reference image");
  const int clicked = ui.scene().document().reference.image ? button_row({{"Choose an image…"}, {"Clear the image"}})
                                                            : button_row({{"Choose an image…", icon::kImage}});
  if (clicked == 0) editor.emit("reference");
  if (clicked == 1) set_reference_image(editor, nullptr);
  Reference reference = ui.scene().document().reference;
  if (!reference.image) return;
  if (button("Take this pose", icon::kPersonStanding, -1)) editor.emit("takePose");
  bool has_changed = share_row("Opacity", reference.opacity);
  if (float clearness = 1 - reference.figure_opacity; share_row("See-through", clearness)) {
    reference.figure_opacity = 1 - clearness;
    has_changed = true;
  }
  if (has_changed) editor.edit([&](Scene& scene) { scene.set_reference(reference); });
  draw_placing_rows(editor, reference);
}

void draw_tracing_card(const Ui& ui) {
  Editor& editor = ui.editor;
  if (!editor.is_placing_reference && !editor.is_camera_locked()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(2, 2));
  const float right = ui.layout.viewport.free_area.max().x() - (ui.layout.is_narrow ? 6.0F : 12.0F);
  begin_card("Tracing", "group", {right, 68}, Vec2::Zero(), {1, 0});
  ImGui::PopStyleVar();
  if (editor.is_placing_reference) {
    if (tool_button(icon::kCheck, "Done moving", "Go back to posing  (Esc)", std::nullopt, true))
      editor.is_placing_reference = false;
  } else if (tool_button(icon::kLock, "Unlock the camera", "It is locked for tracing", std::nullopt, true)) {
    lock_camera(editor, false);
  }
  ImGui::End();
}

}  // namespace limber::viewer
