// Ready-made poses, and what can be done to a whole figure.
#include "viewer/editor/commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

void draw_body_switch(Editor& editor, const char* label, bool Document::* field, const char* hint) {
  if (bool is_on = editor.scene().document().*field; check_row(label, is_on))
    editor.edit_once([&](Scene& scene) { scene.edit([&](Document& document) { document.*field = is_on; }); });
  tooltip(hint);
}

void draw_body_switches(Editor& editor) {
  heading("In a drag");
  draw_body_switch(editor, "Solid", &Document::is_solid,
                   "No part enters another, or the floor. Hold Alt to suspend it");
  draw_body_switch(editor, "Balance", &Document::keeps_balance,
                   "The weight stays over the feet. Hold Alt to suspend it");
  if (bool has_handles = editor.tool() == Tool::Body; check_row("Six handles", has_handles))
    editor.set_tool(has_handles ? Tool::Body : Tool::AutoIk);
  tooltip("Pose by the head, the hips, the hands and the feet alone  (H)");
}

}  // namespace

void draw_body_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  if (editor.picked_body() == nullptr) {
    paragraph("Ready-made poses are for humanoids. If this figure is one, point out its bones.");
    draw_map_button(ui);
  } else {
    draw_pose_library(ui);
  }

  if (editor.picked_body() != nullptr) draw_gaze_buttons(ui);

  heading("Mirror");
  const int mirroring = button_row({{"Flip", icon::kFlipHorizontal2, "Swap the left and the right  (X)"},
                                    {"L to R", "", "Copy the figure's left side to its right"},
                                    {"R to L", "", "Copy the figure's right side to its left"}});
  if (mirroring >= 0) mirror_figure(editor, static_cast<Mirroring>(mirroring));
  check_row("Symmetry", editor.is_symmetric);
  tooltip("Mirror each limb as you move it  (S)");

  heading("Reset");
  const int reset = button_row({{"Joint", "", "The picked joint  (Delete)"},
                                {"Limb", "", "The picked joint's limb  (Shift+Delete)"},
                                {"Everything", "", "The whole figure"}});
  if (reset == 2) reset_active_figure(editor);
  if (reset == 0 || reset == 1) reset_picked(editor, reset == 1);
  if (reset >= 0 && reset < 2 && editor.selection().joint() < 0) {
    editor.notice = {"Pick a joint first.", Tone::Plain, [](const Editor& now) { return now.selection().joint() < 0; }};
  }
  if (button_row(
          {{"Drop to the ground", icon::kArrowDownToLine, "Stand the figure's lowest point on the floor  (D)"}}) == 0)
    ground_figure(editor);
  if (editor.scene().document().pins.size() > 1 &&
      button_row({{"Pick all pins", icon::kPin, "Then drag one of them, and they move together"}}) == 0)
    pick_pins(editor);
  if (editor.picked_body() != nullptr) draw_body_switches(editor);
}

}  // namespace limber::viewer
