#include "viewer/editor/prop_placement.h"

#include "math/rotation.h"
#include "viewer/editor/gizmos.h"

namespace limber::viewer {
namespace {

/// Shares of a figure's size.
constexpr float kLandingGap = 0.03F;
constexpr float kLandingStep = 0.04F;
constexpr float kLargestTableware = 0.12F;
constexpr int kLandingSteps = 60;

/// What a new prop must keep clear of, in the upright world.
std::vector<Box3> taken_room(const Editor& editor, int ignored, float below_height) {
  const Scene& scene = editor.scene();
  std::vector<Box3> taken;
  for (const Figure& figure : scene.document().figures) {
    Box3& box = taken.emplace_back();
    // A chair has room under an arm that is held out.
    for (const Vec3& point_world : outline_points(scene, editor.guide(), &figure)) {
      const Vec3 point = scene.document().upright * point_world;
      if (point.y() < below_height) box.extend(point);
    }
  }
  for (const Prop& other : *scene.document().props) {
    if (other.id != ignored) taken.push_back(bounds_upright(scene, other, shown_transform(scene, other)));
  }
  return taken;
}

/// Tries places for a prop's foot, and keeps the first that is clear and in view, or else the first that is clear.
class LandingSearch {
 public:
  LandingSearch(const Editor& editor, const Prop& prop, const Transform& world)
      : editor_(editor), world_(world), bounds_(bounds_upright(editor.scene(), prop, world)), prop_(prop.id) {}

  const Box3& bounds() const { return bounds_; }

  /// Outwards from a point, at its height, in each of the directions. With a `support`, the prop stays over that.
  void try_around(const Vec3& centre, std::span<const Vec3> directions, const Box3* support = nullptr) {
    const float size = editor_.guide().size;
    const float gap = kLandingGap * size;
    const std::vector<Box3> taken = taken_room(editor_, prop_, centre.y() + bounds_.sizes().y() + gap);
    // What it stands on is no obstacle.
    const Vec3 margin(gap, -1e-3F * size, gap);
    const float stride = std::max(kLandingStep * size, 0.1F * bounds_.sizes().maxCoeff());
    for (const Vec3& direction : directions) {
      for (int step = 0; step < kLandingSteps && !is_seen_; ++step) {
        const Vec3 shift = centre + direction * (stride * static_cast<float>(step)) - foot_of(bounds_);
        const Box3 moved = bounds_.translated(shift);
        if (support != nullptr && !support->contains(moved)) break;
        const Box3 room(moved.min() - margin, (moved.max() + margin).cwiseMax(moved.min() - margin));
        if (std::ranges::any_of(taken, [&](const Box3& box) { return box.intersects(room); })) continue;
        is_seen_ = is_in_view(editor_, moved);
        if (is_seen_ || !shift_) shift_ = shift;
        break;
      }
    }
  }

  bool has_place() const { return shift_.has_value(); }

  Transform result(const Vec3& last_resort) const {
    Transform placed = world_;
    placed.translation +=
        editor_.scene().document().upright.conjugate() * shift_.value_or(last_resort - foot_of(bounds_));
    return placed;
  }

 private:
  const Editor& editor_;
  Transform world_;
  Box3 bounds_;
  int prop_;
  std::optional<Vec3> shift_;
  bool is_seen_ = false;
};

/// Level, and best first: to the sides as the user sees them, and then nearer and farther.
std::vector<Vec3> landing_directions(const Editor& editor) {
  const View view = editor.view();
  const Vec3 right = editor.scene().document().upright * view.right();
  if (view.is_flat()) return {right, -right};
  const Vec3 near = right.cross(kUnitY);
  const float slant = std::sqrt(0.5F);
  return {
      right, -right, (right + near) * slant, (near - right) * slant, (right - near) * slant, -(right + near) * slant};
}

void try_tables(const Editor& editor, LandingSearch& search) {
  for (const Prop& table : *editor.scene().document().props) {
    if (!table.is_built_in || table.name != "table" || !table.grips.empty()) continue;
    Box3 above = bounds_upright(editor.scene(), table, table.placed_world);
    const Vec3 middle(above.center().x(), above.max().y(), above.center().z());
    above.max().y() = kInfinity;
    search.try_around(middle, landing_directions(editor), &above);
  }
}

}  // namespace

Box3 bounds_upright(const Scene& scene, const Prop& prop, const Transform& world) {
  const Quat& upright = scene.document().upright;
  std::vector<Vec3> points;
  append_prop_vertices(prop, {upright * world.rotation, upright * world.translation, world.scale}, points);
  Box3 bounds;
  for (const Vec3& point : points) bounds.extend(point);
  return bounds;
}

float ground_under(const Editor& editor, const Vec3& point_upright, int ignored) {
  const Scene& scene = editor.scene();
  const Ray down{scene.document().upright.conjugate() * point_upright, -up_of(scene)};
  const std::optional<RayHit> hit =
      first_hit(scene, down, [&](const Prop& prop) { return prop.id != ignored && prop.grips.empty(); });
  return std::max(editor.floor_height(), hit ? point_upright.y() - hit->distance : -kInfinity);
}

Quat heading_of(const Scene& scene, const RigGuide& guide, int figure) {
  const std::optional<Humanoid>& body = guide.bodies[figure];
  if (!body) return Quat::Identity();
  // The line of the hips stays level however far the figure leans.
  const Vec3 left = scene.document().upright * body->bearing(scene.skeleton(), scene.pose(), 0) * kUnitX;
  return rotation_about(kUnitY, std::atan2(-left.z(), left.x()));
}

Transform landing_of(const Editor& editor, const Prop& prop) {
  const Scene& scene = editor.scene();
  const Quat& upright = scene.document().upright;
  const bool is_flat = scene.dimensions() == Dimensions::Two;
  const Quat heading = is_flat ? Quat::Identity() : heading_of(scene, editor.guide(), editor.selection().figure());
  Transform world = prop.placed_world;
  world.rotation = (upright.conjugate() * heading * upright * world.rotation).normalized();
  LandingSearch search(editor, prop, world);
  Vec3 pivot = upright * figure_pivot(editor);
  pivot.y() = editor.floor_height();
  if (prop.is_built_in && prop.name == "wall") {
    const Vec3 behind = heading * -kUnitZ;
    search.try_around(pivot + behind * (0.2F * editor.guide().size), {&behind, 1});
  }
  if (search.bounds().sizes().maxCoeff() < kLargestTableware * editor.guide().size) try_tables(editor, search);
  if (!search.has_place()) search.try_around(pivot, landing_directions(editor));
  return search.result(pivot);
}

Transform landing_beside(const Editor& editor, const Prop& copy, const Prop& original) {
  LandingSearch search(editor, copy, shown_transform(editor.scene(), original));
  const Vec3 foot = foot_of(search.bounds());
  search.try_around(foot, landing_directions(editor));
  return search.result(foot);
}

bool is_in_view(const Editor& editor, const Box3& upright) {
  const View view = editor.view();
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point_world =
        editor.scene().document().upright.conjugate() * upright.corner(static_cast<Box3::CornerType>(corner));
    if (view.depth(point_world) <= 0 || !view.viewport().free_area.contains(view.project(point_world))) return false;
  }
  return true;
}

}  // namespace limber::viewer
