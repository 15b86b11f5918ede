#include "viewer/editor/prop_gizmo.h"

#include "posing/props.h"
#include "viewer/editor/prop_placement.h"

namespace limber::viewer {
namespace {

constexpr float kPropArrowPixels = 34;
constexpr float kPropRingPixels = 62;
/// The ring on the ground goes round the prop, within these radii.
constexpr float kLeastGroundRingPixels = 34;
constexpr float kMostGroundRingPixels = 150;
/// An axis that is foreshortened more than this points at the viewer, and cannot be dragged along.
constexpr float kLeastForeshortening = 0.15F;

/// How a prop's box stands.
struct Stance {
  Stance(const Scene& scene, const Prop& prop, const View& view) : corners(corners_world(scene, prop)) {
    const Vec3 up = up_of(scene);
    centre = foot = top = (corners[0] + corners[7]) / 2;
    for (const Vec3& corner : corners) {
      const float rise = up.dot(corner - centre);
      if (rise > up.dot(top - centre)) top = centre + up * rise;
      radius = std::max(radius, across(corner - centre, up).norm());
    }
    foot = 2 * centre - top;
    const float pixel = 1 / view.pixels_per_unit(foot);
    radius = std::clamp(radius + (6 * pixel), kLeastGroundRingPixels * pixel, kMostGroundRingPixels * pixel);
  }

  std::array<Vec3, 8> corners;
  Vec3 centre;
  Vec3 foot;
  Vec3 top;
  /// Of the ring on the ground.
  float radius = 0;
};

/// So many pixels along a direction from a point; nothing if it points at the viewer.
std::optional<Vec3> pixels_along(const View& view, const Vec3& from_world, const Vec3& direction, float pixels) {
  const float foreshortening = across(direction, view.towards_eye(from_world)).norm();
  if (view.depth(from_world) <= 0 || foreshortening < kLeastForeshortening) return std::nullopt;
  return from_world + direction * (pixels / (foreshortening * view.pixels_per_unit(from_world)));
}

Vec3 upright_axis(const Scene& scene, int axis) {
  return scene.dimensions() == Dimensions::Two ? Vec3::Unit(axis)
                                               : Vec3(scene.document().upright.conjugate() * Vec3::Unit(axis));
}

void add_arrows(const Scene& scene, const Prop& prop, const View& view, std::vector<PropPick>& handles) {
  const Stance stance(scene, prop, view);
  for (int k = 0; k < 3; ++k) {
    Vec3 direction = upright_axis(scene, k);
    // On the near side, where the prop does not hide it.
    if (k == 2 && direction.dot(view.back()) < 0) direction = -direction;
    Vec3 from = k == 1 ? stance.top : Vec3(stance.foot + direction * stance.radius);
    if (!prop.grips.empty()) from = pixels_along(view, pivot_world(scene, prop), direction, 26).value_or(from);
    if (const std::optional<Vec3> tip = pixels_along(view, from, direction, kPropArrowPixels))
      handles.push_back({*tip, from, prop.id, PropPart::Arrow, k});
  }
}

void add_stretchers(const Scene& scene, const Prop& prop, const View& view, std::vector<PropPick>& handles) {
  const Stance stance(scene, prop, view);
  for (int k = 0; k < 3; ++k) {
    Vec3 half = (stance.corners[1U << static_cast<unsigned>(k)] - stance.corners[0]) / 2;
    const Vec3 direction = direction_or(half, kZeroVector);
    if (direction.dot(up_of(scene) + view.right() * 0.5F + view.back() * 0.25F) < 0) half = -half;
    const Vec3 face = stance.centre + half;
    if (const std::optional<Vec3> at = pixels_along(view, face, direction_or(half, kZeroVector), 22))
      handles.push_back({*at, face, prop.id, PropPart::Stretch, k});
  }
}

/// Just outside the corner that is farthest up and to the right on the screen.
void add_scaler(const Scene& scene, const Prop& prop, const View& view, std::vector<PropPick>& handles) {
  const Vec3 corner = std::ranges::max(corners_world(scene, prop), {},
                                       [&](const Vec3& point) { return view.project(point).dot(Vec2(1, -1)); });
  if (view.depth(corner) > 0)
    handles.push_back({view.unproject(view.project(corner) + Vec2(22, -14), corner), corner, prop.id, PropPart::Scale});
}

/// A prop that is small or thin on the screen is also hit by a press that is near it.
std::optional<float> distance_to_prop(const Scene& scene, const Prop& prop, const View& view, const Ray& ray,
                                      float reach_pixels) {
  if (const std::optional<RayHit> hit = first_hit(scene, prop, ray)) return hit->distance;
  const Transform world = shown_transform(scene, prop);
  const Box3 box = extent_local(prop);
  const Vec3 pixels_per_local = world.scale.cwiseAbs() * view.pixels_per_unit(world.apply(box.center()));
  const Vec3 sizes = box.sizes().cwiseProduct(pixels_per_local);
  if (sizes.sum() - sizes.maxCoeff() - sizes.minCoeff() > 5 * reach_pixels) return std::nullopt;
  const Vec3 margin = pixels_per_local.cwiseMax(1e-9F).cwiseInverse() * (0.5F * reach_pixels);
  return distance_to_box(ray, Box3(box.min() - margin, box.max() + margin), to_matrix(world));
}

std::optional<PropPick> prop_under(const Editor& editor, const View& view, const Vec2& pixel, float reach_pixels) {
  const Ray ray = ray_through(view, pixel);
  std::optional<PropPick> nearest;
  float least = kInfinity;
  for (const Prop& prop : *editor.scene().document().props) {
    const std::optional<float> distance = distance_to_prop(editor.scene(), prop, view, ray, reach_pixels);
    if (!distance || *distance >= least) continue;
    least = *distance;
    nearest = PropPick{ray.at(least), ray.at(least), prop.id};
  }
  return nearest;
}

std::optional<PropPick> handle_under(const Editor& editor, const View& view, const Vec2& pixel, float reach_pixels) {
  std::optional<PropPick> nearest;
  for (const PropPick& handle : list_prop_handles(editor, view)) {
    const Vec2 tip = view.project(handle.point_world);
    const Vec2 start = handle.part == PropPart::Arrow ? Vec2((view.project(handle.from_world) + tip) / 2) : tip;
    const float distance = distance_to_segment(pixel, start, tip);
    if (distance >= reach_pixels) continue;
    reach_pixels = distance;
    nearest = handle;
  }
  return nearest;
}

/// Whether a press that is on both a figure and a prop is for the prop.
bool comes_before(const Editor& editor, const View& view, const PropPick& on_prop, const Grip& on_figure,
                  float reach_pixels) {
  // The fingers around a small prop would otherwise leave nothing of it to press.
  if (on_prop.prop == editor.selection().prop() && !editor.picked_prop()->grips.empty()) return true;
  // Joints are drawn over everything, so a press right on one is for it.
  const Vec3 figure_world = on_figure.position(editor.scene());
  if (on_figure.is_head() &&
      (view.project(figure_world) - view.project(on_prop.point_world)).norm() < 0.6F * reach_pixels)
    return false;
  const float flesh = editor.guide().bones[on_figure.joint].thickness / 2;
  return (on_prop.point_world - figure_world).dot(view.back()) > flesh;
}

}  // namespace

std::array<Vec3, 8> corners_world(const Scene& scene, const Prop& prop) {
  const Transform world = shown_transform(scene, prop);
  const Box3 box = extent_local(prop);
  std::array<Vec3, 8> corners;
  for (int corner = 0; corner < 8; ++corner)
    corners[corner] = world.apply(box.corner(static_cast<Box3::CornerType>(corner)));
  return corners;
}

Vec3 pivot_world(const Scene& scene, const Prop& prop) {
  return prop.grips.empty() ? prop.placed_world.apply(extent_local(prop).center())
                            : scene.world_position(prop.grips[0].joint);
}

std::vector<PropPick> list_prop_handles(const Editor& editor, const View& view) {
  const Prop* const prop = editor.picked_prop();
  std::vector<PropPick> handles;
  if (prop == nullptr || !handles_props(editor.tool()) || editor.tool() == Tool::Rotate) return handles;
  (editor.tool() == Tool::Place ? add_stretchers : add_arrows)(editor.scene(), *prop, view, handles);
  if (prop->grips.empty() || editor.tool() == Tool::Place) add_scaler(editor.scene(), *prop, view, handles);
  return handles;
}

std::vector<Ring> list_prop_rings(const Editor& editor, const View& view) {
  const Scene& scene = editor.scene();
  const Prop* const prop = editor.picked_prop();
  std::vector<Ring> rings;
  if (prop == nullptr || !handles_props(editor.tool()) || view.depth(pivot_world(scene, *prop)) <= 0) return rings;
  const auto add_ring = [&](const Vec3& centre, float radius, int axis, bool is_whole) {
    const auto spoke = [&](int k) -> Vec3 { return upright_axis(scene, k % 3) * radius; };
    rings.push_back({{centre, spoke(axis + 1), spoke(axis + 2), axis}, -1, is_whole});
  };
  if (editor.tool() == Tool::Rotate) {
    const Vec3 pivot = pivot_world(scene, *prop);
    for (int k = view.is_flat() ? 2 : 0; k < 3; ++k)
      add_ring(pivot, kPropRingPixels / view.pixels_per_unit(pivot), k, false);
  } else if (prop->grips.empty() && !view.is_flat()) {
    const Stance stance(scene, *prop, view);
    add_ring(stance.foot, stance.radius, 1, true);
  }
  return rings;
}

bool fills_view(const Editor& editor, int prop) {
  const View view = editor.view();
  Eigen::AlignedBox2f covered;
  for (const Vec3& corner : corners_world(editor.scene(), find_prop(editor.scene().document(), prop))) {
    if (view.depth(corner) <= 0) return true;
    covered.extend(view.project(corner));
  }
  const Eigen::AlignedBox2f& area = view.viewport().free_area;
  return covered.intersection(area).sizes().cwiseMax(0).prod() > 0.35F * area.volume();
}

Pick pick_among_props(const Editor& editor, const Vec2& pixel, float reach_pixels, const Pick& on_rig) {
  if (editor.scene().document().props->empty() || !handles_props(editor.tool())) return on_rig;
  const View view = editor.view();
  const std::optional<PropPick> on_prop = prop_under(editor, view, pixel, reach_pixels);
  const bool is_on_picked = on_prop && on_prop->prop == editor.selection().prop();
  // A finger's reach would leave nothing of a small prop between its handles.
  if (const auto handle = handle_under(editor, view, pixel, reach_pixels * (is_on_picked ? 0.5F : 1))) return *handle;
  if (!on_prop || std::holds_alternative<Marker>(on_rig)) return on_rig;
  if (std::holds_alternative<RingGrip>(on_rig) && !(is_on_picked && editor.tool() != Tool::Rotate)) return on_rig;
  const auto* const on_figure = std::get_if<Grip>(&on_rig);
  return on_figure == nullptr || comes_before(editor, view, *on_prop, *on_figure, reach_pixels) ? Pick(*on_prop)
                                                                                                : on_rig;
}

}  // namespace limber::viewer
