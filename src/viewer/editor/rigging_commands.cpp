#include "viewer/editor/rigging_commands.h"

#include "base/error.h"
#include "figures/as_body.h"
#include "posing/skeleton_edits.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "rig/names.h"
#include "rigging/layers.h"
#include "scene/mirror.h"
#include "viewer/editor/layer_shapes.h"
#include "viewer/editor/ready_skeleton.h"

namespace limber::viewer {
namespace {

/// A skeleton is symmetric if no joint is further than this share of its size from its twin's mirror image.
constexpr float kSymmetryTolerance = 0.025F;
/// A figure that is to be posed is framed as if it were this much larger.
constexpr float kPosingRoom = 1.15F;

/// The joint whose name is this one's for the other side, or -1.
int twin_of(const Document& document, int joint) {
  for (const auto other_name : {right_name_for, left_name_for}) {
    const std::string name = other_name((*document.skeleton)[joint].name);
    if (!name.empty()) return find_joint(document, name, figure_of(document, joint));
  }
  return -1;
}

Vec3 mirror_image(const Document& document, int figure, const Vec3& point_world) {
  const Mat4 frame = rest_frame(document, figure);
  const Vec3 left = direction_or(linear_of(frame).col(0), kUnitX);
  return point_world - left * (2 * left.dot(point_world - origin_of(frame)));
}

Vec3 rest_position(const Document& document, int joint) {
  return world_point(*document.skeleton, document.skeleton->rest_pose(), joint);
}

bool has_symmetric_bones(const Editor& editor) {
  const Document& document = editor.scene().document();
  const int figure = editor.selection().figure();
  const JointRange range = joints_of(document.figures[figure]);
  bool has_twins = false;
  for (int joint = range.first; joint < range.end; ++joint) {
    const int twin = twin_of(document, joint);
    if (twin < 0) continue;
    has_twins = true;
    const Vec3 gap = mirror_image(document, figure, rest_position(document, joint)) - rest_position(document, twin);
    if (gap.norm() > kSymmetryTolerance * editor.guide().figure_sizes[figure]) return false;
  }
  return has_twins;
}

void suit_settings_to_bones(Editor& editor) {
  editor.rigging.is_symmetric = has_symmetric_bones(editor);
  editor.rigging.adds_bones = editor.picked_body() == nullptr;
}

/// The joint whose bone passes nearest to the middle of a layer.
int nearest_bone(const Document& document, int figure, int layer) {
  Box3 bounds;
  for (const Vec3& corner : rest_corners_world(document, figure, layer)) bounds.extend(corner);
  const Skeleton& skeleton = *document.skeleton;
  const JointRange range = joints_of(document.figures[figure]);
  std::pair nearest(kInfinity, range.first);
  for (int joint = range.first; joint < range.end; ++joint) {
    const Vec3 tail =
        world_point(skeleton, skeleton.rest_pose(), joint, tail_local(skeleton, skeleton.rest_pose(), joint));
    nearest =
        std::min(nearest, {distance_to_segment<Vec3>(bounds.center(), rest_position(document, joint), tail), joint});
  }
  return nearest.second;
}

/// The first joint then carries every layer that bent, so that no bone has to lie in any. `joints` are placed in
/// rest_frame().
void replace_bones(Document& document, int figure, std::vector<Joint> joints) {
  const int root = document.figures[figure].first_joint;
  Transform rest = (*document.skeleton)[root].rest;
  rest.translation = transform_point(rest_frame(document, figure), joints[0].rest.translation);
  joints[0].rest = rest;
  for (int layer = 0; layer < count(layers_of(document, figure)); ++layer) {
    if (layers_of(document, figure)[layer].rigid_joint < 0) attach_layer(document, figure, layer, root);
  }
  edit_bones(document, figure, [&](Document& bare) { replace_joints(bare, figure, joints); });
}

void bend_all_layers(Document& document, int figure) {
  for (int layer = 0; layer < count(layers_of(document, figure)); ++layer) {
    if (layers_of(document, figure)[layer].rigid_joint >= 0) bend_or_carry(document, figure, layer);
  }
}

/// One undo step.
bool rebind(Editor& editor, const std::function<void(Document&, int)>& change) {
  editor.commit();
  const bool has_worked = edit_layers(editor, change);
  editor.commit();
  return has_worked;
}

}  // namespace

std::span<const Layer> picked_layers(const Editor& editor) {
  return layers_of(editor.scene().document(), editor.selection().figure());
}

bool shows_rest_pose(const Editor& editor) {
  return editor.tool() == Tool::Rig && editor.rigging.mode != RiggingMode::Weights;
}

RiggingAids rigging_aids(const Editor& editor) {
  if (editor.tool() != Tool::Rig) return {};
  const RiggingState& state = editor.rigging;
  RiggingAids aids{editor.selection().figure(), -1, state.layer, state.layer_shift_world};
  if (state.mode == RiggingMode::Weights && editor.selection().joint() >= 0)
    aids.weighted_joint = editor.selection().joint() - editor.scene().document().figures[aids.figure].first_joint;
  if (!state.paper.rgba.empty()) aids.decoded = &state.paper;
  return aids;
}

void start_rigging(Editor& editor) {
  editor.timeline.set_playing(editor, false);
  editor.pick_handle(-1);
  editor.set_tool(Tool::Rig);
  editor.rigging.mode = RiggingMode::Bones;
  suit_settings_to_bones(editor);
}

void frame_for_rigging(Editor& editor) {
  if (editor.is_camera_locked()) return;
  const Document& document = editor.scene().document();
  std::vector<Vec3> points_world = shows_rest_pose(editor) ? rest_corners_world(document, editor.selection().figure())
                                                           : outline_points(editor.scene(), editor.guide());
  if (editor.tool() != Tool::Rig) {
    Box3 bounds;
    for (const Vec3& point : points_world) bounds.extend(point);
    for (Vec3& point : points_world) point = bounds.center() + (point - bounds.center()) * kPosingRoom;
  }
  editor.move_camera(editor.view().framing(points_world));
  // A phone's sheet shrinks the view, but joints are easier to drag the larger the figure is.
  const View view = editor.view();
  if (editor.tool() != Tool::Rig || view.viewport().scale == 1) return;
  Eigen::AlignedBox2f seen;
  for (const Vec3& point : points_world) seen.extend(view.project(point));
  const Vec2 room = (view.viewport().free_area.sizes() - Vec2(48, 110)).cwiseMax(40);
  editor.move_camera(view.zoomed(room.cwiseQuotient(seen.sizes().cwiseMax(10)).minCoeff(), seen.center()));
}

bool edit_layers(Editor& editor, const std::function<void(Document&, int)>& change) {
  const auto painted_layers = [&] { return std::ranges::count(picked_layers(editor), true, &Layer::is_painted); };
  const size_t layers_before = picked_layers(editor).size();
  const auto painted_before = painted_layers();
  const bool has_worked = editor.edit([&](Scene& scene) {
    scene.edit([&](Document& document) {
      document.camera = editor.camera();
      // A figure that is alone stands on its own lowest point, wherever that now is.
      const bool is_alone = document.figures.size() == 1 && document.props->empty();
      document.floor_height = is_alone ? std::nullopt : std::optional(editor.floor_height());
      change(document, editor.selection().figure());
    });
  });
  if (picked_layers(editor).size() == layers_before && painted_layers() < painted_before)
    editor.notice = {"The weights were worked out afresh. Undo brings back what you painted.", Tone::Warning};
  return has_worked;
}

bool restructure_bones(Editor& editor, const std::function<void(Document&)>& change) {
  if (picked_layers(editor).empty()) return editor.restructure(change);
  return rebind(editor, [&](Document& document, int figure) {
    const bool had_no_bone = document.figures[figure].joint_count == 1;
    edit_bones(document, figure, change);
    if (had_no_bone && document.figures[figure].joint_count > 1) bend_all_layers(document, figure);
  });
}

std::vector<RestPoint> rest_points(const Editor& editor) {
  const Skeleton& skeleton = editor.scene().skeleton();
  const JointRange range = joints_of(editor.scene().document().figures[editor.selection().figure()]);
  std::vector<RestPoint> points;
  for (const bool is_tip : {false, true}) {
    for (int joint = range.first; joint < range.end; ++joint) {
      if (is_tip && !(skeleton[joint].tip && skeleton.children(joint).empty())) continue;
      const Vec3 point_local = is_tip ? *skeleton[joint].tip : kZeroVector;
      points.push_back({joint, is_tip, world_point(skeleton, skeleton.rest_pose(), joint, point_local)});
      for (const RestPoint& dragged : editor.rigging.dragged_points) {
        if (dragged.joint != joint || (dragged.is_tip && !is_tip)) continue;
        // A tip goes along with its joint.
        const Vec3 from_world =
            dragged.is_tip ? points.back().position_world : rest_position(editor.scene().document(), joint);
        points.back().position_world += dragged.position_world - from_world;
      }
    }
  }
  return points;
}

std::vector<RestPoint> with_twin(const Editor& editor, const RestPoint& moved) {
  const Document& document = editor.scene().document();
  const int twin = editor.rigging.is_symmetric ? twin_of(document, moved.joint) : -1;
  if (twin < 0) return {moved};
  return {moved, {twin, moved.is_tip, mirror_image(document, editor.selection().figure(), moved.position_world)}};
}

void move_rest_points(Editor& editor, std::span<const RestPoint> points) {
  restructure_bones(editor, [&](Document& document) {
    for (const auto& [joint, is_tip, position_world] : points) {
      is_tip ? move_rest_tip(document, joint, position_world)
             : move_joint(document, joint, position_world, MeasuredIn::RestPose);
    }
  });
}

void add_bone_at(Editor& editor, const Vec2& pixel) {
  const Document& document = editor.scene().document();
  const int figure = editor.selection().figure();
  const JointRange range = joints_of(document.figures[figure]);
  const int parent = editor.selection().joint();
  if (parent < 0 && range.end > range.first + 1) {
    editor.notice = {"Pick the joint that the new bone should start from.", Tone::Plain};
    return;
  }
  const Vec3 position_world =
      rest_point_under(document, figure, editor.view(), pixel, rest_position(document, std::max(parent, range.first)));
  int placed = range.first;
  const bool has_worked = restructure_bones(editor, [&](Document& bare) {
    if (parent < 0) return move_joint(bare, placed, position_world, MeasuredIn::RestPose);
    placed = add_joint(bare, parent, position_world, MeasuredIn::RestPose);
  });
  if (has_worked) editor.pick_joint(placed);
}

bool bend_or_carry(Document& document, int figure, int layer) {
  try {
    attach_layer(document, figure, layer, std::nullopt);
    return true;
  } catch (const Error&) {
    attach_layer(document, figure, layer, nearest_bone(document, figure, layer));
    return false;
  }
}

void fit_humanoid(Document& document, int figure) {
  const Mat4 to_frame = affine_inverse_or_zero(rest_frame(document, figure));
  std::vector<Vec3> corners = rest_corners_world(document, figure);
  for (Vec3& corner : corners) corner = transform_point(to_frame, corner);
  const bool is_flat = is_drawing(document, figure);
  replace_bones(document, figure, ready_skeleton(corners, is_flat));
  if (!is_flat) limit_bones(document, figure);
  bend_all_layers(document, figure);
}

void fit_ready_skeleton(Editor& editor) {
  if (rebind(editor, fit_humanoid)) suit_settings_to_bones(editor);
}

void clear_bones(Editor& editor) {
  if (!rebind(editor, [](Document& document, int figure) { replace_bones(document, figure, {{.name = "bone1"}}); }))
    return;
  editor.pick_joint(-1);
  suit_settings_to_bones(editor);
}

void order_picked_limb(Editor& editor, bool is_in_front) {
  const int joint = editor.selection().joint();
  if (joint < 0) return;
  const int top = limb_root(editor.scene().skeleton(), joint);
  const bool has_worked =
      rebind(editor, [&](Document& document, int /*figure*/) { order_limb(document, top, is_in_front); });
  if (has_worked) editor.notice = {is_in_front ? "That limb is now in front." : "That limb is now behind."};
}

}  // namespace limber::viewer
