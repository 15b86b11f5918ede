#include "posing/body_edits.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/grips.h"
#include "posing/pose_on_props.h"
#include "posing/preset_contacts.h"
#include "posing/preset_fit.h"
#include "posing/props.h"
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

/// How far the bones of the arms or the legs reach along each axis, in all. Each counts as one long.
Vec3 spread_of(const HumanoidPose& pose, Part top) {
  Vec3 spread = kZeroVector;
  for (const Side side : kBothSides) {
    for (const int last : {bone_of(top, side), bone_of(top, side) + 1}) {
      Quat bearing = Quat::Identity();
      for (int bone = last; bone >= 0; bone = parent_bone(bone)) bearing = pose.turns[bone] * bearing;
      spread += (bearing * Vec3::Unit(top == Part::UpperLeg ? 1 : 0)).cwiseAbs();
    }
  }
  return spread;
}

/// A stride cannot be seen from the front, so a flat figure takes such a pose as seen from the side.
bool has_stride(const HumanoidPose& pose) {
  const Vec3 spread = spread_of(pose, Part::UpperLeg);
  return spread.z() > 0.5F + (2.5F * spread.x());
}

/// A cut-out's feet are drawn pointing outwards, and in profile both must point the way that it faces. So they stay in
/// the picture's plane as it turns, and the one that would point backwards is flipped over, as paper can be. That
/// would wring the ankle of a user's drawing, whose feet stay as they were drawn.
void flip_flat_feet(const Skeleton& skeleton, const Humanoid& body, bool is_drawing, bool is_in_profile,
                    HumanoidPose& wanted, Pose& pose) {
  for (const Side side : kBothSides) {
    const int bone = bone_of(Part::Foot, side);
    const int foot = body.map.joints[bone];
    if (foot < 0) continue;
    const Vec3 toe_local = tail_local(skeleton, skeleton.rest_pose(), foot);
    const Vec3 toe = body.t_axes[bone] * toe_local;
    const bool points_out = std::abs(toe.x()) > 2 * std::abs(toe.z()) && std::abs(toe.x()) > std::abs(toe.y());
    if (is_in_profile && (points_out || is_drawing)) wanted.turns[bone] *= rotation_about(kUnitY, -kPi / 2);
    if (!points_out || is_drawing) continue;
    int axis = 0;
    toe_local.cwiseAbs().maxCoeff(&axis);
    float& scale = pose[foot].scale[axis];
    scale = std::copysign(scale, skeleton[foot].rest.scale[axis] * (is_in_profile ? toe.x() : 1));
  }
}

/// take_pose(), told whether to turn the figure side on.
void take_pose_facing(Scene& scene, int figure, HumanoidPose wanted, float lift, bool is_in_profile) {
  const Humanoid body = humanoid_of(scene, figure);
  const Skeleton& skeleton = scene.skeleton();
  Pose pose = scene.pose();
  if (is_in_profile) wanted.turns[0] = rotation_about(kUnitY, kPi / 2) * wanted.turns[0];
  wanted.hips_shift = body.read(skeleton, pose).hips_shift;
  const Model* const model = scene.document().figures[figure].model.get();
  const bool is_drawing = model != nullptr && !model->layers.empty() && model->layers[0].kind == LayerKind::Picture;
  // The angles are those of feet that are not flipped.
  flip_flat_feet(skeleton, body, is_drawing, false, wanted, pose);
  Pose flipped = pose;
  flip_flat_feet(skeleton, body, is_drawing, is_in_profile, wanted, flipped);
  body.write(skeleton, wanted, scene.dimensions(), pose);
  for (int j = 0; j < skeleton.size(); ++j) pose[j].scale = flipped[j].scale;
  set_on_floor(scene, figure, lift * body.leg_length, pose);
  keep_on_props(scene, figure, pose);
  strike_pose(scene, pose);
  renew_clasps(scene, figure);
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

void take_pose(Scene& scene, int figure, const HumanoidPose& wanted, float lift) {
  const bool is_in_profile = scene.dimensions() == Dimensions::Two && has_stride(wanted);
  take_pose_facing(scene, figure, wanted, lift, is_in_profile);
}

void take_preset(Scene& scene, int figure, const BodyPreset& preset) {
  const Humanoid body = humanoid_of(scene, figure);
  HumanoidPose pose = pose_of(preset);
  bool is_in_profile = false;
  if (scene.dimensions() == Dimensions::Three) {
    pose = is_as_released(preset, scene.document().figures[figure])
               ? pose_of(fitted_to_floor(scene.document(), figure, body, preset))
               : pose_with_contacts(scene, figure, preset);
  } else {
    // Nor can a punch or a lunge be seen from the front.
    const Vec3 spread = spread_of(pose, Part::UpperLeg) + spread_of(pose, Part::UpperArm);
    is_in_profile = has_stride(pose) || (!preset.is_original && spread.z() > 1 + spread.x());
  }
  take_pose_facing(scene, figure, pose, preset.lift, is_in_profile);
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
  const GripsSuspended suspended;  // A hand that holds something may be shaped too.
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
