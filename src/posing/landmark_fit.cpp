#include "posing/landmark_fit.h"

#include "base/error.h"
#include "math/rotation.h"
#include "posing/body_edits.h"
#include "posing/floor.h"
#include "posing/landmark_depth.h"
#include "posing/landmark_posture.h"
#include "posing/underside.h"
#include "posing/untangle.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

constexpr int kFewestSeenJoints = 4;
/// In a stream, this share of a small change is left out. Of a turn much larger than kJitter, none is.
constexpr float kDamping = 0.7F;
constexpr float kJitter = radians(8);
/// Of the goals on the trunk beside those on the limbs, so that a limb at its limit does not drag the body along.
constexpr float kTrunkGoalWeight = 4;
/// In lengths of a leg. Arms that reach less far below the rest are only longer than the person's, and bear no weight.
constexpr float kArmOverreach = 0.15F;

void check_enough_seen(const PoseLandmarks& landmarks) {
  int joints = 0;
  for (int limb = 0; limb < MarkedLimb::kCount; ++limb) {
    for (int step = 0; step < 3; ++step) joints += landmarks.points[MarkedLimb(limb).landmark(step)] ? 1 : 0;
  }
  if (joints < kFewestSeenJoints)
    refuse({"too few points are visible: a pose needs ", kFewestSeenJoints,
            " of the shoulders, elbows, wrists, hips, knees and ankles, but there are ", joints});
  const Segments segments(landmarks);
  if (!segments.has(Segments::kTrunk) && !segments.has(Segments::kHips) && !segments.has(Segments::kShoulders))
    refuse(
        {"the points show no trunk: a pose needs both shoulders, both hips, or a shoulder and its hip, each in a "
         "place of its own"});
}

void damp_jitter(const PlacedBones& last, const Proportions& proportions, HumanoidPose& wanted) {
  std::array<Quat, kHumanoidBones> bearings = proportions.place(wanted).bearings;
  for (const int bone : main_bones()) {
    const float change = angle_between(bearings[bone], last.bearings[bone]);
    bearings[bone] = slerp(bearings[bone], last.bearings[bone], kDamping / (1 + squared(squared(change / kJitter))));
    wanted.turns[bone] = bone == 0 ? bearings[0] : bearings[parent_bone(bone)].conjugate() * bearings[bone];
  }
}

/// Rests the figure on the floor, with its hips over where the scene has them. Its arms may be left `overreach` under
/// it.
void rest_on_floor(const Scene& scene, const RigGuide& guide, int figure, float overreach, Pose& pose) {
  const Underside underside(scene.document(), figure, pose);
  float support = underside.lowest() + overreach;
  for (const Side side : kBothSides) {
    support = std::min({support, underside.lowest_of(Part::Hips, Part::Head, Side::Left),
                        underside.lowest_of(Part::UpperLeg, Part::Toes, side)});
  }
  const Skeleton& skeleton = scene.skeleton();
  const int hips = guide.bodies[figure]->map(Part::Hips);
  const Pose before = pose;
  const Quat& upright = scene.document().upright;
  Vec3 shift = upright * Vec3(scene.world_position(hips) - world_point(skeleton, pose, hips));
  shift.y() = floor_of(scene, guide) - support;
  pose[hips].translation +=
      inverse_or_zero(linear_of(world_matrix(skeleton, pose, skeleton.parent(hips)))) * (upright.conjugate() * shift);
  carry_feet(skeleton, guide.loose_feet, before, pose);
}

/// The trunk stays where `pose` has it, and the limbs lie from there as in `wanted`, which heeds no limits.
std::vector<BodyGoal> goals_for(const Skeleton& skeleton, const Pose& pose, const Humanoid& body,
                                const PlacedBones& wanted, const Quat& camera_world) {
  std::vector<BodyGoal> goals;
  for (int index = 0; index < MarkedLimb::kCount; ++index) {
    const int top = MarkedLimb(index).bone(0);
    if (body.map.joints[top] < 0) continue;
    const Vec3 top_world = world_point(skeleton, pose, body.map.joints[top]);
    for (int bone = top; bone < top + 3; ++bone) {
      if (body.map.joints[bone] < 0 || (bone > top && body.folded_leg_of(bone) != nullptr)) continue;
      goals.push_back({.position_world = top_world + camera_world * (wanted.at[bone] - wanted.at[top]),
                       .bone = bone_name(bone),
                       .weight = bone == top ? kTrunkGoalWeight : 1});
    }
  }
  return goals;
}

}  // namespace

BodyResult fit_landmarks(Scene& scene, const RigGuide& guide, const PoseLandmarks& landmarks,
                         const LandmarkOptions& options) {
  const Skeleton& skeleton = scene.skeleton();
  const int figure = options.figure;
  if (!guide.bodies[figure]) humanoid_of(scene, figure);  // It throws, and says what the figure lacks.
  if (scene.dimensions() == Dimensions::Two) refuse({"a pose from landmarks needs a 3D scene, but this one is 2D"});
  check_enough_seen(landmarks);
  const std::shared_ptr<const BodyBuild> build = guide.build_of(scene, figure);
  const Humanoid& body = build->body;
  const Proportions& proportions = build->proportions;
  const Vec3 up_world = scene.document().upright.conjugate() * kUnitY;
  const Quat camera_world = options.camera_world.value_or(arc(kUnitY, up_world));

  Pose pose = scene.pose();
  HumanoidPose present = body.read(skeleton, pose);
  present.turns[0] = camera_world.conjugate() * body.facing * present.turns[0];
  const PlacedBones last = proportions.place(present);
  const Segments expected(last);
  const Segments segments = landmarks.has_depth ? Segments(landmarks)
                                                : with_depth(landmarks, Segments(proportions.place({})),
                                                             options.is_continuous ? &expected : nullptr);
  HumanoidPose wanted =
      posture_of(landmarks, segments, proportions, camera_world.conjugate() * up_world, options.flattens_feet);
  if (options.is_continuous) damp_jitter(last, proportions, wanted);
  const PlacedBones placed = proportions.place(wanted);

  // Twist bones and the like start afresh, so that the pose does not depend on the one before.
  const int hips = body.map(Part::Hips);
  for (const int bone : main_bones()) {
    for (int j = body.map.joints[bone]; j >= hips; j = skeleton.parent(j)) pose[j] = skeleton[j].standing();
  }
  for (const LooseFoot& loose : guide.loose_feet) {
    if (body.bone_at(loose.foot) >= 0) pose[loose.foot] = skeleton[loose.foot].standing();
  }
  wanted.turns[0] = body.facing.conjugate() * camera_world * wanted.turns[0];
  wanted.hips_shift = present.hips_shift;
  body.write(skeleton, wanted, Dimensions::Three, pose);

  BodyResult result = posed_body(scene, guide, goals_for(skeleton, pose, body, placed, camera_world),
                                 {.figure = figure, .is_solid = false, .is_continuous = true, .kept_share = 1}, pose);
  if (scene.document().is_solid) {
    rest_on_floor(scene, guide, figure, kArmOverreach * body.leg_length, pose);
    const std::optional<BodyResult> moved = untangle_limbs(scene, guide, figure, pose);
    if (moved && moved->result.distance > result.result.distance) result = *moved;
  }
  rest_on_floor(scene, guide, figure, 0, pose);
  strike_pose(scene, pose);
  return result;
}

}  // namespace limber
