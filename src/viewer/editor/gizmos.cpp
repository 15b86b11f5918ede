#include "viewer/editor/gizmos.h"

#include "math/rotation.h"
#include "rig/kinematics.h"
#include "viewer/editor/prop_gizmo.h"

namespace limber::viewer {
namespace {

constexpr float kRingPixels = 62;

Mat3 parent_linear(const Scene& scene, int joint) {
  const int parent = scene.skeleton().parent(joint);
  return parent < 0 ? Mat3::Identity() : linear_of(scene.world_matrices()[parent]);
}

Ring ring_in(const Mat3& axes_world, int axis, const Vec3& centre_world, int handle, const View& view) {
  const float radius = kRingPixels / view.pixels_per_unit(centre_world);
  const auto spoke = [&](int k) -> Vec3 { return direction_or(axes_world.col(k % 3), Vec3::Unit(k % 3)) * radius; };
  return {{centre_world, spoke(axis + 1), spoke(axis + 2), axis}, handle};
}

}  // namespace

std::vector<Marker> list_markers(const Editor& editor) {
  std::vector<Marker> markers;
  const Humanoid* const body = editor.picked_body();
  const int head = body == nullptr ? -1 : body->map(Part::Head);
  const auto aims_head = [&](const Handle& handle) {
    return handle.enabled && handle.solver->aims && handle.end == head;
  };
  if (editor.tool() == Tool::AutoIk && head >= 0 && editor.selection().joint() == head &&
      std::ranges::none_of(editor.scene().document().handles, aims_head) &&
      editor.scene().dimensions() == Dimensions::Three) {
    const Scene& scene = editor.scene();
    const Vec3 ahead =
        body->bearing(scene.skeleton(), scene.pose(), bone_of(Part::Head)) * Vec3(0, 0, 0.3F * editor.guide().size);
    markers.push_back({editor.gaze_world.value_or(scene.world_position(head) + ahead), MarkerKind::Gaze, -1});
  }
  if (const ChainTool& tool = editor.chain_tool(); tool.has_chain()) {
    markers.push_back({*tool.parameters.target_world, MarkerKind::Target, -1});
    if (const auto pole = tool.shown_pole(editor.scene())) markers.push_back({*pole, MarkerKind::Pole, -1});
  }
  const Scene& scene = editor.scene();
  for (const Handle& handle : scene.document().handles) {
    if (!handle.enabled || (handle.ik_weight == 0 && handle.id != editor.selection().handle())) continue;
    const Vec3 target = handle.goal == GoalKind::Orientation ? scene.world_position(handle.end) : handle.target;
    markers.push_back({target, MarkerKind::Target, handle.id});
    if (handle.solver->takes_pole && handle.pole) {
      markers.push_back({*handle.pole, MarkerKind::Pole, handle.id});
    } else if (handle.solver->takes_pole && handle.id == editor.selection().handle()) {
      markers.push_back(
          {resting_pole(scene, goal_of(handle, scene.skeleton()), handle.twist_degrees), MarkerKind::Pole, handle.id});
    }
    for (int i = 0; handle.solver->takes_curve && i + 1 < count(handle.curve); ++i) {
      markers.push_back({handle.curve[i], MarkerKind::CurvePoint, handle.id, i});
    }
  }
  return markers;
}

bool Ring::shows(float angle, const View& view) const {
  return is_whole || (at(angle) - centre_world).dot(view.towards_eye(centre_world)) > -0.45F * first_world.norm();
}

Vec3 figure_pivot(const Editor& editor) {
  const Scene& scene = editor.scene();
  const Humanoid* const body = editor.picked_body();
  int joint =
      body != nullptr ? body->map(Part::Hips) : scene.document().figures[editor.selection().figure()].first_joint;
  while (!scene.skeleton()[joint].posable && scene.skeleton().main_child(joint) >= 0)
    joint = scene.skeleton().main_child(joint);
  const Vec3 position = scene.world_position(joint);
  const Vec3 up = scene.document().upright.conjugate() * kUnitY;
  return scene.dimensions() == Dimensions::Two ? position : Vec3(across(position, up) + up * editor.floor_height());
}

std::vector<Ring> list_rings(const Editor& editor, const View& view) {
  if (editor.selection().prop() >= 0) return list_prop_rings(editor, view);
  const Scene& scene = editor.scene();
  std::vector<Ring> rings;
  if (editor.tool() == Tool::Place) {
    if (view.is_flat()) return {ring_in(Mat3::Identity(), 2, figure_pivot(editor), -1, view)};
    const Quat to_world = scene.document().upright.conjugate();
    const float radius = 0.17F * editor.guide().size;
    return {{{figure_pivot(editor), to_world * Vec3(0, 0, radius), to_world * Vec3(radius, 0, 0), 1}, -1, true}};
  }
  if (editor.selection().handle() >= 0) {
    const Handle& handle = scene.handle(editor.selection().handle());
    if (!handle.enabled || handle.goal == GoalKind::Position) return rings;
    const Vec3 centre = handle.goal == GoalKind::Both ? handle.target : scene.world_position(handle.end);
    const Mat3 axes = view.is_flat() ? Mat3::Identity() : handle.orientation.toRotationMatrix();
    for (int k = view.is_flat() ? 2 : 0; k < 3; ++k) rings.push_back(ring_in(axes, k, centre, handle.id, view));
    return rings;
  }

  const int joint = editor.selection().joint();
  if (editor.tool() != Tool::Rotate || joint < 0) return rings;
  const JointDofs dofs = dofs_in_mode(scene, joint);
  const Quat turn = dofs.to_turn(scene.pose()[joint].rotation);
  const bool is_gimbal = dofs.kind == LimitKind::Axes;
  for (int k = 0; k < 3; ++k) {
    if (dofs.kind != LimitKind::None && dofs.min[k] == dofs.max[k]) continue;
    // Each Euler axis is carried by those before it.
    Vec3 angles = dofs.coordinates(turn);
    angles.tail(2 - k).setZero();
    const Quat axes_parent = dofs.before * (is_gimbal ? from_euler(angles) : turn);
    rings.push_back(ring_in(parent_linear(scene, joint) * axes_parent.toRotationMatrix(), k,
                            scene.world_position(joint), -1, view));
  }
  return rings;
}

std::vector<LimitOutline> outline_limits(const Editor& editor, int joint, float radius_world) {
  const Scene& scene = editor.scene();
  const JointDofs dofs = dofs_in_mode(scene, joint);
  std::vector<LimitOutline> outlines;
  if (!dofs.limited) return outlines;
  const Transform& local = scene.pose()[joint];
  const Vec3 present = dofs.clamped(dofs.coordinates(dofs.to_turn(local.rotation)));
  const Vec3 bone =
      direction_or(dofs.after * Vec3(local.scale.cwiseProduct(editor.guide().lever_local(scene, joint))), kUnitY);
  const Mat3 to_world = parent_linear(scene, joint) * dofs.before.toRotationMatrix();
  const Vec3 centre = scene.world_position(joint);
  const auto trace = [&](int axis, const Vec3& spoke, float radius, auto coordinates_at) {
    LimitOutline& outline = outlines.emplace_back(LimitOutline{.axis = axis});
    for (int step = 0; step <= kRingSegments; ++step) {
      const Vec3 spoke_world =
          to_world * (dofs.turn_at(coordinates_at(static_cast<float>(step) / kRingSegments)) * spoke);
      outline.points_world.emplace_back(centre + direction_or(spoke_world, kZeroVector) * radius);
    }
  };

  const bool is_cone = dofs.kind == LimitKind::Cone;
  if (is_cone) {
    trace(-1, kUnitY, radius_world,
          [&](float t) -> Vec3 { return Vec3(std::cos(2 * kPi * t), 0, std::sin(2 * kPi * t)) * dofs.max.x(); });
  }
  for (int k = 0; k < 3; ++k) {
    if (dofs.min[k] == dofs.max[k] || (is_cone && k != 1)) continue;
    const bool is_twist = is_cone || std::abs(bone[k]) > 0.9F;
    trace(k, is_twist ? any_across(Vec3::Unit(k)) : bone, radius_world * (is_twist ? 0.5F : 1), [&](float t) {
      Vec3 at = present;
      at[k] = std::lerp(dofs.min[k], dofs.max[k], t);
      return at;
    });
  }
  return outlines;
}

}  // namespace limber::viewer
