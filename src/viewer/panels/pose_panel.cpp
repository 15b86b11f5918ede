// The Pose operation's parameters.
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

constexpr std::array kModeLabels = {"Auto IK", "FK", "IK Two Bone", "IK CCD", "IK FABRIK"};
constexpr std::array kModeSolvers = {"", "", "twoBone", "ccd", "fabrik"};
constexpr std::array kModeNotes = {
    "Grab any joint and its limb follows. Scroll while dragging to change the chain's length.",
    "Turn one joint, and everything below it follows. Drag it, use its rings, or type in the table.",
    "An exact answer for an arm or a leg. The pole steers the elbow.",
    "Each joint in turn points the end at the target, starting from the rest pose. It curls towards the tip.",
    "The joints are pulled to the target and back, starting from the rest pose. It bends evenly."};

int mode_of(const Editor& editor) {
  if (editor.tool() != Tool::Chain) return editor.tool() == Tool::Rotate ? 1 : 0;
  const std::string_view name = editor.chain_tool().parameters.solver->name;
  return static_cast<int>(std::ranges::find(kModeSolvers, name) - kModeSolvers.begin());
}

/// Returns whether the chain has a new solver to run.
bool set_mode(Editor& editor, int mode) {
  if (mode < 2) {
    editor.set_tool(mode == 0 ? Tool::AutoIk : Tool::Rotate);
    return false;
  }
  editor.chain_tool().parameters.solver = &find_solver(kModeSolvers[mode]);
  if (editor.tool() == Tool::Chain) return true;
  editor.set_tool(Tool::Chain);
  return false;
}

void draw_chain_rows(const Ui& ui) {
  ChainTool& tool = ui.editor.chain_tool();
  const Skeleton& skeleton = ui.skeleton();
  int end = tool.parameters.chain_end;
  int start = tool.has_chain() ? tool.parameters.chain_start : -1;
  ImGui::BeginDisabled(!tool.has_chain());
  const auto is_above_end = [&](int j) {
    return j != end && skeleton[j].posable && skeleton.is_within(chain_end_for(skeleton, j, end), j);
  };
  if (joint_row("Chain start", skeleton, start, is_above_end)) tool.set_chain(ui.scene(), start, end);
  ImGui::EndDisabled();
  if (!joint_row("Chain end", skeleton, end, [&](int j) { return ui.editor.guide().bones[j].is_shown; })) return;
  ui.editor.pick_joint(end);
  if (start >= 0 && is_above_end(start)) tool.set_chain(ui.scene(), start, end);
}

}  // namespace

void draw_pose_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  ChainTool& tool = editor.chain_tool();
  PoseParameters& parameters = tool.parameters;
  int mode = mode_of(editor);
  bool has_changed = choice_row("Mode", kModeLabels, mode) && set_mode(editor, mode);
  row_label("Dimensions");
  dimension_switch(ui);
  ImGui::Dummy({0, 1});
  paragraph(kModeNotes[mode]);

  ImGui::BeginDisabled(editor.tool() != Tool::Chain);
  heading("Chain");
  draw_chain_rows(ui);
  ImGui::BeginDisabled(!parameters.solver->iterates);
  has_changed |= count_row("Iterations", parameters.iterations, 1, 1000);
  const float size = editor.guide().size;
  if (float tolerance = tool.tolerance_share * size;
      number_row("Tolerance", tolerance, 1e-4F * size, "%.2g", 0, 0.2F * size)) {
    tool.tolerance_share = tolerance / size;
    has_changed = true;
  }
  ImGui::EndDisabled();
  has_changed |= share_row("IK weight", parameters.ik_weight);
  ImGui::EndDisabled();

  if (!tool.has_chain()) return;
  if (has_changed) editor.drag([&](Scene& scene) { tool.apply(scene, editor.guide(), editor.is_symmetric); });
  ImGui::Dummy({0, 4});
  if (tool.result) result_line(ui, *tool.result);
}

}  // namespace limber::viewer
