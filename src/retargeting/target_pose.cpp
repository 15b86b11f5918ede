// The calls on a Target that are made for every frame.
#include "math/rotation.h"
#include "retargeting/target.h"

namespace limber::retargeting {
namespace {

/// A limb that is solved is never made straighter than this share of its length, where its bend would snap.
constexpr float kStraightest = 0.998F;

bool is_of_leg(int bone) { return part_of(bone) >= Part::UpperLeg && part_of(bone) <= Part::Foot; }

}  // namespace

void Target::follow(const SourceFrame& source, BonePose& pose) const {
  const bool is_flat = plane_normal_ != kZeroVector;
  for (const Bone& bone : bones_) {
    Quat& turn = pose.turns[bone.bone];
    if (bone.follows < 0) {
      turn = pose.turns[bone.carrier];
      continue;
    }
    const Quat& bearing = source.bearings[bone.follows];
    turn = bone.also_follows < 0 ? bearing : nlerp(bearing, source.bearings[bone.also_follows], bone.second_share);
    turn *= bone.from_bearing;
    // Bearings alone miss what sliding joints, loose feet and bent twist bones do to a limb.
    if (const auto [from, to] = bone.aim; to > 0)
      turn = arc(turn * bone.direction, source.positions[to] - source.positions[from]) * turn;
    if (is_flat) flatten(bone, turn);
  }
  for (int side = 0; side < 2; ++side) {
    if (!rig_.body.folded_legs[side]) continue;
    const Limb& leg = kLegs[side];
    place_legs(kZeroVector, pose);
    const float span = scale_ * (source.positions[leg.end] - source.positions[leg.upper]).norm();
    const Vec3& hip = pose.positions[leg.upper];
    reach(leg, hip + direction_or(pose.positions[leg.end] - hip, kZeroVector) * span, pose);
  }
}

// The bone points as its shadow on the plane would.
void Target::flatten(const Bone& bone, Quat& turn) const {
  const Part part = part_of(bone.bone);
  const bool lies_across = (part >= Part::Shoulder && part <= Part::Hand) || part >= Part::Thumb;
  const Vec3 along = bone.aim[1] > 0 ? bone.direction : rig_.from_t_pose[bone.bone] * Vec3::Unit(lies_across ? 0 : 1);
  turn = arc(across(along, plane_normal_), across(turn * along, plane_normal_), plane_normal_);
}

inline void Target::place_bone(const Bone& bone, BonePose& pose) const {
  pose.positions[bone.bone] = pose.positions[bone.carrier] + pose.turns[bone.carrier] * bone.offset;
  if (bone.joint < 0) pose.turns[bone.bone] = pose.turns[bone.carrier];
}

void Target::place_hips(const Vec3& crotch, BonePose& pose) const {
  pose.positions[0] = crotch + pose.turns[0] * Vec3(rig_.positions[0] - rig_.crotch());
}

void Target::place(const Vec3& crotch, BonePose& pose) const {
  place_hips(crotch, pose);
  for (const Bone& bone : bones().subspan(1)) place_bone(bone, pose);
}

void Target::place_legs(const Vec3& crotch, BonePose& pose) const {
  place_hips(crotch, pose);
  for (const Bone& bone : bones().subspan(1)) {
    // Some rigs hang their legs from the spine.
    if (bone.bone <= bone_of(Part::UpperChest) || is_of_leg(bone.bone)) place_bone(bone, pose);
  }
}

void Target::shift(const Vec3& by, BonePose& pose) const {
  for (const Bone& bone : bones_) pose.positions[bone.bone] += by;
}

float Target::reach_of(const Limb& limb, const BonePose& pose) const {
  const Vec3 upper = pose.positions[limb.lower] - pose.positions[limb.upper];
  const Vec3 lower = pose.positions[limb.end] - pose.positions[limb.lower];
  return std::max((upper + lower).norm(), kStraightest * (upper.norm() + lower.norm()));
}

void Target::reach(const Limb& limb, const Vec3& goal, BonePose& pose) const {
  const Vec3 upper = pose.positions[limb.lower] - pose.positions[limb.upper];
  const Vec3 lower = pose.positions[limb.end] - pose.positions[limb.lower];
  const Vec3 wanted = goal - pose.positions[limb.upper];
  Quat bend = Quat::Identity();
  if (const float lengths = upper.norm() * lower.norm(); rig_.has(limb.lower) && lengths > 0) {
    // A limb that is nearly straight bends as a knee or an elbow does, and any other in the plane that it is bent in.
    const Vec3 elbow_hinge = kUnitY * (side_of(limb.upper) == Side::Left ? -1 : 1);
    Vec3 hinge =
        pose.turns[limb.upper] * (rig_.from_t_pose[limb.upper] * (is_of_leg(limb.upper) ? kUnitX : elbow_hinge));
    if (plane_normal_ != kZeroVector) hinge = plane_normal_;
    const Vec3 normal = upper.cross(lower) / lengths;
    const Vec3 axis = (normal + hinge * (normal.dot(hinge) < -0.12F ? -0.2F : 0.2F)).normalized();

    // The law of cosines, for the parts of the bones that lie across the axis.
    const float fixed = upper.dot(axis) * lower.dot(axis);
    const Vec2 now(upper.dot(lower) - fixed, normal.dot(axis) * lengths);
    const float span = std::min(wanted.norm(), reach_of(limb, pose));
    const float product = ((squared(span) - upper.squaredNorm() - lower.squaredNorm()) / 2) - fixed;
    const float cosine = std::clamp(product / std::max(now.norm(), 1e-6F * lengths), -0.98F, 1.0F);
    const float sine = std::sqrt(1 - squared(cosine));
    const Vec2 from = now.normalized();
    const Vec3 turn_sine = axis * ((sine * from.x()) - (cosine * from.y()));
    bend = Quat(1.000001F + (cosine * from.x()) + (sine * from.y()), turn_sine.x(), turn_sine.y(), turn_sine.z())
               .normalized();
  }
  const Quat swing = arc(upper + bend * lower, wanted);
  pose.turns[limb.upper] = swing * pose.turns[limb.upper];
  pose.turns[limb.lower] = swing * bend * pose.turns[limb.lower];
}

float Target::lowest(std::span<const int> bones, const BonePose& pose, float ceiling) const {
  for (const int bone : bones) {
    const float height = pose.positions[bone].y();
    if (height - hulls_[bone].radius >= ceiling) continue;
    const Vec3 up = pose.turns[bone].conjugate() * kUnitY;
    Vec4 least = Vec4::Constant(kInfinity);
    for (const auto& block : hulls_[bone].blocks)
      least = least.cwiseMin(block.col(0) * up.x() + block.col(1) * up.y() + block.col(2) * up.z());
    ceiling = std::min(ceiling, height + least.minCoeff());
  }
  return ceiling;
}

Quat Target::local_rotation(const Bone& bone, const BonePose& pose) const {
  const Quat& turn = pose.turns[bone.bone];
  return (bone.before * (bone.anchor < 0 ? turn : pose.turns[bone.anchor].conjugate() * turn) * bone.after)
      .normalized();
}

Vec3 Target::local_translation(const Bone& bone, const BonePose& pose) const {
  Vec3 place = pose.positions[bone.bone];
  if (const int anchor = bone.anchor; anchor >= 0)
    place = rig_.positions[anchor] + pose.turns[anchor].conjugate() * Vec3(place - pose.positions[anchor]);
  return transform_point(to_parent_[bone.bone], place);
}

}  // namespace limber::retargeting
