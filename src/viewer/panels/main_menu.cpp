#include "figures/figures.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/example.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {

const char* figure_icon(std::string_view built_in) {
  if (built_in == "quadruped") return icon::kDog;
  return built_in == "tentacle" ? icon::kWorm : icon::kPersonStanding;
}

void draw_main_menu(const Ui& ui) {
  ImGui::SetNextWindowPos(ImGui::GetWindowPos() + ImVec2(0, ImGui::GetWindowHeight() + 6));
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, ui.layout.viewport.size.y() - 72});
  if (!begin_popup("Menu")) return;

  Editor& editor = ui.editor;
  ImGui::BeginGroup();
  ImGui::BeginDisabled(editor.is_read_only);
  if (menu_item(icon::kFolderOpen, "Open a model…", "Ctrl+O")) editor.emit("open");
  draw_open_items(ui);
  ImGui::EndDisabled();
  draw_export_items(ui);
  ImGui::BeginDisabled(editor.is_read_only);
  menu_rule();
  draw_clipboard_items(ui);
  if (menu_item(icon::kRotateCcw, "Reset the pose")) editor.edit_once(assume_standing_pose);
  ImGui::EndDisabled();
  menu_rule();
  if (menu_item(icon::kCircleQuestionMark, "Help", "?")) editor.emit("help");

  ImGui::EndGroup();
  ui.layout.is_narrow ? menu_rule() : ImGui::SameLine(0, 8);
  ImGui::BeginGroup();
  ImGui::BeginDisabled(editor.is_read_only);
  for (const BuiltIn& figure : built_in_figures()) {
    if (!menu_item(figure_icon(figure.name), figure.label)) continue;
    editor.emit("figure", figure.name);  // first, so that the page keeps the last scene apart from this one
    editor.open(make_figure(figure.name), true);
  }
  if (menu_item(icon::kClapperboard, "Animation example")) {
    editor.emit("figure", "example");
    editor.open(make_animation_example(), true);
    editor.timeline.set_open(editor, true);
    editor.notice = {"Press Play, then try Bake Keyframes.", Tone::Plain,
                     [](const Editor& now) { return now.timeline.is_open(); }};
  }
  if (menu_item(icon::kBrush, "Pose a drawing…")) editor.emit("drawing");
  if (menu_item(icon::kPenLine, "New skeleton")) {
    editor.emit("figure", "skeleton");
    start_skeleton(editor);
    ui.state.side = SidePanel::Technical;
    ui.state.technical_tab = kRigTab;
  }
  ImGui::EndDisabled();
  menu_rule();
  if (menu_item(ui.state.is_light ? icon::kMoon : icon::kSun, ui.state.is_light ? "Dark theme" : "Light theme"))
    editor.emit("theme", ui.state.is_light ? "dark" : "light");
  bool& shows_skeleton = ui.state.shows_skeleton;
  if (menu_item(icon::kBone, shows_skeleton ? "Hide the skeleton" : "Show the skeleton"))
    shows_skeleton = !shows_skeleton;
  const bool has_timeline = editor.timeline.is_open();
  if (menu_item(icon::kFilm, has_timeline ? "Hide the timeline" : "Show the timeline"))
    editor.timeline.set_open(editor, !has_timeline);
  draw_display_items(ui);
  ImGui::EndGroup();
  ImGui::EndPopup();
}

}  // namespace limber::viewer
