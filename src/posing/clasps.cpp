// Two hands that hold each other.
#include "base/error.h"
#include "math/rotation.h"
#include "posing/gripping_limb.h"
#include "posing/grips.h"
#include "posing/palm.h"
#include "posing/presets.h"
#include "posing/props.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"
#include "scene/props.h"

namespace limber {
namespace {

/// Of an arm's length to its palm: how far it is stretched where hands meet, and how far out to the side at most.
constexpr float kClaspStretch = 0.95F;
constexpr float kWidestClasp = 0.55F;
/// Hands that are nearer than this, in arms' lengths, were put where they are to meet.
constexpr float kPlacedTogether = 0.35F;

/// One of the two arms.
struct ClaspingArm {
  ClaspingArm(const Scene& scene, int joint) : hand(joint) {
    const Skeleton& skeleton = scene.skeleton();
    skeleton.check_index(joint);
    const std::optional<Palm> found = Palm::of(scene, joint);
    if (!found) refuse({skeleton.describe(joint), " is not a humanoid's hand"});
    palm = *found;
    const int upper_arm = palm.body->map(Part::UpperArm, palm.side);
    shoulder = upper_arm >= 0 && skeleton.is_within(joint, upper_arm) ? upper_arm : joint;
    elbow = std::max(palm.body->map(Part::LowerArm, palm.side), shoulder);
    touch = palm.wrist + palm.knuckles * 0.65F - kUnitY * (0.16F * palm.knuckles.norm());
    length = chain_length(skeleton, scene.pose(), {.root = shoulder, .end = joint}) + touch.norm();
  }

  /// The hand's frame when the middle of its palm is at a point. The two directions are square units.
  Transform frame_at(const Vec3& point_world, const Vec3& fingers_world, const Vec3& facing_world) const {
    const Vec3 x = palm.side == Side::Left ? fingers_world : Vec3(-fingers_world);
    Mat3 axes;
    axes << x, -facing_world, facing_world.cross(x);
    const Quat bearing = orientation_of(axes);
    return {bearing * palm.t_axes(), point_world - bearing * touch};
  }

  Palm palm;
  /// From the joint to the middle of the palm's skin, in the T-pose's axes.
  Vec3 touch;
  float length;
  int shoulder;
  int elbow;
  int hand;
};

using ClaspingArms = std::array<ClaspingArm, 2>;

/// Between the shoulders, and as low as both arms hang. A second figure that is too far away steps nearer.
Vec3 meeting_point(const Scene& scene, const ClaspingArms& arms, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const auto at = [&](int joint) { return world_point(skeleton, pose, joint); };
  const auto& [first, second] = arms;
  const Vec3 up = scene.document().upright.conjugate() * kUnitY;
  const float both = first.length + second.length;
  if (first.palm.body == second.palm.body) {
    const Quat chest = first.palm.body->bearing(skeleton, pose, bone_of(Part::UpperChest));
    return (at(first.shoulder) + at(second.shoulder)) / 2 + chest * Vec3(0, -0.34F, 0.22F) * both;
  }
  const Vec3 apart = across(at(second.shoulder) - at(first.shoulder), up);
  if (const float excess = apart.norm() - (kWidestClasp * both); excess > 0)
    slide_figure(scene, figure_of(scene.document(), second.hand), -apart.normalized() * excess, pose);
  Vec3 point = across(at(first.shoulder) + (at(second.shoulder) - at(first.shoulder)) * (first.length / both), up);
  float height = -kInfinity;
  for (const ClaspingArm& arm : arms) {
    const float drop = squared(kClaspStretch * arm.length) - across(point - at(arm.shoulder), up).squaredNorm();
    height = std::max(height, up.dot(at(arm.shoulder)) - std::sqrt(std::max(drop, 0.0F)));
  }
  return point + up * height;
}

/// Lays the palms together in the plane of the two forearms, with the first on one `side` of it. Returns how awkward
/// that is.
float meet_palms(const Scene& scene, const ClaspingArms& arms, const Vec3& point_world, float side, Pose& pose,
                 GripPair& pair) {
  const Skeleton& skeleton = scene.skeleton();
  const auto at = [&](int joint) { return world_point(skeleton, pose, joint); };
  const Vec3 up = scene.document().upright.conjugate() * kUnitY;
  const Vec3 towards = direction_or(across(at(arms[1].shoulder) - at(arms[0].shoulder), up), any_across(up));
  const Vec3 normal = scene.dimensions() == Dimensions::Two ? kUnitZ : towards.cross(up);
  float cost = 0;
  // The first round finds where the elbows go.
  for (const bool goes_by_elbows : {false, true}) {
    std::array<Transform, 2> frames;
    cost = 0;
    for (const int i : {0, 1}) {
      const ClaspingArm& arm = arms[i];
      const float way = i == 0 ? 1 : -1;
      const Vec3 forearm = direction_or(point_world - at(goes_by_elbows ? arm.elbow : arm.shoulder), -up);
      const Vec3 fingers = direction_or(across(forearm, normal) + (towards * way - up) * 0.3F, -up);
      frames[i] = arm.frame_at(point_world, fingers, normal * (side * way));
      cost += GrippingLimb(scene, arm.hand, arms[1 - i].hand, pose).move(frames[i], pose).cost() +
              (0.3F * angle_between(pose[arm.hand].rotation, skeleton[arm.hand].standing().rotation));
    }
    pair.follower_local = compose_frames(inverse_frame(frames[0]), frames[1]);
  }
  return cost;
}

/// Whatever strain an arm was under would otherwise stay in it.
void hang_arms(const Scene& scene, const ClaspingArms& arms, Pose& pose) {
  const HumanoidPose standing = pose_of(find_body_preset("Stand"));
  for (const ClaspingArm& arm : arms) {
    const Side side = arm.palm.side;
    arm.palm.body->write(scene.skeleton(), standing, scene.dimensions(), pose, bone_of(Part::Shoulder, side),
                         bone_of(Part::Hand, side) + 1);
  }
}

/// Nothing if they cannot reach each other.
std::optional<Clasp> clasp_at(const Scene& scene, const ClaspingArms& arms, const Vec3& point_world, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const int a = arms[0].hand;
  const int b = arms[1].hand;
  GripPair pair{{}, a, b};
  GripPair other_pair = pair;
  Pose other_pose = pose;
  const float cost = meet_palms(scene, arms, point_world, 1, pose, pair);
  if (meet_palms(scene, arms, point_world, -1, other_pose, other_pair) < cost) {
    pair = other_pair;
    pose = std::move(other_pose);
  }
  join_pair(scene, pair, pose);
  const Transform second_local =
      compose_frames(inverse_frame(frame_in(skeleton, pose, a)), frame_in(skeleton, pose, b));
  const Transform wanted_world = compose_frames(frame_in(skeleton, pose, a), pair.follower_local);
  if (!(gap_of(scene, pose, b, wanted_world).distance < 0.2F)) return std::nullopt;
  for (const ClaspingArm& arm : arms) arm.palm.curl_fingers(scene, kClaspCurl, pose);
  return Clasp{second_local, {a, b}};
}

}  // namespace

void hold_hands(Scene& scene, int a, int b) {
  const Skeleton& skeleton = scene.skeleton();
  const ClaspingArms arms = {ClaspingArm(scene, a), ClaspingArm(scene, b)};
  for (const int hand : {a, b}) check_free_to_follow(scene.document(), hand);
  if (a == b) refuse({"a hand cannot hold itself"});
  Pose pose = scene.pose();
  Vec3 point_world = (scene.world_position(a) + scene.world_position(b)) / 2;
  if ((scene.world_position(a) - scene.world_position(b)).norm() >= kPlacedTogether * arms[0].length) {
    hang_arms(scene, arms, pose);
    point_world = meeting_point(scene, arms, pose);
  }
  const std::optional<Clasp> clasp = clasp_at(scene, arms, point_world, pose);
  if (!clasp) refuse({skeleton.describe(a), " and ", skeleton.describe(b), " cannot reach each other"});
  change_grips(scene, pose, [&](Document& document) { document.clasps.edit().push_back(*clasp); });
}

void renew_clasps(Scene& scene, int figure) {
  if (!scene.document().pins.empty() || !scene.document().handles.empty()) return;
  for (int c = 0; c < count(*scene.document().clasps); ++c) {
    const auto [a, b] = (*scene.document().clasps)[c].joints;
    const bool is_with_another =
        (figure_of(scene.document(), a) == figure) != (figure_of(scene.document(), b) == figure);
    if (!is_with_another || !Palm::of(scene, a) || !Palm::of(scene, b)) continue;
    const ClaspingArms arms = {ClaspingArm(scene, a), ClaspingArm(scene, b)};
    Pose pose = scene.pose();
    hang_arms(scene, arms, pose);
    const Vec3 point_world = meeting_point(scene, arms, pose);
    if (const std::optional<Clasp> clasp = clasp_at(scene, arms, point_world, pose))
      change_grips(scene, pose, [&](Document& document) { document.clasps.edit()[c] = *clasp; });
  }
  // In a row of figures, one that stepped nearer may have let go of the next.
  if (count(*scene.document().clasps) > 1) keep_grips(scene);
}

void release_hands(Scene& scene, int joint) {
  scene.skeleton().check_index(joint);
  const auto has_it = [&](const Clasp& clasp) { return clasp.joints[0] == joint || clasp.joints[1] == joint; };
  if (std::ranges::none_of(*scene.document().clasps, has_it))
    refuse({scene.skeleton().describe(joint), " holds no hand"});
  release_grips(scene, [&](const Prop* prop, int holder) { return prop == nullptr && holder == joint; });
}

}  // namespace limber
