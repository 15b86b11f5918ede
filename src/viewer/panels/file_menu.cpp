// The main menu's items for getting data in and out, and for how it is shown.
#include "base/text.h"
#include "math/rotation.h"
#include "viewer/editor/body.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {

void draw_open_items(const Ui& ui) {
  if (menu_item(icon::kFolder, "Open a folder…")) ui.editor.emit("open", "folder");
  if (menu_item(icon::kLink, "Open from a URL…")) ui.editor.emit("open", "url");
  for (int i = 0; i < count(ui.state.host_items); ++i) {
    if (menu_item(icon::kHistory, ui.state.host_items[i].c_str())) ui.editor.emit("hostItem", text({i}));
  }
}

void draw_export_items(const Ui& ui) {
  menu_rule();
  if (menu_item(icon::kSave, "Save the scene", "Ctrl+S")) ui.editor.emit("export", "scene");
  const auto show_picture_panel = [&](bool exports_movie) {
    ui.state.show_frame(true);
    ui.state.side = SidePanel::Picture;
    ui.state.exports_movie = exports_movie;
    // With both of these on a phone, the frame would be tiny.
    if (exports_movie && ui.layout.is_narrow) ui.editor.timeline.set_open(ui.editor, false);
  };
  if (menu_item(icon::kImage, "Export a picture…")) show_picture_panel(false);
  if (menu_item(icon::kVideo, "Export a GIF or video…")) show_picture_panel(true);
  if (menu_item(icon::kDownload, "Export as GLB")) ui.editor.emit("export", "glb");
  if (menu_item(icon::kDownload, "Export as BVH")) ui.editor.emit("export", "bvh");
}

void draw_clipboard_items(const Ui& ui) {
  if (menu_item(icon::kCopy, "Copy the pose", "Ctrl+C")) ui.editor.emit("copy");
  if (menu_item(icon::kClipboardPaste, "Paste a pose", "Ctrl+V")) ui.editor.emit("paste");
}

void draw_display_items(const Ui& ui) {
  Editor& editor = ui.editor;
  const bool has_body = shows_body(editor);
  if (menu_item(icon::kBlend, has_body ? "Hide the smooth body" : "Show a smooth body")) editor.wants_body = !has_body;

  static constexpr std::array kAxes = {"X", "Y", "Z", "–X", "–Y", "–Z"};
  const auto axis_at = [](int index) -> Vec3 { return Vec3::Unit(index % 3) * (index < 3 ? 1 : -1); };
  const Quat upright = ui.scene().document().upright;
  int chosen = 0;
  for (int index = 1; index < count(kAxes); ++index) {
    if ((upright * axis_at(index)).y() > (upright * axis_at(chosen)).y()) chosen = index;
  }
  ImGui::BeginDisabled(editor.is_read_only);
  ImGui::Dummy({0, 2});
  ImGui::Indent(10);
  ImGui::AlignTextToFramePadding();
  plain_text("Up", palette.muted);
  ImGui::SameLine(0, 10);
  if (segments("Up", kAxes, chosen, 198)) {
    editor.edit_once([&](Scene& scene) {
      scene.set_upright(arc(axis_at(chosen), kUnitY));
      if (!editor.is_camera_locked()) scene.set_camera(std::nullopt);
    });
  }
  ImGui::Unindent(10);
  ImGui::EndDisabled();
}

}  // namespace limber::viewer
