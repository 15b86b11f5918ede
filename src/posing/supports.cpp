#include "posing/supports.h"

#include "figures/human.h"
#include "ik/constraint_solver.h"
#include "mesh/skinning.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

// Shares of the hips' height.
constexpr float kRestsOnFloor = 0.025F;
/// A knee this near the floor is taken to kneel, and a back or a head this near to lie. Each keeps its gap.
constexpr float kKneelsOnFloor = 0.055F;
constexpr float kLiesOnFloor = 0.12F;
/// A prop is met by the body's volumes, which are rougher than its skin.
constexpr float kRestsOnProp = 0.045F;
/// From a seat, a foot reaches down this far for the floor. Past that, it dangles.
constexpr float kMostReachFromSeat = 0.1F;
constexpr float kSettled = 3e-4F;

constexpr int kSettlingRounds = 4;
/// See Task::max_force. A part that cannot be brought back by a small turn is left.
constexpr float kSupportForce = 20;
constexpr float kTrunkReluctance = 8;

// Regions. A right one follows its left one.
constexpr int kSeatRegion = 0;
constexpr int kBackRegion = 1;
constexpr int kHeadRegion = 2;
constexpr int kKneeRegion = 3;
constexpr int kElbowRegion = 5;
constexpr int kFootRegion = 7;
constexpr int kHandRegion = 9;

/// The top of a limb counts with the trunk.
int region_of(int bone, bool is_near_its_joint) {
  const Part part = part_of(bone);
  const int side = static_cast<int>(side_of(bone));
  if (part <= Part::Spine || (part == Part::UpperLeg && is_near_its_joint)) return kSeatRegion;
  if (part == Part::Head || part == Part::Eye) return kHeadRegion;
  if (part <= Part::Shoulder || (part == Part::UpperArm && is_near_its_joint)) return kBackRegion;
  if (part < Part::Hand) return kElbowRegion + side;
  if (part == Part::Hand || part > Part::Toes) return kHandRegion + side;
  return (part < Part::Foot ? kKneeRegion : kFootRegion) + side;
}

/// A bone that the user drew counts with the one that it hangs from.
int region_at(const Skeleton& skeleton, int first_joint, int joint) {
  while (joint - first_joint >= kHumanJoints) joint = std::max(skeleton.parent(joint), first_joint);
  return region_of(human_bone_of(joint - first_joint), false);
}

/// The joint of a foot's or a hand's region, from the figure's first.
int end_joint_of(int region) {
  const auto side = static_cast<Side>((region - kFootRegion) % 2);
  return human_joint_of(bone_of(region < kHandRegion ? Part::Foot : Part::Hand, side));
}

using LowestPoints = std::array<Supports::LowestPoint, Supports::kRegions>;

LowestPoints lowest_points_of(const Document& document, int figure, const Pose& pose, const Vec3& up_world) {
  const Figure& which = document.figures[figure];
  const Model& model = *which.model;
  std::vector<Mat4> world;
  forward_kinematics(*document.skeleton, pose, world);
  std::vector<Vec3> points;
  append_posed_vertices(model, std::span(world).subspan(which.first_joint), true, points);
  const std::vector<int> joints = main_joints_of_vertices(model);
  LowestPoints lowest;
  for (int v = 0; v < count(points); ++v) {
    const Vec3 from_joint = model.geometries[0].positions[v] + origin_of(model.skins[0][joints[v]].to_joint);
    const bool is_near = from_joint.squaredNorm() < squared(0.09F * which.shape->height);
    Supports::LowestPoint& point = lowest[region_of(human_bone_of(joints[v]), is_near)];
    const float height = up_world.dot(points[v]);
    if (height < point.height) point = {points[v], height, which.first_joint + joints[v]};
  }
  return lowest;
}

/// The height at which a triangle passes over or under a point, or infinity. Y is up.
float height_of_triangle_at(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const auto area = [&](const Vec3& from, const Vec3& to) {
    return ((from.x() - point.x()) * (to.z() - point.z())) - ((from.z() - point.z()) * (to.x() - point.x()));
  };
  const Vec3 shares = Vec3(area(b, c), area(c, a), area(a, b));
  const float whole = shares.sum();
  if (whole == 0 || (shares / whole).minCoeff() < 0) return kInfinity;
  return shares.dot(Vec3(a.y(), b.y(), c.y())) / whole;
}

}  // namespace

Supports::Supports(const Document& document, int figure, float floor_height)
    : upright_(document.upright),
      up_world_(document.upright.conjugate() * kUnitY),
      figure_(figure),
      floor_height_(floor_height) {
  const Figure& which = document.figures[figure];
  std::vector<Mat4> world;
  forward_kinematics(*document.skeleton, document.shown_pose, world);
  size_ = (linear_of(world[which.first_joint]) * origin_of(which.model->skins[0][0].to_joint)).norm();
  for (const PinPlace& pin : document.pin_places) {
    if (joints_of(which).contains(pin.joint)) pins_.push_back(pin);
  }
  const LowestPoints lowest = lowest_points_of(document, figure, document.shown_pose, up_world_);
  for (int r = 0; r < kRegions; ++r) {
    regions_[r] = {lowest[r], origin_of(world[lowest[r].joint])};
    float reach = r < kElbowRegion ? kKneelsOnFloor : kRestsOnFloor;
    if (r == kBackRegion || r == kHeadRegion) reach = kLiesOnFloor;
    if (std::abs(lowest[r].height - floor_height) < reach * size_) regions_[r].support = floor_height;
  }
  for (const Prop& prop : *document.props) {
    if (prop.model && prop.grips.empty()) find_supports_on(prop, world);
  }
}

bool Supports::is_seated_on_prop() const {
  return regions_[kSeatRegion].support.value_or(floor_height_) != floor_height_;
}

bool Supports::has_dangling_legs() const {
  return is_seated_on_prop() && !regions_[kFootRegion].support && !regions_[kFootRegion + 1].support;
}

void Supports::find_supports_on(const Prop& prop, std::span<const Mat4> joints_world) {
  const Transform to_world = transform_world(prop, joints_world);
  const Mat4 to_upright = compose(to_matrix({.rotation = upright_}), to_world);
  std::vector<Vec3> points;
  append_posed_vertices(*prop.model, {}, true, points);
  Box3 bounds;
  for (Vec3& point : points) bounds.extend(point = transform_point(to_upright, point));
  for (Region& region : regions_) {
    // The lowest point may hang over the edge of a seat or a step.
    for (const Vec3& probe_world : {region.lowest.position_world, region.joint_world}) {
      const Vec3 probe = upright_ * probe_world;
      if (region.support || bounds.exteriorDistance(probe) > size_ / 4) continue;
      const Vec3* corners = points.data();
      for (const Mesh& mesh : prop.model->meshes) {
        const Geometry& geometry = prop.model->geometries[mesh.geometry];
        const std::vector<std::uint32_t>& at = geometry.indices;
        for (size_t i = 0; i + 2 < at.size(); i += 3) {
          const float height = height_of_triangle_at(probe, corners[at[i]], corners[at[i + 1]], corners[at[i + 2]]);
          if (std::abs(height - region.lowest.height) < kRestsOnProp * size_)
            region.support = std::max(height, region.support.value_or(height));
        }
        corners += geometry.positions.size();
      }
    }
  }
}

void Supports::place(const Document& reshaped, float growth, Pose& pose) {
  const Skeleton& skeleton = *reshaped.skeleton;
  const int hips = reshaped.figures[figure_].first_joint;
  const LowestPoints lowest = lowest_points_of(reshaped, figure_, pose, up_world_);
  size_ *= growth;

  // The trunk, a knee or an elbow sets the height. Failing those, the limb that is shortest of its support does, as
  // the others can bend.
  Vec3 drift_world = kZeroVector;
  float resting = 0;
  float rise = kInfinity;
  bool is_rise_set = false;
  float old_bottom = kInfinity;
  float new_bottom = kInfinity;
  for (int r = 0; r < kRegions; ++r) {
    Region& region = regions_[r];
    old_bottom = std::min(old_bottom, region.lowest.height);
    new_bottom = std::min(new_bottom, lowest[r].height);
    if (!region.support) continue;
    region.lowest.height = *region.support + ((region.lowest.height - *region.support) * growth);
    if (!is_rise_set) rise = std::min(rise, region.lowest.height - lowest[r].height);
    is_rise_set |= r < kFootRegion;
    drift_world += region.joint_world - world_point(skeleton, pose, region.lowest.joint);
    ++resting;
  }
  Vec3 shift_world = up_world_ * (resting > 0 ? rise : old_bottom - new_bottom);
  if (resting > 0 && !is_seated_on_prop()) shift_world += across(drift_world / resting, up_world_);

  // A pin overrules that, unless it is on an arm, which can reach for it.
  Vec3 to_pins_world = kZeroVector;
  float pinned = 0;
  for (const PinPlace& pin : pins_) {
    const int region = region_at(skeleton, hips, pin.joint);
    const bool is_of_arm = region >= kHandRegion || region == kElbowRegion || region == kElbowRegion + 1;
    if ((is_of_arm && resting > 0) || (is_seated_on_prop() && region != kSeatRegion)) continue;
    to_pins_world += pin.position_world - world_point(skeleton, pose, pin.joint);
    ++pinned;
  }
  if (pinned > 0) shift_world = to_pins_world / pinned;
  pose[hips].translation += shift_world;

  for (int r = kFootRegion; r < kHandRegion && is_seated_on_prop(); ++r) {
    const float gap = lowest[r].height + up_world_.dot(shift_world) - regions_[r].lowest.height;
    regions_[r].keeps_facing = gap < kRestsOnFloor * size_;
    if (gap > kMostReachFromSeat * size_) regions_[r].support.reset();
  }
}

void Supports::settle(const Document& reshaped, Pose& pose) {
  const Skeleton& skeleton = *reshaped.skeleton;
  const int hips = reshaped.figures[figure_].first_joint;
  const Pose wanted = pose;
  const float tolerance = kSettled * size_;
  ConstraintSolver solver;
  for (int round = 0; round < kSettlingRounds; ++round) {
    Problem problem{.posture = {&wanted}, .floating_joint = hips, .dimensions = reshaped.dimensions, .length = size_};
    for (int j = 0; j <= bone_of(Part::UpperChest); ++j)
      problem.posture.weights.push_back({hips + j, kTrunkReluctance});
    const auto keep_facing = [&](int joint, const Quat& orientation_world) {
      problem.tasks.push_back({.orientation_world = orientation_world,
                               .kind = TaskKind::Orientation,
                               .joint = joint,
                               .root = hips,
                               .tolerance = kOrientationTolerance,
                               .max_force = kSupportForce});
    };
    float worst_miss = 0;
    std::array<bool, kRegions> is_pinned{};
    for (const PinPlace& pin : pins_) {
      worst_miss = std::max(worst_miss, 10 * (pin.position_world - world_point(skeleton, pose, pin.joint)).norm());
      problem.tasks.push_back({.target_world = pin.position_world.cast<double>(),
                               .rank = Rank::Hard,
                               .joint = pin.joint,
                               .root = hips,
                               .tolerance = tolerance / 20});
      keep_facing(pin.joint, pin.orientation_world);
      is_pinned[region_at(skeleton, hips, pin.joint)] = true;
    }

    const LowestPoints lowest = lowest_points_of(reshaped, figure_, pose, up_world_);
    for (int r = 0; r < kRegions; ++r) {
      Region& region = regions_[r];
      const auto& [point_world, height, joint] = lowest[r];
      if (!region.support && height < floor_height_ - tolerance && region.lowest.height > floor_height_ - tolerance)
        region.support = region.lowest.height = floor_height_;
      if (!region.support || is_pinned[r]) continue;
      const float rise = region.lowest.height - height;
      worst_miss = std::max(worst_miss, std::abs(rise));
      // Pins would otherwise slide the figure over its supports.
      const bool is_planted = !pins_.empty() && (is_seated_on_prop() ? r == kSeatRegion : r >= kFootRegion);
      problem.tasks.push_back(
          {.target_world = Vec3(point_world + up_world_ * rise).cast<double>(),
           .direction_world = up_world_,
           .point_local = transform_point(affine_inverse_or_zero(world_matrix(skeleton, pose, joint)), point_world),
           .kind = is_planted ? TaskKind::Point : TaskKind::Plane,
           .joint = joint,
           .root = hips,
           .tolerance = tolerance / 2,
           .max_force = kSupportForce});
      if (r < kFootRegion) continue;
      // Its own lowest point must not be reached by curling a finger or a toe.
      const int end = hips + end_joint_of(r);
      for (int j = joint; j != end; j = skeleton.parent(j)) problem.fixed_joints.push_back(j);
      if (region.keeps_facing) keep_facing(end, world_orientation(skeleton, wanted, end));
    }
    if (worst_miss < tolerance) break;
    solver.solve(skeleton, pose, problem, {.avoids_limits = false, .restarts = false});
  }
}

}  // namespace limber
