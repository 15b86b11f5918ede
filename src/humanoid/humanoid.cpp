#include "humanoid/humanoid.h"

#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

/// Figures stand along one of the world's axes, whatever their stoop.
Vec3 snapped(const Vec3& direction) {
  int axis = 0;
  if (direction.cwiseAbs().maxCoeff(&axis) < 0.94F) return direction;
  return Vec3::Unit(axis) * (direction[axis] < 0 ? -1 : 1);
}

/// Of the left side's bones in the T-pose; zero for those that are taken to rest as they should.
Vec3 t_direction(Part part) {
  if (part == Part::UpperLeg || part == Part::LowerLeg) return -kUnitY;
  if (part >= Part::Thumb && part < Part::Index) return {1, -0.18F, 1};
  const bool is_of_arm = (part >= Part::UpperArm && part <= Part::Hand) || part >= Part::Index;
  return is_of_arm ? kUnitX : kZeroVector.eval();
}

/// At rest, from the bone's joint to the next one's. Zero where the rig does not tell.
Vec3 bone_world(const Skeleton& skeleton, const RestShape& shape, const BoneMap& map, int bone) {
  const int joint = map.joints[bone];
  const Part part = part_of(bone);
  int next = bone + 1 < kHumanoidBones && parent_bone(bone + 1) == bone ? map.joints[bone + 1] : -1;
  if (part == Part::Hand || (part == Part::LowerArm && next < 0)) next = map(Part::Middle, side_of(bone));
  if (next >= 0) return shape.at(next) - shape.at(joint);
  const int child = skeleton.main_child(joint);
  return (child >= 0 && part >= Part::Thumb ? shape.at(child) : shape.far_ends_world[joint]) - shape.at(joint);
}

/// How far the line from a folded leg's hip to its ankle has turned back from straight down the thigh's bearing.
float lean_of(const FoldedLeg& leg, const Skeleton& skeleton, const Pose& pose, const Quat& thigh_bearing) {
  return angle_about(kUnitX, -kUnitY, thigh_bearing.conjugate() * leg.span_world(skeleton, pose));
}

}  // namespace

std::optional<Humanoid> Humanoid::of(const Skeleton& skeleton, JointRange range) {
  Humanoid body;
  body.map = BoneMap(skeleton, range);
  const BoneMap& map = body.map;
  const std::array hips = {map(Part::UpperLeg, Side::Left), map(Part::UpperLeg, Side::Right)};
  int top = -1;
  for (int bone = 1; bone <= bone_of(Part::Head); ++bone) top = map.joints[bone] >= 0 ? map.joints[bone] : top;
  if (std::min({hips[0], hips[1], top}) < 0) return std::nullopt;

  const RestShape shape(skeleton, range);
  const Vec3 crotch = (shape.at(hips[0]) + shape.at(hips[1])) / 2;
  const auto ankle = [&](Side side) {
    return map(Part::Foot, side) >= 0 ? shape.at(map(Part::Foot, side))
                                      : shape.far_ends_world[map(Part::UpperLeg, side)];
  };
  const Vec3 ankles = (ankle(Side::Left) + ankle(Side::Right)) / 2;
  if ((crotch - ankles).dot(shape.at(top) - crotch) < 0) return std::nullopt;
  const Vec3 up = snapped(direction_or(shape.at(top) - ankles, kUnitY));
  Vec3 left = direction_or(across(shape.at(hips[0]) - shape.at(hips[1]), up), kZeroVector);
  if (left == kZeroVector) return std::nullopt;
  if (left.cwiseAbs().maxCoeff() > 0.9995F) left = across(snapped(left), up).normalized();
  Mat3 axes;
  axes << left, up, left.cross(up);
  body.facing = orientation_of(axes);
  body.leg_length = std::max((crotch - ankles).norm(), 0.25F * shape.size);
  for (const Side side : kBothSides)
    body.folded_legs[static_cast<int>(side)] = FoldedLeg::of(skeleton, shape, map, side, left);
  for (int bone = 0; bone < kHumanoidBones; ++bone) body.straighten(skeleton, shape, bone);
  return body;
}

void Humanoid::straighten(const Skeleton& skeleton, const RestShape& shape, int bone) {
  const Part part = part_of(bone);
  const Side side = side_of(bone);
  const int joint = map.joints[bone];
  Quat& turn = straightening[bone];
  turn = bone == 0 || part == Part::Foot ? Quat::Identity() : straightening[parent_bone(bone)];
  t_axes[bone] = Quat::Identity();
  if (joint < 0) return;

  const auto seen = [&](const Vec3& v_world) {
    return direction_or(turn * (facing.conjugate() * v_world), kZeroVector);
  };
  Vec3 wanted = t_direction(part).normalized();
  if (side == Side::Right) wanted.x() *= -1;
  if (folded_leg_of(bone) != nullptr) {
    turn = arc(facing.conjugate() * (shape.at(map(Part::Foot, side)) - shape.at(map(Part::UpperLeg, side))), wanted);
  } else if (wanted != kZeroVector) {
    turn = arc(seen(bone_world(skeleton, shape, map, bone)), wanted) * turn;
  }
  // That leaves the roll open. A bent elbow shows where the front of an arm is, and the knuckles where a hand's is.
  Vec3 front = kZeroVector;
  if (part == Part::UpperArm && map.joints[bone + 1] >= 0) front = seen(bone_world(skeleton, shape, map, bone + 1));
  const int last_finger = map(Part::Ring, side);
  if (part == Part::Hand && std::min(map(Part::Index, side), last_finger) >= 0)
    front = seen(shape.at(map(Part::Index, side)) - shape.at(last_finger));
  // A slight bend to the side is only how the arm is built: it does not hinge that way.
  const float bend = across(front, wanted).norm();
  const bool is_built_bent = part == Part::UpperArm && front.dot(wanted) > 0.6F && front.z() < 0.6F * bend;
  if (bend > 0.35F && front.z() > -0.2F && !is_built_bent)
    turn = rotation_about(wanted, angle_about(wanted, front, kUnitZ)) * turn;
  t_axes[bone] = (turn * facing.conjugate() * orientation_of(linear_of(shape.world[joint]))).normalized();
}

const FoldedLeg* Humanoid::folded_leg_of(int bone) const {
  const std::optional<FoldedLeg>& leg = folded_legs[static_cast<int>(side_of(bone))];
  return leg && (part_of(bone) == Part::UpperLeg || part_of(bone) == Part::LowerLeg) ? &*leg : nullptr;
}

int Humanoid::bone_at(int joint) const {
  const auto found = std::ranges::find(map.joints, joint);
  return joint < 0 || found == map.joints.end() ? -1 : static_cast<int>(found - map.joints.begin());
}

Quat Humanoid::bearing(const Skeleton& skeleton, const Pose& pose, int bone) const {
  while (map.joints[bone] < 0) bone = parent_bone(bone);
  const FoldedLeg* const leg = folded_leg_of(bone);
  if (leg == nullptr) return world_orientation(skeleton, pose, map.joints[bone]) * t_axes[bone].conjugate();
  // A human's thigh and shin each lie off the line from hip to ankle by half of the knee's bend.
  const Quat thigh =
      world_orientation(skeleton, pose, leg->hip) * t_axes[bone_of(Part::UpperLeg, side_of(bone))].conjugate();
  const float half_bend = leg->knee_bend_in(skeleton, pose) / (part_of(bone) == Part::UpperLeg ? -2.0F : 2.0F);
  return thigh * rotation_about(kUnitX, lean_of(*leg, skeleton, pose, thigh) + half_bend);
}

HumanoidPose Humanoid::read(const Skeleton& skeleton, const Pose& pose) const {
  HumanoidPose read;
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    const Quat above = bone == 0 ? facing : bearing(skeleton, pose, parent_bone(bone));
    read.turns[bone] = (above.conjugate() * bearing(skeleton, pose, bone)).normalized();
  }
  const int hips = map(Part::Hips);
  read.hips_shift = facing.conjugate() *
                    (world_point(skeleton, pose, hips) - world_point(skeleton, skeleton.rest_pose(), hips)) /
                    leg_length;
  return read;
}

void Humanoid::write(const Skeleton& skeleton, const HumanoidPose& wanted, Dimensions dimensions, Pose& pose,
                     int first_bone, int end_bone) const {
  const std::vector<LooseFoot> loose = loose_feet(skeleton);
  const Pose uncarried = pose;
  if (first_bone == 0) {
    const int hips = map(Part::Hips);
    const Vec3 place_world =
        world_point(skeleton, skeleton.rest_pose(), hips) + facing * wanted.hips_shift * leg_length;
    pose[hips].translation =
        transform_point(affine_inverse_or_zero(world_matrix(skeleton, pose, skeleton.parent(hips))), place_world);
  }
  std::array<Quat, kHumanoidBones> bearings;
  for (int bone = 0; bone < end_bone; ++bone) {
    const Quat above = bone == 0 ? facing : bearings[parent_bone(bone)];
    bearings[bone] = bone < first_bone ? bearing(skeleton, pose, bone) : above * wanted.turns[bone];
    const int joint = map.joints[bone];
    if (joint < 0 || bone < first_bone) continue;
    // A spine or a neck that has fewer bones bends as much in all.
    Quat whole = bearings[bone];
    const int last_of_run = bone_of(bone < bone_of(Part::Neck) ? Part::UpperChest : Part::Head);
    for (int next = bone + 1; bone > 0 && next <= last_of_run && map.joints[next] < 0; ++next)
      whole *= wanted.turns[next];
    if (const FoldedLeg* const leg = folded_leg_of(bone)) {
      if (part_of(bone) == Part::LowerLeg) continue;
      const float knee_bend = to_euler(wanted.turns[bone + 1]).x();
      leg->fold(skeleton, knee_bend, pose);
      const Quat thigh = world_orientation(skeleton, pose, joint) * t_axes[bone].conjugate();
      whole *= rotation_about(kUnitX, (std::max(knee_bend, 0.0F) / 2) - lean_of(*leg, skeleton, pose, thigh));
    }
    for (const LooseFoot& foot : loose) {
      if (foot.foot == joint) carry_feet(skeleton, {&foot, 1}, uncarried, pose);
    }

    JointDofs dofs = skeleton.dofs(joint);
    if (dimensions == Dimensions::Two)
      dofs = planar_dofs(dofs, pose[joint].rotation,
                         plane_normal_in(world_matrix(skeleton, pose, skeleton.parent(joint))));
    Quat local = local_rotation_for(skeleton, pose, joint, whole * t_axes[bone]);
    if (dimensions == Dimensions::Two) {  // the bone points as its shadow on the plane would
      const Vec3 tail = tail_local(skeleton, pose, joint);
      const Vec3 normal = dofs.before * kUnitZ;
      local =
          rotation_about(normal, angle_about(normal, pose[joint].rotation * tail, local * tail)) * pose[joint].rotation;
    }
    pose[joint].rotation = dofs.to_local(dofs.clamped(dofs.to_turn(local))).normalized();
  }
}

}  // namespace limber
