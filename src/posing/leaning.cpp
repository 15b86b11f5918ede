#include "posing/leaning.h"

#include "body/posture_model.h"
#include "math/rotation.h"
#include "posing/seats.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

// Shares of the limb's length. The body starts to help at the first, and the limb never quite gets to the second.
constexpr float kEasyReach = 0.955F;
constexpr float kComfortableReach = 0.985F;
/// A leg stands straighter than an arm reaches.
constexpr float kEasyStride = 0.99F;
constexpr float kComfortableStride = 0.999F;

/// Past this, the body stops following, and the limb straightens. It stoops with more.
constexpr float kLeaningForce = 4;
constexpr float kStoopingForce = 24;
constexpr float kBalanceForce = 90;
/// For a hand that is far to one side, people let their weight go out to the edge of a foot.
constexpr float kSideReachBalanceForce = 12;
/// These are beside a joint's weight of one. The hips mind leaving the spot over the feet more than sinking.
constexpr float kHipsSwayWeight = 30;
constexpr float kSeatedWeight = 1000;
constexpr float kHipsTiltWeight = 3;
constexpr float kHeadLevelWeight = 3;
constexpr float kStoopWeight = 150;
constexpr float kKickWeight = 150;
/// Captures' hips bones follow the pelvis only in part, so it also takes this share of their spines' bend.
constexpr float kPelvisStoop = 0.4F;
constexpr float kKneeBend = radians(14);

/// How far a straight leg swings forward, outward and back before the pelvis joins in, and the pelvis's share after
/// that.
constexpr float kFreeKick = radians(60);
constexpr float kFreeSideKick = radians(35);
constexpr float kFreeBackKick = radians(15);
constexpr float kPelvisShare = 0.4F;

}  // namespace

Task level_head_task(const Skeleton& skeleton, const Humanoid& body, const Pose& start) {
  const int hips = body.map(Part::Hips);
  const int neck = body.map(Part::Neck);
  const int head = body.map(Part::Head);
  if (head < 0 || !skeleton.is_within(head, hips)) return {.rank = Rank::Preference, .joint = hips, .weight = 0};
  return {.orientation_world = world_orientation(skeleton, start, head),
          .kind = TaskKind::Orientation,
          .rank = Rank::Preference,
          .joint = head,
          .root = neck >= 0 && skeleton.is_within(head, neck) ? neck : head,
          .weight = kHeadLevelWeight};
}

std::optional<Balance> balance_of(const Scene& scene, const BodyBuild& build, const Floor& floor) {
  if (!scene.document().keeps_balance || scene.dimensions() == Dimensions::Two || floor.soles().empty()) return {};
  if (sits_on_prop(scene, build, floor.scenery())) return {};
  std::vector<Volumes::Sphere> soles;
  for (const Sole& sole : floor.soles()) {
    for (const Sole::Pad& pad : sole.pads)
      soles.push_back({pad.centre_local, pad.radius, pad.joint, bone_of(Part::Foot)});
  }
  Balance balance(scene.skeleton(), scene.pose(), build.body, build.proportions, build.volumes, soles, floor.scenery());
  return balance.is_standing() ? std::optional(std::move(balance)) : std::nullopt;
}

Leaning::Leaning(const Scene& scene, const BodyBuild& build, int top, const Goal& limb, const Floor& floor,
                 std::span<const int> pins, const Pose& start, std::optional<Balance> balance, Holds& holds)
    : build_(&build),
      problem_{.dimensions = scene.dimensions(), .sliding = Sliding::None},
      balance_(std::move(balance)),
      upright_(scene.document().upright),
      start_point_world_(precise_world_point(scene.skeleton(), start, limb.end, limb.point_local)),
      top_(top),
      chest_(bone_of(Part::UpperChest)) {
  const Skeleton& skeleton = scene.skeleton();
  const Humanoid& body = build.body;
  const auto at = [&](int joint) { return precise_world_point(skeleton, start, joint); };
  const int hips = body.map(Part::Hips);
  const int top_joint = body.map.joints[top];
  while (body.map.joints[chest_] < 0) chest_ = parent_bone(chest_);
  hips_bearing_ = body.bearing(skeleton, start, 0);
  chest_bearing_ = body.bearing(skeleton, start, chest_);
  top_world_ = at(top_joint).cast<float>();
  const Vec3d middle = body.map.joints[top + 1] >= 0 ? at(body.map.joints[top + 1]) : start_point_world_;
  limb_length_ = static_cast<float>((middle - at(top_joint)).norm() + (start_point_world_ - middle).norm());
  problem_.length = limb_length_;
  problem_.floating_joint = hips;
  problem_.posture = {.pose = &start, .weights = {{hips, kHipsTiltWeight}}};

  problem_.tasks.push_back({.kind = TaskKind::Ball,
                            .joint = top_joint,
                            .root = hips,
                            .tolerance = kRelativeTolerance * limb_length_,
                            .max_force = kLeaningForce});
  for (int joint = top_joint; joint >= limb.root; joint = skeleton.parent(joint))
    problem_.fixed_joints.push_back(joint);
  const bool is_seated = sits_on_prop(scene, build, floor.scenery());
  const float sway_weight = is_seated ? kSeatedWeight : kHipsSwayWeight;
  problem_.tasks.push_back({.target_world = at(hips),
                            .direction_world = floor.up_world(),
                            .kind = is_seated ? TaskKind::Point : TaskKind::Line,
                            .rank = Rank::Preference,
                            .joint = hips,
                            .weight = is_of_arm(top) ? sway_weight : 0});
  problem_.tasks.push_back(level_head_task(skeleton, body, start));
  first_trunk_task_ = count(problem_.tasks);
  for (const auto& [kind, bone] :
       {std::pair(TaskKind::Point, 0), {TaskKind::Orientation, 0}, {TaskKind::Orientation, chest_}})
    problem_.tasks.push_back(
        {.kind = kind, .rank = Rank::Preference, .joint = body.map.joints[bone], .root = hips, .weight = 0});
  if (balance_) balance_->add_tasks(kBalanceForce, is_of_arm(top) ? kSideReachBalanceForce : kBalanceForce, problem_);
  hold_feet(scene, limb, floor, pins, holds);
  strain_.prepare(skeleton, start, problem_);
}

void Leaning::hold_feet(const Scene& scene, const Goal& limb, const Floor& floor, std::span<const int> pins,
                        Holds& holds) {
  const Skeleton& skeleton = scene.skeleton();
  std::vector<int> held;
  for (const int pin : pins) {
    if (!skeleton.is_within(pin, limb.root)) held.push_back(pin);
  }
  for (const Sole& sole : floor.soles()) {
    if (std::ranges::count(held, sole.foot) > 0 || skeleton.is_within(sole.hip, limb.root)) continue;
    if (floor.is_planted(scene, sole)) {
      held.push_back(sole.foot);
    } else {
      floor.keep_above(scene, sole, sole.hip, problem_);
    }
  }
  holds.add(scene, held, build_->body.map(Part::Hips), -1, problem_);
}

/// For a low target, the model of posture says how the hips, the knees and the spine share the way down.
void Leaning::stoop(const Skeleton& skeleton, const Vec3& target_world, float lean) {
  const Humanoid& body = build_->body;
  const Pose& start = *problem_.posture.pose;
  const float lowness =
      std::clamp((upright_ * Vec3(top_world_ - target_world)).y() / (0.8F * limb_length_), 0.0F, 1.0F);
  const float share = std::min(lean / (0.7F * limb_length_), 1.0F) * lowness;
  const std::span<Task> tasks = std::span(problem_.tasks).subspan(first_trunk_task_, 3);
  problem_.tasks[0].max_force = std::lerp(kLeaningForce, kStoopingForce, share);
  problem_.tasks[1].weight = kHipsSwayWeight * (1 - share);
  for (Task& task : tasks) task.weight = kStoopWeight * share * (task.kind == TaskKind::Point ? 0.1F : 1);
  if (share == 0) return;

  const Vec3 left = upright_ * hips_bearing_ * kUnitX;
  PostureQuery query{.heading = std::atan2(-left.z(), left.x()), .is_heading_known = true};
  for (const Side side : kBothSides)
    query.points[bone_of(Part::Foot, side)] = upright_ * world_point(skeleton, start, body.map(Part::Foot, side));
  const Vec3 feet =
      (*query.points[bone_of(Part::Foot, Side::Left)] + *query.points[bone_of(Part::Foot, Side::Right)]) / 2;
  Vec3 reach = upright_ * target_world - feet;
  reach.y() = std::max(reach.y(), 0.0F);
  reach *= std::min(1.4F * limb_length_ / (std::hypot(reach.x(), reach.z()) + 1e-9F), 1.0F);
  query.points[top_ + 2] = feet + reach;
  const PlacedBones usual = predict_posture(build_->proportions, query, 2).bones;
  const Vec3 hips_world = world_point(skeleton, start, body.map(Part::Hips));
  tasks[0].target_world = (hips_world + (upright_.conjugate() * usual.at[0] - hips_world) * share).cast<double>();
  const Quat pelvis = slerp(usual.bearings[0], usual.bearings[bone_of(Part::UpperChest)], kPelvisStoop);
  tasks[1].orientation_world = slerp(hips_bearing_, upright_.conjugate() * pelvis, share) * body.t_axes[0];
  tasks[2].orientation_world =
      slerp(chest_bearing_, upright_.conjugate() * usual.bearings[bone_of(Part::UpperChest)], share) *
      body.t_axes[chest_];
}

Vec3 Leaning::tilt_for(const Vec3& foot_world) const {
  const Vec3 leg = hips_bearing_.conjugate() * Vec3(foot_world - top_world_);
  const Vec3 way = direction_or({leg.x(), 0, leg.z()}, kZeroVector);
  const float free = std::lerp(kFreeSideKick, way.z() > 0 ? kFreeKick : kFreeBackKick, squared(way.z()));
  const float swing = std::atan2(leg.dot(way), -leg.y());
  // A foot that is drawn in needs none, however high it is.
  const float straightness = std::clamp((2.5F * leg.norm() / limb_length_) - 1, 0.0F, 1.0F);
  return hips_bearing_ * Vec3(way.cross(kUnitY) * (kPelvisShare * straightness * std::max(swing - free, 0.0F)));
}

void Leaning::tilt_pelvis(const Vec3& target_world) {
  const Vec3 tilt = tilt_for(target_world) - tilt_for(start_point_world_.cast<float>());
  const std::span<Task> tasks = std::span(problem_.tasks).subspan(first_trunk_task_, 3);
  tasks[1].orientation_world = from_rotation_vector(tilt) * hips_bearing_ * build_->body.t_axes[0];
  tasks[1].weight = kKickWeight;
  // The spine takes back some of it.
  tasks[2].orientation_world = from_rotation_vector(tilt * 0.6F) * chest_bearing_ * build_->body.t_axes[chest_];
  tasks[2].weight = kKickWeight / 4;
}

bool Leaning::aim(const Skeleton& skeleton, const Pose& pose, const Vec3d& target_world, float step_length) {
  Task& task = problem_.tasks[0];
  const bool is_arm = is_of_arm(top_);
  const Vec3d top = precise_world_point(skeleton, *problem_.posture.pose, task.joint);
  const auto reach_to = [&](const Vec3d& point) {
    Vec3 offset = (point - top).cast<float>();
    if (problem_.dimensions == Dimensions::Two) offset.z() = 0;
    return offset.norm();
  };
  // A limb that starts straighter than is easy is left so, until the drag has gone some way.
  const auto distance = static_cast<float>((target_world - start_point_world_).norm());
  const float share = strain_share(distance, limb_length_);
  const auto at_least_start = [&](float part) {
    return std::lerp(std::max(reach_to(start_point_world_), part * limb_length_), part * limb_length_, share);
  };
  const float easy = at_least_start(is_arm ? kEasyReach : kEasyStride);
  const float spare =
      std::max(at_least_start(is_arm ? kComfortableReach : kComfortableStride) - easy, 1e-6F * limb_length_);
  const float beyond = std::max(reach_to(target_world) - easy, 0.0F);
  // A foot that leaves the floor moves the weight, however near it stays.
  const float need = is_arm ? beyond : distance;
  if (!(need > task.tolerance)) return false;

  task.target_world = target_world;
  task.radius = easy + (spare * (1 - std::exp(-beyond / spare)));
  const float lean = easy + beyond - task.radius;
  problem_.posture.viscosity = viscosity_for(step_length, need, limb_length_);
  strain_.apply(kKneeBend, strain_share(lean / 2, limb_length_), problem_);
  if (!balance_) return true;
  is_arm ? stoop(skeleton, target_world.cast<float>(), lean) : tilt_pelvis(target_world.cast<float>());
  balance_->aim(skeleton, pose, strain_share(need / 2, limb_length_), problem_);
  return true;
}

}  // namespace limber
