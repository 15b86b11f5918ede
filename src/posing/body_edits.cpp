#include "posing/body_edits.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/preset_fit.h"
#include "posing/underside.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// Lifts the hips or, where there are none, the topmost joints that can be posed.
void set_on_floor(const Scene& scene, int figure, float gap, Pose& pose) {
  const Document& document = scene.document();
  const Skeleton& skeleton = scene.skeleton();
  const JointRange range = joints_of(document.figures[figure]);
  const float rise = floor_of(scene) + gap - lowest_point(document, figure, pose);
  const Vec3 shift_world = document.upright.conjugate() * Vec3(0, rise, 0);
  const int hips = BoneMap(skeleton, range)(Part::Hips);
  const Pose before = pose;
  for (int j = range.first; j < range.end; ++j) {
    if (hips >= 0 ? j != hips : !skeleton[j].posable || skeleton.posable_parent(j) >= 0) continue;
    pose[j].translation += inverse_or_zero(linear_of(world_matrix(skeleton, pose, skeleton.parent(j)))) * shift_world;
    pose[j] = checked_transform(pose[j]);
  }
  carry_feet(skeleton, loose_feet(skeleton), before, pose);
}

/// A stride cannot be seen from the front, so a flat figure takes such a pose as seen from the side.
void turn_to_profile(HumanoidPose& pose) {
  Vec3 spread = Vec3::Zero();
  for (const Side side : kBothSides) {
    const Quat thigh = pose.turns[0] * pose.turns[bone_of(Part::UpperLeg, side)];
    for (const Quat& bone : {thigh, thigh * pose.turns[bone_of(Part::LowerLeg, side)]})
      spread += (bone * Vec3::UnitY()).cwiseAbs();
  }
  if (spread.z() > 0.5F + (2.5F * spread.x())) pose.turns[0] = rotation_about(Vec3::UnitY(), kPi / 2) * pose.turns[0];
}

}  // namespace

Humanoid humanoid_of(const Scene& scene, int figure) {
  const std::optional<Humanoid> body = Humanoid::of(scene.skeleton(), joints_of(scene.document().figures[figure]));
  if (!body) refuse({"this figure is not a humanoid: it needs hips, a spine or a head, and both upper legs"});
  return *body;
}

float lowest_point(const Document& document, int figure, const Pose& pose) {
  return Underside(document, figure, pose).lowest();
}

float floor_under(const Document& document, int /*figure*/) { return floor_of(Scene(document)); }

void drop_to_ground(Scene& scene, int figure) {
  Pose pose = scene.pose();
  set_on_floor(scene, figure, 0, pose);
  strike_pose(scene, pose);
}

void take_pose(Scene& scene, int figure, HumanoidPose wanted, float lift) {
  const Humanoid body = humanoid_of(scene, figure);
  Pose pose = scene.pose();
  if (scene.dimensions() == Dimensions::Two) turn_to_profile(wanted);
  wanted.hips_shift = body.read(scene.skeleton(), pose).hips_shift;
  body.write(scene.skeleton(), wanted, scene.dimensions(), pose);
  set_on_floor(scene, figure, lift * body.leg_length, pose);
  strike_pose(scene, pose);
}

void take_preset(Scene& scene, int figure, const BodyPreset& preset) {
  const bool is_flat = scene.dimensions() == Dimensions::Two;
  take_pose(scene, figure,
            pose_of(is_flat ? preset : fitted_to_floor(scene.document(), figure, humanoid_of(scene, figure), preset)),
            preset.lift);
}

float lift_of(const Scene& scene, int figure) {
  const float gap = lowest_point(scene.document(), figure, scene.pose()) - floor_of(scene);
  return gap / humanoid_of(scene, figure).leg_length;
}

void take_hand(Scene& scene, int figure, Side side, const HumanoidPose& wanted) {
  Pose pose = scene.pose();
  const int thumb = bone_of(Part::Thumb, side);
  humanoid_of(scene, figure)
      .write(scene.skeleton(), wanted, scene.dimensions(), pose, thumb, bone_of(Part::Little, side) + 3);
  strike_pose(scene, pose);
}

void look_at(Scene& scene, int figure, const Vec3& point_world) {
  strike_pose(scene, looking_at(scene, figure, point_world));
}

Pose looking_at(const Scene& scene, int figure, const Vec3& point_world) {
  check_vector(point_world, "point");
  const Humanoid body = humanoid_of(scene, figure);
  const Skeleton& skeleton = scene.skeleton();
  const int head = body.map(Part::Head);
  if (head < 0) refuse({"this figure has no head"});
  Pose pose = scene.pose();
  const Quat to_chest = body.bearing(skeleton, pose, bone_of(Part::UpperChest)).conjugate();
  // The head moves as the neck bends, so the aim is taken again from where it has got to.
  for (int round = 0; round < 5; ++round) {
    const Vec3 sight = to_chest * (point_world - world_point(skeleton, pose, head));
    const float turn = std::atan2(sight.x(), sight.z());
    const float nod = std::atan2(-sight.y(), std::hypot(sight.x(), sight.z()));
    const auto aim = [&](float share) { return from_euler({0, turn * share, 0}) * from_euler({nod * share, 0, 0}); };
    HumanoidPose wanted;
    wanted.turns[bone_of(Part::Neck)] = aim(0.5F);
    wanted.turns[bone_of(Part::Head)] = aim(0.5F).conjugate() * aim(1);
    body.write(skeleton, wanted, scene.dimensions(), pose, bone_of(Part::Neck), bone_of(Part::Jaw));
  }
  return pose;
}

void reset_joint(Scene& scene, int joint, bool below) {
  const Skeleton& skeleton = scene.skeleton();
  skeleton.check_index(joint);
  Pose pose = scene.pose();
  for (int j = joint; j < (below ? skeleton.size() : joint + 1); ++j) {
    if (skeleton.is_within(j, joint)) pose[j] = skeleton[j].standing();
  }
  carry_feet(skeleton, loose_feet(skeleton), scene.pose(), pose);
  strike_pose(scene, pose);
}

void assume_standing_pose(Scene& scene) {
  scene.assume_rest_pose();
  scene.edit_pose(standing_pose(scene.skeleton()));
}

void reset_figure(Scene& scene, int figure) {
  Pose pose = scene.pose();
  const JointRange range = joints_of(scene.document().figures[figure]);
  for (int j = range.first; j < range.end; ++j) pose[j] = scene.skeleton()[j].standing();
  strike_pose(scene, pose);
  reset_morphs(scene, figure);
}

}  // namespace limber
