// What the Rig tool draws over its figure: the bones to drag, the brush, and the picked picture's box.
#include "scene/mirror.h"
#include "viewer/editor/drawings.h"
#include "viewer/editor/layer_shapes.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/editor/rigging_drag.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

ImU32 side_tint(const Joint& joint) {
  if (joint.humanoid.empty()) return color::kWhite;
  return color::kBodySides[joint.humanoid.starts_with("left") ? 0 : joint.humanoid.starts_with("right") ? 1 : 2];
}

/// What an artist calls the place, as the ready skeleton names its joints after the bones that they turn.
std::string place_name(const Skeleton& skeleton, const RestPoint& point) {
  static constexpr std::array<std::array<const char*, 3>, 7> kPlaces = {{{"UpperArm", "Shoulder", ""},
                                                                         {"LowerArm", "Elbow", ""},
                                                                         {"Hand", "Wrist", "Fingertips"},
                                                                         {"UpperLeg", "Hip", ""},
                                                                         {"LowerLeg", "Knee", ""},
                                                                         {"Foot", "Ankle", "Toes"},
                                                                         {"head", "Chin", "Top of the head"}}};
  for (const auto& [bone, joint, tip] : kPlaces) {
    if (skeleton[point.joint].humanoid.ends_with(bone)) return point.is_tip ? tip : joint;
  }
  return joint_label(skeleton, point.joint);
}

void draw_rig_bones(const Ui& ui, const View& view, ImDrawList& list) {
  const Editor& editor = ui.editor;
  const Skeleton& skeleton = ui.skeleton();
  std::vector<RestPoint> points = rest_points(editor);
  for (RestPoint& point : points) {
    if (!shows_rest_pose(editor))
      point.position_world = ui.scene().world_position(point.joint, point.is_tip ? BonePoint::Tail : BonePoint::Head);
    if (view.depth(point.position_world) <= 0) return;
  }
  const bool are_handles = editor.rigging.mode == RiggingMode::Bones;
  const auto at = [&](const RestPoint& point) { return to_im(view.project(point.position_world)); };
  for (const RestPoint& point : points) {
    const int start = point.is_tip ? point.joint : skeleton.parent(point.joint);
    if (start < 0) continue;
    const std::array ends = {at(points[start - points[0].joint]), at(point)};
    list.AddPolyline(ends.data(), 2, color::faded(color::kInk, 0.55F), 0, are_handles ? 6 : 3.5F);
    list.AddPolyline(ends.data(), 2, are_handles ? side_tint(skeleton[point.joint]) : color::kWhite, 0,
                     are_handles ? 3 : 1.5F);
  }
  if (editor.rigging.mode == RiggingMode::Pictures) return;
  for (const RestPoint& point : points) {
    if (point.is_tip && !are_handles) continue;
    const bool is_picked = point.joint == editor.selection().joint() && !point.is_tip;
    const float radius = (are_handles ? 7.0F : 4.5F) * (point.is_tip ? 0.65F : 1);
    if (is_picked) list.AddCircleFilled(at(point), radius + 4.5F, color::kWhite);
    list.AddCircleFilled(at(point), radius + 1.5F, color::faded(color::kInk, 0.8F));
    const ImU32 tint = are_handles ? side_tint(skeleton[point.joint]) : color::kWhite;
    list.AddCircleFilled(at(point), radius, is_picked && tint == color::kWhite ? palette.accent : tint);
  }
}

void draw_place_name(const Ui& ui, const View& view, ImDrawList& list) {
  const RiggingState& state = ui.editor.rigging;
  std::optional<RestPoint> named;
  if (!state.dragged_points.empty()) named = state.dragged_points[0];
  if (!ui.pointers.is_pressed() && state.pointer) named = rig_point_at(ui.editor, *state.pointer, kMouseReach);
  if (!named) return;
  const std::string label = legible(state.mode == RiggingMode::Bones ? place_name(ui.skeleton(), *named)
                                                                     : joint_label(ui.skeleton(), named->joint));
  const ImVec2 size = ImGui::CalcTextSize(label.c_str());
  // A finger would hide it if it were nearer.
  const ImVec2 corner =
      to_im(view.project(named->position_world)) - ImVec2(size.x / 2, size.y + (ui.state.is_touched ? 48.0F : 20.0F));
  list.AddRectFilled(corner - ImVec2(7, 3), corner + size + ImVec2(7, 3), color::faded(palette.panel, 0.9F), 6);
  list.AddText(corner, palette.text, label.c_str());
}

void draw_layer_box(const Editor& editor, const View& view, ImDrawList& list) {
  Eigen::AlignedBox2f box;
  for (const Vec3& corner :
       rest_corners_world(editor.scene().document(), editor.selection().figure(), editor.rigging.layer))
    box.extend(view.project(corner + editor.rigging.layer_shift_world));
  list.AddRect(to_im(box.min()) - ImVec2(3, 3), to_im(box.max()) + ImVec2(3, 3), palette.accent, 4, 0, 1.5F);
}

}  // namespace

void draw_rigging_overlay(const Ui& ui) {
  const RiggingState& state = ui.editor.rigging;
  const View view = ui.editor.view();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  draw_rig_bones(ui, view, list);
  if (state.mode == RiggingMode::Pictures) draw_layer_box(ui.editor, view, list);
  if (state.mode == RiggingMode::Weights && state.pointer) {
    list.AddCircle(to_im(*state.pointer), state.brush_pixels, color::faded(color::kInk, 0.6F), 0, 3.5F);
    list.AddCircle(to_im(*state.pointer), state.brush_pixels, color::kWhite, 0, 1.5F);
  }
  draw_place_name(ui, view, list);
}

}  // namespace limber::viewer
