#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

struct ToolButton {
  Tool tool;
  const char* glyph;
  const char* label;
  const char* hint;
};

constexpr std::array kToolButtons = {
    ToolButton{Tool::AutoIk, icon::kHand, "Move", "Auto IK: drag any joint, and the body follows  (M)"},
    ToolButton{Tool::Rotate, icon::kRotate3d, "Rotate", "FK: turn one joint at a time  (R)"},
    ToolButton{Tool::Chain, icon::kCrosshair, "IK", "Solve a limb with a target and a pole  (I)"},
    ToolButton{Tool::Pin, icon::kPin, "Pin", "Click joints to hold them in place  (P)"},
    ToolButton{Tool::Place, icon::kMove, "Place", "Move or turn a whole figure  (G)"},
};

/// As large as the theme's other controls, which grow for fingers.
bool bar_button(const char* glyph, const char* label, const char* hint, std::optional<bool> is_on = std::nullopt,
                bool shows_label = false) {
  return tool_button(glyph, label, hint, is_on, shows_label, ImGui::GetFrameHeight() + 4);
}

void divider(const Ui& ui) {
  const float gap = ui.layout.is_narrow ? 2 : 5;
  ImGui::SameLine(0, gap);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(at + ImVec2(0, 7), at + ImVec2(1, ImGui::GetFrameHeight() - 3),
                                            palette.raised);
  ImGui::SameLine(0, (2 * gap) + 1);
}

void toggle_side(const Ui& ui, SidePanel side) {
  ui.state.animation.shows_run_ik = false;
  ui.state.side = ui.state.side == side ? SidePanel::Closed : side;
}

void draw_tools(const Ui& ui, bool has_labels) {
  for (const auto& [tool, glyph, label, hint] : kToolButtons) {
    if (ui.layout.is_narrow && tool == Tool::Chain && ui.layout.viewport.size.x() < 480) continue;
    if (tool != Tool::AutoIk) ImGui::SameLine();
    if (bar_button(glyph, label, hint, ui.editor.tool() == tool, has_labels)) ui.editor.set_tool(tool);
  }
}

void draw_undo_buttons(Editor& editor) {
  ImGui::BeginDisabled(!editor.history().can_undo());
  if (bar_button(icon::kUndo2, "Undo", "Undo  (Ctrl+Z)")) editor.undo();
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(!editor.history().can_redo());
  if (bar_button(icon::kRedo2, "Redo", "Redo  (Ctrl+Shift+Z)")) editor.redo();
  ImGui::EndDisabled();
}

void draw_panel_buttons(const Ui& ui, bool has_labels) {
  if (bar_button(icon::kPersonStanding, "Poses", "Ready-made poses, hands, props and the scene",
                 ui.state.side == SidePanel::Studio, has_labels))
    toggle_side(ui, SidePanel::Studio);
  ImGui::SameLine();
  if (bar_button(icon::kSlidersHorizontal, "Panels", "Joints, limits, handles and the rig",
                 ui.state.side == SidePanel::Technical))
    toggle_side(ui, SidePanel::Technical);
  ImGui::SameLine();
  const bool has_timeline = ui.editor.timeline.is_open();
  if (bar_button(icon::kFilm, "Timeline", "Show or hide the timeline", has_timeline))
    ui.editor.timeline.set_open(ui.editor, !has_timeline);
}

void begin_bar(const char* name, const Vec2& position, const Vec2& pivot) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(6, 6));
  begin_card(name, "toolbar", position, Vec2::Zero(), pivot);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 2));
}

void end_bar() {
  ImGui::PopStyleVar();
  ImGui::End();
}

/// An icon above its label, as there is no tooltip under a finger.
bool tab_button(const Ui& ui, const char* glyph, const char* label, bool is_on) {
  const ImVec2 size(std::min(std::floor((ui.layout.viewport.size.x() - 34) / 6), 72.0F), 46);
  const bool is_clicked =
      button_face(label, "", size, is_on ? palette.accent_fill : 0, is_on ? palette.accent_fill : 0, 0);
  last_control().is_on = is_on;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 top = ImGui::GetItemRectMin() + ImVec2(size.x / 2, 5);
  const ImU32 ink = ImGui::GetColorU32(is_on ? palette.on_accent : palette.text);
  list.AddText(ImFloor(top - ImVec2(ImGui::CalcTextSize(glyph).x / 2, 0)), ink, glyph);
  list.AddText(nullptr, 14, ImFloor(top + ImVec2(-ImGui::CalcTextSize(label).x * 14 / 32, 22)), ink, label);
  ImGui::SameLine();
  return is_clicked;
}

void draw_bottom_bar(const Ui& ui) {
  begin_bar("Tools", {ui.layout.viewport.size.x() / 2, ui.layout.viewport.size.y() - 6}, {0.5F, 1});
  ImGui::BeginDisabled(ui.editor.is_read_only);
  for (const auto& [tool, glyph, label, hint] : kToolButtons) {
    if (tool != Tool::Chain && tab_button(ui, glyph, label, ui.editor.tool() == tool)) ui.editor.set_tool(tool);
  }
  ImGui::EndDisabled();
  if (tab_button(ui, icon::kPersonStanding, "Poses", ui.state.side == SidePanel::Studio))
    toggle_side(ui, SidePanel::Studio);
  if (tab_button(ui, icon::kSlidersHorizontal, "Panels", ui.state.side == SidePanel::Technical))
    toggle_side(ui, SidePanel::Technical);
  end_bar();
}

}  // namespace

void dimension_switch(const Ui& ui, float width) {
  static constexpr std::array kLabels = {"2D", "3D"};
  int chosen = ui.scene().dimensions() == Dimensions::Two ? 0 : 1;
  if (segments("Dimensions", kLabels, chosen, width))
    ui.editor.set_dimensions(chosen == 0 ? Dimensions::Two : Dimensions::Three);
}

void draw_toolbar(const Ui& ui) {
  Editor& editor = ui.editor;
  const bool is_full = ui.state.chrome == Chrome::Full;
  const float room = ui.layout.toolbar_width;
  const bool is_tight = room < 420 && !is_full;
  if (is_tight) ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 6));
  begin_bar("Toolbar", {room / 2, ui.layout.is_narrow ? 6 : 12}, {0.5F, 0});
  if (is_full) {
    if (bar_button(icon::kMenu, "Menu", "Files, figures and the view")) ImGui::OpenPopup("Menu");
    draw_main_menu(ui);
    divider(ui);
  }
  if (!editor.is_read_only) {
    if (!ui.layout.has_bottom_bar) {
      draw_tools(ui, room > (is_full ? 900.0F : 660.0F));
      divider(ui);
    }
    draw_undo_buttons(editor);
    divider(ui);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImGui::GetStyle().FramePadding + ImVec2(0, 2));
  dimension_switch(ui, is_tight ? 64 : 76);
  ImGui::PopStyleVar();
  ImGui::SameLine(0, 4);
  if (bar_button(icon::kScan, "Frame", "Frame the figures  (F)")) frame_figures(editor);
  if (is_full) {
    divider(ui);
    if (!ui.layout.has_bottom_bar) {
      draw_panel_buttons(ui, room > 900);
      divider(ui);
    }
    if (bar_button(icon::kShare2, "Share", "Copy a link to this pose", std::nullopt,
                   room > 900 || ui.layout.has_bottom_bar))
      editor.emit("share");
  }
  end_bar();
  if (is_tight) ImGui::PopStyleVar();
  if (ui.layout.has_bottom_bar) draw_bottom_bar(ui);
}

}  // namespace limber::viewer
