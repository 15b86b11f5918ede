// The skeleton itself: drawing bones, their names and parents, the humanoid map, and the rest pose.
#include "figures/as_body.h"
#include "posing/skeleton_edits.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

void draw_humanoid_row(const Ui& ui, int joint) {
  std::vector<std::string> names = {"None"};
  for (int bone = 0; bone < kHumanoidBones; ++bone) names.push_back(bone_name(bone));
  const std::string& own = ui.skeleton()[joint].humanoid;
  if (!own.empty() && std::ranges::count(names, own) == 0) names.push_back(own);
  std::vector<const char*> labels(names.size());
  std::ranges::transform(names, labels.begin(), [](const std::string& name) { return name.c_str(); });
  int chosen = own.empty() ? 0 : static_cast<int>(std::ranges::find(names, own) - names.begin());
  if (!choice_row("Body part", labels, chosen)) return;
  ui.editor.restructure([&](Document& document) {
    set_humanoid(document, joint, chosen == 0 ? "" : names[chosen]);
    if (document.figures[ui.editor.selection().figure()].built_in.empty())
      limit_bones(document, ui.editor.selection().figure());
  });
}

void draw_bone_rows(const Ui& ui, int joint) {
  Editor& editor = ui.editor;
  heading(joint_label(ui.skeleton(), joint));
  draw_humanoid_row(ui, joint);
  const bool has_layers = !picked_layers(editor).empty();
  const bool is_fixed = !has_layers && is_bound(ui.scene().document(), joint);
  ImGui::BeginDisabled(is_fixed);
  int parent = ui.skeleton().parent(joint);
  const auto may_be_parent = [&](int j) {
    const Document& document = ui.scene().document();
    return !ui.skeleton().is_within(j, joint) &&
           (has_layers ? figure_of(document, j) == editor.selection().figure() : takes_children(document, j));
  };
  const bool has_new_parent = joint_row("Parent", ui.skeleton(), parent, may_be_parent);
  ImGui::EndDisabled();
  const int clicked = button_row(
      {{"Rename"}, {"Mirror", "", "Add a copy of this bone, and all below it, on the other side"}, {"Delete"}});
  if (is_fixed) paragraph("A mesh is bound to this bone, so it keeps its place in the skeleton.");

  int picked = joint;
  if (has_new_parent)
    restructure_bones(editor, [&](Document& document) { picked = reparent_joint(document, joint, parent); });
  if (clicked == 0) editor.emit("rename", ui.skeleton()[joint].name);
  if (clicked == 1) restructure_bones(editor, [&](Document& document) { mirror_branch(document, joint); });
  if (clicked == 2) return delete_picked_joint(editor);
  if (has_new_parent || clicked == 1) editor.pick_joint(picked);
}

}  // namespace

void draw_map_button(const Ui& ui) {
  const bool is_mapping = ui.editor.tool() == Tool::Map;
  const RowButton button = is_mapping ? RowButton{"Stop mapping"}
                                      : RowButton{"Map the body", icon::kPersonStanding,
                                                  "Click the hips, the head, a hand and a foot, and the rest follows"};
  if (button_row({button}) != 0) return;
  if (is_mapping) return ui.editor.set_tool(Tool::AutoIk);
  start_mapping(ui.editor);
  if (ui.layout.is_narrow) ui.state.side = SidePanel::Closed;  // It would be in the way.
}

void draw_rig_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  if (bool obeys = ui.skeleton().obeys_limits(); check_row("Limits", obeys))
    editor.edit_once([&](Scene& scene) { scene.set_obeys_limits(obeys); });
  tooltip("Off, every joint turns freely. The limits are kept.");
  if (bool draws = editor.tool() == Tool::Draw; check_row("Draw bones", draws))
    editor.set_tool(draws ? Tool::Draw : Tool::AutoIk);
  tooltip("Click to add a bone to the picked joint, and drag a joint to move it  (B)");
  const int clicked =
      button_row({{"Assume rest", "", "Go back to the rest pose"}, {"Set rest", "", "Make this pose the rest pose"}});
  if (clicked >= 0)
    editor.edit_once([&](Scene& scene) { clicked == 0 ? assume_standing_pose(scene) : scene.set_rest_pose(); });
  draw_map_button(ui);
  if (editor.picked_body() != nullptr && button_row({{"Not a humanoid", "", "Take away the map, and its limits"}}) == 0)
    editor.restructure([&](Document& document) { unmap_humanoid(document, editor.selection().figure()); });
  ui.state.is_rig_panel_shown = true;

  if (editor.selection().joint() >= 0) return draw_bone_rows(ui, editor.selection().joint());
  ImGui::Dummy({0, 2});
  paragraph("Pick a joint to rename it, or to say which part of the body it is.");
}

}  // namespace limber::viewer
