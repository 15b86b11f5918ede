#include "viewer/editor/prop_drag.h"

#include "math/rotation.h"
#include "posing/props.h"
#include "viewer/editor/prop_gizmo.h"
#include "viewer/editor/prop_placement.h"

namespace limber::viewer {
namespace {

/// Shares of a figure's size. A prop that is taller, such as a chair, goes past a table and not on to it.
constexpr float kTallestClimber = 0.3F;
constexpr float kRestingGap = 0.003F;
/// Near the horizon a pixel is any distance, so one drag goes no farther away than this.
constexpr float kLongestSlide = 2.5F;
/// The sine of the angle under which a level plane is too nearly edge on to point at.
constexpr float kLeastSteepness = 0.12F;
constexpr float kTurnPerPixel = 0.012F;

float footprint_of(const Box3& upright) { return upright.sizes().x() * upright.sizes().z(); }

}  // namespace

std::unique_ptr<PropDrag> PropDrag::start(const Editor& editor, const Pick& pick, const Vec2& pixel) {
  const auto* const grip = std::get_if<PropPick>(&pick);
  const bool is_of_it =
      grip != nullptr ? grip->prop == editor.selection().prop() : std::holds_alternative<RingGrip>(pick);
  return is_of_it && editor.picked_prop() != nullptr ? std::make_unique<PropDrag>(editor, pick, pixel) : nullptr;
}

PropDrag::PropDrag(const Editor& editor, const Pick& pick, const Vec2& pixel)
    : prop_(*editor.picked_prop()),
      start_world_(shown_transform(editor.scene(), prop_)),
      bounds_upright_(bounds_upright(editor.scene(), prop_, start_world_)),
      foot_world_(editor.scene().document().upright.conjugate() * foot_of(bounds_upright_)),
      pivot_world_(pivot_world(editor.scene(), prop_)),
      start_pixel_(pixel) {
  const Scene& scene = editor.scene();
  if (const auto* const grip = std::get_if<PropPick>(&pick)) grip_ = *grip;
  if (const auto* const ring = std::get_if<RingGrip>(&pick)) {
    ring_ = ring->ring;
    ring_angle_.emplace(editor.view(), *ring, pixel);
  }
  if (!prop_.grips.empty()) return;
  const float gap = kRestingGap * editor.guide().size;
  const Vec3 foot = foot_of(bounds_upright_);
  is_resting_ = std::abs(foot.y() - ground_under(editor, foot + Vec3(0, gap, 0), prop_.id)) < gap;
  const bool is_raised = foot.y() > editor.floor_height() + gap;
  if (!is_raised && bounds_upright_.sizes().y() > kTallestClimber * editor.guide().size) return;
  for (const Prop& other : *scene.document().props) {
    if (other.id == prop_.id || !other.grips.empty()) continue;
    if (1.5F * footprint_of(bounds_upright(scene, other, other.placed_world)) > footprint_of(bounds_upright_))
      supports_.push_back(other.id);
  }
  const Vec2 foot_pixel = editor.view().project(foot_world_);
  const std::optional<RayHit> top = top_through(editor, foot_pixel);
  if (top && (ray_through(editor.view(), foot_pixel).at(top->distance) - foot_world_).norm() > 10 * gap)
    hider_ = top->prop;
}

std::optional<RayHit> PropDrag::top_through(const Editor& editor, const Vec2& pixel) const {
  const std::optional<RayHit> hit =
      first_hit(editor.scene(), ray_through(editor.view(), pixel),
                [&](const Prop& other) { return std::ranges::count(supports_, other.id) > 0; });
  return hit && hit->normal_world.dot(up_of(editor.scene())) > 0.8F ? hit : std::nullopt;
}

Vec3 PropDrag::level_shift(const Editor& editor, const Vec2& by_pixels) const {
  const View view = editor.view();
  const Vec3 up = up_of(editor.scene());
  const Vec3 base_world = is_resting_ ? Vec3(across(foot_world_, up) + up * editor.floor_height()) : foot_world_;
  const Vec3 to_eye = view.eye() - base_world;
  const float height = up.dot(to_eye);
  if (view.depth(foot_world_) <= 0 || height < kLeastSteepness * to_eye.norm()) {
    // As for a figure: up the screen is away, as if it were seen from a little above.
    const Vec2 by = by_pixels / view.pixels_per_unit(grip_.point_world);
    return base_world - foot_world_ + view.right() * by.x() - up.cross(view.right()) * (2 * by.y());
  }
  const Ray ray = ray_through(view, view.project(foot_world_) + by_pixels);
  const float farthest = to_eye.norm() + (kLongestSlide * editor.guide().size);
  const Vec3 point_world = ray.at(height / std::max(-up.dot(ray.direction_world), height / farthest));
  return across(point_world - foot_world_, up) + base_world - foot_world_;
}

Vec3 PropDrag::slide_to(const Editor& editor, const Vec2& pixel) {
  const View view = editor.view();
  const Vec2 by = pixel - start_pixel_;
  if (view.is_flat() || !prop_.grips.empty())
    return view.unproject(view.project(grip_.point_world) + by, grip_.point_world) - grip_.point_world;
  const Vec2 foot_pixel = view.project(foot_world_) + by;
  const std::optional<RayHit> top = top_through(editor, foot_pixel);
  if (top && top->prop != hider_) return ray_through(view, foot_pixel).at(top->distance) - foot_world_;
  if (!top) hider_ = -1;
  return level_shift(editor, by);
}

Transform PropDrag::settled(const Editor& editor, Transform world) const {
  if (!is_resting_) return world;
  const float sunk = bounds_upright_.min().y() - bounds_upright(editor.scene(), prop_, world).min().y();
  world.translation += up_of(editor.scene()) * sunk;
  return world;
}

Transform PropDrag::turned_by(const Editor& editor, const Quat& turn_world) const {
  return settled(editor, {(turn_world * start_world_.rotation).normalized(),
                          pivot_world_ + turn_world * (start_world_.translation - pivot_world_), start_world_.scale});
}

Transform PropDrag::scaled_to(const Editor& editor, const Vec2& pixel) const {
  const View view = editor.view();
  const Vec3 fixed_world = prop_.grips.empty() ? foot_world_ : pivot_world_;
  const bool is_even = grip_.part == PropPart::Scale;
  const Vec3 outwards = direction_or(grip_.point_world - grip_.from_world, kUnitY);
  const Vec3 base_world =
      is_even ? fixed_world : Vec3(grip_.from_world - outwards * outwards.dot(grip_.from_world - fixed_world));
  const Vec2 lever = view.project(grip_.point_world) - view.project(base_world);
  const float factor = std::max(1 + ((pixel - start_pixel_).dot(lever) / std::max(lever.squaredNorm(), 400.0F)), 0.05F);
  Vec3 factors = Vec3::Constant(is_even ? factor : 1);
  factors[grip_.axis] = factor;
  const Quat& rotation = start_world_.rotation;
  const Vec3 offset_local = rotation.conjugate() * Vec3(start_world_.translation - fixed_world);
  return settled(editor, {rotation, fixed_world + rotation * Vec3(offset_local.cwiseProduct(factors)),
                          start_world_.scale.cwiseProduct(factors)});
}

Transform PropDrag::wanted_at(const Editor& editor, const Vec2& pixel) {
  const View view = editor.view();
  if (ring_) {
    turned_ += ring_angle_->step_to(pixel);
    return turned_by(editor, rotation_about(ring_->first_world.cross(ring_->second_world).normalized(), turned_));
  }
  if (grip_.part == PropPart::Stretch || grip_.part == PropPart::Scale) return scaled_to(editor, pixel);
  Transform moved = start_world_;
  if (grip_.part == PropPart::Arrow) {
    const Vec2 arrow = view.project(grip_.point_world) - view.project(grip_.from_world);
    const float arrows = (pixel - start_pixel_).dot(arrow) / std::max(arrow.squaredNorm(), 1.0F);
    moved.translation += (grip_.point_world - grip_.from_world) * arrows;
    // It stops at the floor, unless it began under it.
    const Vec3 up = up_of(editor.scene());
    const float room = bounds_upright_.min().y() - editor.floor_height();
    const float sunk = -room - up.dot(moved.translation - start_world_.translation);
    if (prop_.grips.empty() && room > -kRestingGap * editor.guide().size && sunk > 0) moved.translation += up * sunk;
    return moved;
  }
  if (editor.tool() != Tool::Rotate) {
    moved.translation += slide_to(editor, pixel);
    return moved;
  }
  if (prop_.grips.empty() && !view.is_flat())
    return turned_by(editor, rotation_about(up_of(editor.scene()), kTurnPerPixel * (pixel - start_pixel_).x()));
  // The point that was pressed swings after the pointer, as a blade does about the hand.
  const Vec3 from_world = view.unproject(start_pixel_, pivot_world_) - pivot_world_;
  const Vec3 to_world = view.unproject(pixel, pivot_world_) - pivot_world_;
  return turned_by(editor, rotation_about(view.back(), angle_about(view.back(), from_world, to_world)));
}

void PropDrag::move(Editor& editor, const Vec2& pixel) {
  if (editor.selection().prop() != prop_.id) return;
  const Transform wanted = wanted_at(editor, pixel);
  LocalChange change{wanted.rotation, wanted.translation, wanted.scale};
  // Its grip decides where a held prop is.
  const bool scales = grip_.part == PropPart::Stretch || grip_.part == PropPart::Scale;
  if (!prop_.grips.empty() && scales) change = {.scale = wanted.scale};
  editor.edit([&](Scene& scene) { move_prop(scene, prop_.id, change); });
}

}  // namespace limber::viewer
