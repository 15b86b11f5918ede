// The scene's handles: making them, and the picked one's settings.
#include "base/text.h"
#include "ik/anatomy.h"
#include "math/rotation.h"
#include "posing/handle_edits.h"
#include "rig/kinematics.h"
#include "viewer/panels/animation.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

void draw_add_button(const Ui& ui) {
  const bool has_pick = ui.editor.selection().joint() >= 0;
  ImGui::BeginDisabled(!has_pick);
  if (button("Add a handle", icon::kPlus, -1)) ImGui::OpenPopup("Add a handle");
  ImGui::EndDisabled();
  if (begin_popup("Add a handle")) {
    for (const Solver& solver : solvers()) {
      const char* const picture = solver.aims ? icon::kEye : icon::kCrosshair;
      if (menu_item(solver.takes_curve ? icon::kSpline : picture, solver.label)) add_handle(ui.editor, solver);
    }
    ImGui::EndPopup();
  }
  if (!has_pick || ui.scene().document().handles.empty()) {
    paragraph(
        "A handle keeps a joint on a target. Pick that joint to use its limb, or Shift-click both ends of a chain.");
  }
}

void draw_handle_list(const Ui& ui) {
  for (const Handle& handle : ui.scene().document().handles) {
    const ImU32 state = result_of(ui.editor.scene(), handle).reached() ? palette.good : palette.warning;
    const std::string label = text({joint_label(ui.skeleton(), handle.end), "  ·  ", handle.solver->label});
    if (list_row(handle.id, label, handle.id == ui.editor.selection().handle(), 0, 16))
      ui.editor.pick_handle(handle.id);
    ImGui::GetWindowDrawList()->AddCircleFilled(ImGui::GetItemRectMin() + ImVec2(12, 14), 4,
                                                handle.enabled && handle.ik_weight > 0 ? state : palette.raised);
  }
}

struct HandleForm : HandleChange {
  /// Sets `field` if the user alters the value in `row`.
  template <class Value, class Row>
  void offer(std::optional<Value>& field, Value value, Row row) {
    if (!row(value)) return;
    field = value;
    has_changed = true;
  }

  bool has_changed = false;
};

void offer_aim_axis(const Ui& ui, const Handle& handle, HandleForm& change) {
  static constexpr std::array kAxes = {"Auto", "X", "Y", "Z"};
  const Vec3& axis = *handle.aim_axis_local;
  const Vec3 natural = natural_aim_axis(ui.skeleton(), handle.end, ui.scene().dimensions());
  int chosen = -1;
  for (int k = 0; k < 3; ++k) chosen = std::abs(axis[k]) == 1 ? k + 1 : chosen;
  if (chosen < 0 && std::abs(axis.dot(natural)) > 0.9999F) chosen = 0;
  const bool is_reversed = (chosen > 0 ? axis[chosen - 1] : axis.dot(natural)) < 0;
  if (choice_row("Points with", kAxes, chosen)) {
    change.aim_axis_local = chosen == 0 ? natural : Vec3::Unit(chosen - 1).eval();
    change.has_changed = true;
  }
  if (bool reverses = is_reversed; check_row("Reversed", reverses)) {
    change.aim_axis_local = Vec3(-axis);
    change.has_changed = true;
  }
}

void offer_chain(const Ui& ui, const Handle& handle, HandleForm& change) {
  static constexpr std::array kGoals = {"Position", "Orientation", "Both"};
  const Skeleton& skeleton = ui.skeleton();
  change.offer(change.enabled, handle.enabled, [](bool& on) { return check_row("On", on); });
  change.offer(change.root, handle.root, [&](int& root) {
    return joint_row("Root", skeleton, root, [&](int j) {
      const int last = handle.solver->aims ? handle.end : chain_end_for(skeleton, j, handle.end);
      return skeleton[j].posable && skeleton.is_within(last, j);
    });
  });
  if (handle.solver->aims) return offer_aim_axis(ui, handle, change);
  if (int goal = static_cast<int>(handle.goal); !handle.solver->takes_curve && choice_row("Goal", kGoals, goal)) {
    change.goal = static_cast<GoalKind>(goal);
    change.has_changed = true;
  }
}

void offer_channels(const Ui& ui, const Handle& handle, HandleForm& change) {
  const Solver& solver = *handle.solver;
  const float size = ui.editor.guide().size;
  const auto point_row = [&](const char* label) {
    return [&ui, label, size](Vec3& point) {
      row_label(label);
      return vector_fields(label, point, 1e-3F * size, length_format(size), ui.position_axes());
    };
  };
  HandleChannels& channels = change.channels;
  if (handle.goal != GoalKind::Orientation) change.offer(channels.target, handle.target, point_row("Target"));
  if (bool has_pole = handle.pole.has_value(); solver.takes_pole && check_row("Has a pole", has_pole)) {
    change.has_changed = true;
    change.clears_pole = !has_pole;
    if (has_pole) channels.pole = resting_pole(ui.scene(), goal_of(handle, ui.skeleton()), handle.twist_degrees);
  }
  if (solver.takes_pole && handle.pole) change.offer(channels.pole, *handle.pole, point_row("Pole"));
  if ((solver.takes_pole || solver.takes_curve) && ui.scene().dimensions() == Dimensions::Three) {
    change.offer(channels.twist_degrees, handle.twist_degrees,
                 [](float& twist) { return number_row("Twist", twist, 0.5F, "%.0f°"); });
  }
  if (solver.takes_curve) {
    change.offer(change.fits_curve, handle.fits_curve, [](bool& fits) { return check_row("Fit the curve", fits); });
    tooltip("Flatten or deepen the curve to the chain's length, so that the tip is on the target");
  }
  if (solver.iterates && !solver.has_memory()) {
    change.offer(change.starts_from_pose, handle.starts_from_pose,
                 [](bool& on) { return check_row("From the pose", on); });
    tooltip("Start from the chain's own pose, instead of from rest");
  }
  if (solver.is_two_bone)
    change.offer(change.softness, handle.softness, [](float& share) { return share_row("Softness", share); });
  if (solver.has_memory())
    change.offer(channels.weight, handle.weight,
                 [](float& weight) { return number_row("Weight", weight, 0.02F, "%.2f", 0, 1000); });
  change.offer(channels.ik_weight, handle.ik_weight, [](float& share) { return share_row("IK weight", share); });
}

void draw_handle_result(const Ui& ui, const Handle& handle) {
  if (handle.ik_weight == 0) return paragraph("At this weight, it does nothing.");
  SolveResult result = result_of(ui.editor.scene(), handle);
  Goal goal = goal_of(handle, ui.skeleton());
  aim_goal(goal, handle, ui.skeleton(), ui.scene().pose());
  if (!goal.has_position || goal.aim_axis_local || result.distance <= goal.tolerance) result.distance = 0;
  result_line(ui, result);
  const float turn = angle_between(world_orientation(ui.skeleton(), ui.scene().pose(), handle.end), handle.orientation);
  if (result.reached() || !goal.has_orientation || turn <= kOrientationTolerance) return;
  ImGui::Indent(22);
  paragraph(formatted("%.3g° off the orientation", degrees(turn)));
  ImGui::Unindent(22);
}

void draw_handle_settings(const Ui& ui, const Handle& handle) {
  heading(handle.solver->label);
  HandleForm change;
  offer_chain(ui, handle, change);
  offer_channels(ui, handle, change);
  if (change.has_changed) ui.editor.edit([&](Scene& scene) { update_keyed_handle(scene, handle.id, change); });
  ImGui::Dummy({0, 2});
  if (handle.enabled) draw_handle_result(ui, handle);
  ImGui::Dummy({0, 2});

  const float half = (ImGui::GetContentRegionAvail().x - 6) / 2;
  const bool keeps_pose = button("Apply", icon::kCheck, half);
  tooltip("Keep its chain's pose as plain FK values, and remove the handle");
  ImGui::SameLine();
  if (!button("Remove", icon::kTrash2, half) && !keeps_pose) return;
  ui.editor.edit_once(
      [&](Scene& scene) { keeps_pose ? apply_handle(scene, handle.id) : scene.remove_handle(handle.id); });
}

/// From the playhead on.
void draw_hold(const Ui& ui) {
  Editor& editor = ui.editor;
  const int joint = editor.selection().joint();
  const Clip* const clip = ui.scene().active_clip();
  if (joint < 0 || clip == nullptr || clip->tracks.empty()) return;
  heading("Hold in place");
  const double start = std::nearbyint(ui.scene().document().frame);
  double& length = ui.state.hold_frames;
  double end = start + length;
  row_label("To frame");
  if (frames_field("Hold to frame", end, 0.2F, static_cast<float>(start), 1e7F, "%.0f"))
    length = std::nearbyint(end) - start;
  end = start + length;
  const bool holds = button("Hold", icon::kPin, -1);
  paragraph(text({joint_label(ui.skeleton(), joint), " stays as it is now from frame ", start, " to ", end,
                  ", easing in before and out after."}));
  if (holds) editor.edit_once([&](Scene& scene) { editor.pick_handle(hold_joint(scene, joint, start, end)); });
}

}  // namespace

void draw_handle_panel(const Ui& ui) {
  draw_add_button(ui);
  draw_handle_list(ui);
  if (ui.editor.selection().handle() < 0) draw_hold(ui);
  // A copy, as its own controls replace the scene's.
  if (ui.editor.selection().handle() >= 0)
    draw_handle_settings(ui, Handle(ui.scene().handle(ui.editor.selection().handle())));
}

}  // namespace limber::viewer
