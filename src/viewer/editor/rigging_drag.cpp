#include "viewer/editor/rigging_drag.h"

#include "rigging/layers.h"
#include "viewer/editor/drawings.h"
#include "viewer/editor/layer_shapes.h"
#include "viewer/editor/rigging_commands.h"

namespace limber::viewer {
namespace {

/// A stroke has a dab every so many radii of the brush, however quickly it is made.
constexpr float kDabSpacing = 0.4F;
constexpr int kMostDabsInStep = 40;

/// The picked picture if it is there, so that one can be dragged out from behind another; or else the foremost.
std::optional<int> layer_at(const Editor& editor, const Vec2& pixel) {
  const Ray ray = ray_through(editor.view(), pixel);
  const auto is_hit = [&](int layer) {
    return span_along(ray, rest_corners_world(editor.scene().document(), editor.selection().figure(), layer));
  };
  if (is_hit(editor.rigging.layer)) return editor.rigging.layer;
  for (int layer = count(picked_layers(editor)) - 1; layer >= 0; --layer) {
    if (is_hit(layer)) return layer;
  }
  return std::nullopt;
}

/// On the figure as it is shown. Nothing unless the brush touches it.
std::optional<Vec3> brush_centre_at(const Editor& editor, const Vec2& pixel) {
  const View view = editor.view();
  const std::vector<Vec3> corners =
      corners_world(editor.scene().document(), editor.selection().figure(), editor.scene().pose());
  const Ray ray = ray_through(view, pixel);
  if (const std::optional<Vec2> span = span_along(ray, corners)) return ray.at(span->x());
  std::optional<Vec3> centre_world;
  float nearest = editor.rigging.brush_pixels;
  for (const Vec3& corner : corners) {
    const float distance = (view.project(corner) - pixel).norm();
    if (distance < nearest) nearest = distance, centre_world = view.unproject(pixel, corner);
  }
  return centre_world;
}

void paint_at(Editor& editor, std::span<const Vec2> pixels) {
  const RiggingState& state = editor.rigging;
  if (editor.selection().joint() < 0) {
    editor.notice = {"Pick the bone whose weights you want to paint.", Tone::Plain};
    return;
  }
  edit_layers(editor, [&](Document& document, int /*figure*/) {
    for (const Vec2& pixel : pixels) {
      const std::optional<Vec3> centre_world = brush_centre_at(editor, pixel);
      if (!centre_world) continue;
      paint_weights(document, {.joint = editor.selection().joint(),
                               .centre_world = *centre_world,
                               .radius_world = state.brush_pixels / editor.view().pixels_per_unit(*centre_world),
                               .strength = state.brush_strength * (state.is_erasing ? -0.5F : 0.5F)});
    }
  });
}

RestPoint first_joint_at_rest(const Editor& editor) { return rest_points(editor)[0]; }

}  // namespace

std::optional<RestPoint> rig_point_at(const Editor& editor, const Vec2& pixel, float reach_pixels) {
  if (editor.rigging.mode == RiggingMode::Pictures) return std::nullopt;
  const View view = editor.view();
  std::optional<RestPoint> nearest;
  for (RestPoint point : rest_points(editor)) {
    if (!shows_rest_pose(editor)) {
      if (point.is_tip) continue;
      point.position_world = editor.scene().world_position(point.joint);
    }
    const float distance = (view.project(point.position_world) - pixel).norm();
    if (distance < reach_pixels && view.depth(point.position_world) > 0) reach_pixels = distance, nearest = point;
  }
  return nearest;
}

void click_with_rig_tool(Editor& editor, const Vec2& pixel, float reach_pixels) {
  RiggingState& state = editor.rigging;
  if (const std::optional<RestPoint> point = rig_point_at(editor, pixel, reach_pixels))
    return editor.pick_joint(point->joint);
  if (state.mode == RiggingMode::Bones) return state.adds_bones ? add_bone_at(editor, pixel) : editor.pick_joint(-1);
  if (state.mode == RiggingMode::Weights) {
    if (brush_centre_at(editor, pixel)) paint_at(editor, {&pixel, 1});
    return editor.commit();
  }
  // A click, unlike a drag, goes to the foremost.
  const int picked = std::exchange(state.layer, count(picked_layers(editor)) - 1);
  state.layer = layer_at(editor, pixel).value_or(picked);
}

std::unique_ptr<RiggingDrag> RiggingDrag::start(Editor& editor, const Vec2& pixel, float reach_pixels) {
  std::optional<RestPoint> held;
  if (editor.rigging.mode == RiggingMode::Bones) {
    held = rig_point_at(editor, pixel, reach_pixels);
    if (held) editor.pick_joint(held->joint);
  } else if (editor.rigging.mode == RiggingMode::Weights) {
    if (brush_centre_at(editor, pixel)) held = first_joint_at_rest(editor);
  } else if (const std::optional<int> layer = layer_at(editor, pixel)) {
    editor.rigging.layer = *layer;
    held = first_joint_at_rest(editor);
  }
  return held ? std::make_unique<RiggingDrag>(editor, *held, pixel) : nullptr;
}

void RiggingDrag::nudge(Editor& editor, const Vec2& by_pixels) {
  RestPoint held = first_joint_at_rest(editor);
  if (editor.rigging.mode == RiggingMode::Bones) held = rest_points(editor)[editor.selection().joint() - held.joint];
  RiggingDrag drag(editor, held, Vec2::Zero());
  editor.commit();
  drag.move(editor, by_pixels);
  drag.finish(editor);
  editor.commit();
}

RiggingDrag::RiggingDrag(const Editor& editor, const RestPoint& held, const Vec2& pixel)
    : held_(held),
      offset_(editor.view().project(held.position_world) - pixel),
      last_dab_pixel_(pixel),
      mode_(editor.rigging.mode),
      skeleton_revision_(editor.scene().skeleton_revision()) {}

bool RiggingDrag::is_current(const Editor& editor) const {
  return editor.tool() == Tool::Rig && editor.rigging.mode == mode_ &&
         (mode_ == RiggingMode::Weights || editor.scene().skeleton_revision() == skeleton_revision_);
}

void RiggingDrag::move(Editor& editor, const Vec2& pixel) {
  if (!is_current(editor)) return;
  RiggingState& state = editor.rigging;
  if (mode_ == RiggingMode::Weights) {
    std::vector<Vec2> dabs;
    if (!std::exchange(has_dabbed_, true)) dabs.push_back(last_dab_pixel_);
    const float spacing =
        std::max(kDabSpacing * state.brush_pixels, (pixel - last_dab_pixel_).norm() / kMostDabsInStep);
    while ((pixel - last_dab_pixel_).norm() >= spacing)
      dabs.push_back(last_dab_pixel_ += (pixel - last_dab_pixel_).normalized() * spacing);
    if (!dabs.empty()) paint_at(editor, dabs);
    return;
  }
  RestPoint moved = held_;
  moved.position_world = rest_point_under(editor.scene().document(), editor.selection().figure(), editor.view(),
                                          pixel + offset_, held_.position_world);
  if (mode_ == RiggingMode::Bones) state.dragged_points = with_twin(editor, moved);
  if (mode_ == RiggingMode::Pictures) state.layer_shift_world = moved.position_world - held_.position_world;
}

void RiggingDrag::finish(Editor& editor) {
  const std::vector<RestPoint> points = std::exchange(editor.rigging.dragged_points, {});
  const Vec3 shift_world = std::exchange(editor.rigging.layer_shift_world, kZeroVector);
  if (!is_current(editor)) return;
  if (!points.empty()) move_rest_points(editor, points);
  if (shift_world != kZeroVector) transform_picked_layer(editor, to_matrix({.translation = shift_world}));
}

}  // namespace limber::viewer
