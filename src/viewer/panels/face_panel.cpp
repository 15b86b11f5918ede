// A slider for each of a figure's expressions and morph targets, and where it looks.
#include "base/text.h"
#include "posing/gaze.h"
#include "scene/morphs.h"
#include "viewer/editor/commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

/// With more morphs than this, there is a filter.
constexpr int kMostUnfiltered = 12;

/// For a control that shares its row with a small button.
float width_beside_button() {
  constexpr float kButtonRoom = 100;
  return ImGui::GetContentRegionAvail().x - kButtonRoom;
}

void draw_morph_rows(const Ui& ui, const std::vector<NamedMorph>& morphs, const std::vector<int>& rows) {
  ImGuiListClipper clipper;
  clipper.Begin(count(rows), ImGui::GetFrameHeightWithSpacing());
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const NamedMorph& morph = morphs[rows[row]];
      if (float weight = morph.weight; named_share_row(rows[row], morph.name, weight))
        ui.editor.edit([&](Scene& scene) { set_morph(scene, morph.figure, morph.name, weight); });
    }
  }
}

}  // namespace

bool has_face(const Ui& ui) {
  const auto [first, end] = morphs_of(ui.scene().document(), ui.editor.selection().figure());
  return first < end;
}

void draw_gaze_buttons(const Ui& ui) {
  Editor& editor = ui.editor;
  if (editor.picked_body()->map(Part::Head) < 0) return;
  const bool has_eyes = can_move_eyes(ui.scene().document(), editor.selection().figure());
  const bool looks = button("Look at the camera", icon::kEye, has_eyes ? width_beside_button() : -1);
  tooltip(has_eyes ? "Turn the eyes towards the camera" : "Turn the head towards the camera");
  bool turns_head = false;
  if (has_eyes) {
    ImGui::SameLine();
    turns_head = button("Turn head", "", -1);
    tooltip("Turn the head towards the camera, and the eyes with it");
  }
  if (!looks && !turns_head) return;
  const Vec3 camera_world = editor.view().eye();
  edit_figure(editor, [&](Scene& scene, int figure) {
    if (turns_head) look_at(scene, figure, camera_world);
    gaze_at(scene, figure, camera_world);
  });
}

void draw_face_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  if (editor.picked_body() != nullptr) draw_gaze_buttons(ui);
  const std::vector<NamedMorph> morphs = named_morphs(ui.scene().document(), editor.selection().figure());
  if (count(morphs) > kMostUnfiltered) {
    search_field("Filter by name", ui.state.morph_filter, width_beside_button());
    ImGui::SameLine();
  } else {
    ui.state.morph_filter.clear();
  }
  if (button("Reset face", "", -1)) edit_figure(editor, reset_morphs);
  tooltip("Put every slider back as the model has it");

  const std::string filter = lower_case(ui.state.morph_filter);
  bool has_rows = false;
  for (const bool is_expression : {true, false}) {
    std::vector<int> rows;
    for (int m = 0; m < count(morphs); ++m) {
      if (morphs[m].is_expression == is_expression && lower_case(morphs[m].name).find(filter) != std::string::npos)
        rows.push_back(m);
    }
    if (rows.empty()) continue;
    has_rows = true;
    heading(is_expression ? "Expressions" : "Morph targets");
    draw_morph_rows(ui, morphs, rows);
  }
  if (!has_rows) paragraph("No name has that in it.");
}

}  // namespace limber::viewer
