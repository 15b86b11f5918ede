#include "posing/floor.h"

#include "base/capacity.h"
#include "posing/guide_cache.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Shares of a leg's length.
constexpr float kHighestPlantedAnkle = 0.33F;
constexpr float kTouching = 0.03F;
/// Drawn feet can be as thick as half the leg is long.
constexpr float kHighestDrawnAnkle = 0.7F;
constexpr float kFloorTolerance = 2e-5F;

Scenery floor_and_props(const Scene& scene, const RigGuide& guide, FunctionRef<bool(const Prop&)> moves) {
  Scenery scenery(scene.document().upright.conjugate() * kUnitY, floor_of(scene, guide));
  for (const Prop& prop : *scene.document().props) {
    if (!moves(prop)) scenery.add(prop, transform_world(prop, scene.world_matrices()));
  }
  return scenery;
}

}  // namespace

float floor_of(const Scene& scene, const RigGuide& guide) {
  const Document& document = scene.document();
  if (document.floor_height) return *document.floor_height;
  float lowest = guide.standing_floor;
  if (is_bare(document) && document.active_clip >= 0) {
    std::vector<Vec3> points;
    append_motion_points(scene, guide, points);
    if (!points.empty()) lowest = kInfinity;
    for (const Vec3& point : points) lowest = std::min(lowest, (document.upright * point).y());
  }
  // Figures that nearly touch the plane through the origin were made to stand on it.
  if (std::abs(lowest) < 0.05F * guide.size) lowest = std::min(lowest, 0.0F);
  return std::clamp(lowest, -capacity::kMagnitude, capacity::kMagnitude);
}

float floor_of(const Scene& scene) {
  return scene.document().floor_height ? *scene.document().floor_height : floor_of(scene, *guide_of(scene));
}

void edit_figures(Scene& scene, FunctionRef<void(Document&)> change) {
  const float floor_height = floor_of(scene);
  scene.edit([&](Document& document) {
    document.floor_height = floor_height;
    change(document);
  });
}

Scenery scenery_of(const Scene& scene, const RigGuide& guide, int figure) {
  const JointRange range = joints_of(scene.document().figures[figure]);
  return floor_and_props(scene, guide, [&](const Prop& prop) {
    return std::ranges::any_of(prop.grips, [&](const Grip& grip) { return range.contains(grip.joint); });
  });
}

Scenery unmoving_scenery(const Scene& scene, const RigGuide& guide) {
  return floor_and_props(scene, guide, [clip = scene.active_clip()](const Prop& prop) {
    const auto is_its = [&](const Track& track) { return track.id.is_of_prop() && track.id.owner == prop.id; };
    return !prop.grips.empty() || (clip != nullptr && std::ranges::any_of(clip->tracks, is_its));
  });
}

Floor::Floor(const Scene& scene, const RigGuide& guide, int figure)
    : soles_(guide.legs[figure].soles),
      loose_feet_(guide.loose_feet),
      scenery_(scene.document().upright.conjugate() * kUnitY, 0) {
  // In 2D nothing can move along Z, so a floor that faces the viewer would only get in the way.
  if (scene.dimensions() == Dimensions::Two && std::abs(up_world().z()) > 0.9F) soles_.clear();
  if (soles_.empty()) return;
  scenery_ = scenery_of(scene, guide, figure);
  leg_length_ = guide.legs[figure].length;
}

float Floor::ground_under(const Scene& scene, const Sole& sole) const {
  float highest = height();
  for (const Sole::Pad& pad : sole.pads) {
    const Vec3 centre_world = world_point(scene.skeleton(), scene.pose(), pad.joint, pad.centre_local);
    highest = std::max(highest, up_world().dot(centre_world) - scenery_.height_above_props(centre_world));
  }
  return highest;
}

bool Floor::is_planted(const Scene& scene, const Sole& sole) const {
  const auto ankle_in = [&](const Pose& pose) {
    return up_world().dot(world_point(scene.skeleton(), pose, sole.foot, sole.ankle_local));
  };
  float highest = kHighestPlantedAnkle;
  if (scene.dimensions() == Dimensions::Two) {
    const float as_drawn = (ankle_in(scene.skeleton().rest_pose()) - height()) / leg_length_;
    if (as_drawn < kHighestDrawnAnkle) highest = std::max(highest, as_drawn + (2 * kTouching));
  }
  return ankle_in(scene.pose()) - ground_under(scene, sole) < highest * leg_length_;
}

bool Floor::touches(const Scene& scene, const Sole& sole) const {
  return std::ranges::any_of(sole.pads, [&](const Sole::Pad& pad) {
    const Vec3 centre_world = world_point(scene.skeleton(), scene.pose(), pad.joint, pad.centre_local);
    return scenery_.height_above_ground(centre_world) - pad.radius < kTouching * leg_length_;
  });
}

// The first pad is at the ankle, and half as thick as that is high.
float Floor::standing_ankle(const Sole& sole) const { return height() + (2 * sole.pads[0].radius); }

bool Floor::has_heel_down(const Scene& scene, const Sole& sole) const {
  const float flat_height = standing_ankle(sole) + (ground_under(scene, sole) - height());
  return up_world().dot(scene.world_position(sole.foot)) - flat_height < kTouching * leg_length_;
}

void Floor::keep_above(const Scene& scene, const Sole& sole, int root, Problem& problem) const {
  const Skeleton& skeleton = scene.skeleton();
  const Vec3d up = up_world().cast<double>();
  for (const Sole::Pad& pad : sole.pads) {
    Task task{.direction_world = up_world(),
              .point_local = pad.centre_local,
              .kind = TaskKind::HalfSpace,
              .rank = Rank::Hard,
              .joint = pad.joint,
              .tolerance = kFloorTolerance * leg_length_};
    const Vec3d centre_world = precise_world_point(skeleton, scene.pose(), task.joint, task.point_local);
    task.target_world = centre_world - up * std::max(up.dot(centre_world) - height() - pad.radius, 0.0);
    hang_from_shin(skeleton, loose_feet_, scene.pose(), task.joint, task.point_local);
    if (skeleton.is_within(task.joint, root)) task.root = root;
    problem.tasks.push_back(task);
  }
}

}  // namespace limber
