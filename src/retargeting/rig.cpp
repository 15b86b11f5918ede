#include "retargeting/rig.h"

#include "math/rotation.h"
#include "mesh/skinning.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

/// A mirror puts the bones that are named left on the right, so that by their names the feet would point backwards.
bool has_sides_swapped(const Skeleton& skeleton, const BoneMap& map, JointRange range) {
  const int foot = map(Part::Foot);
  if (foot < 0 || linear_of(world_matrix(skeleton, skeleton.rest_pose(), map(Part::Hips))).determinant() > 0)
    return false;
  const RestShape shape(skeleton, range);
  const Vec3 hip = shape.at(map(Part::UpperLeg));
  const Vec3 forwards = (hip - shape.at(map(Part::UpperLeg, Side::Right))).cross(hip - shape.at(foot));
  return forwards.dot(shape.far_ends_world[foot] - shape.at(foot)) < 0;
}

Skeleton plain_skeleton(const Skeleton& skeleton, const BoneMap& map, JointRange range) {
  std::vector<Joint> joints = skeleton.joints();
  for (int j = map(Part::Hips); j >= 0; j = skeleton.parent(j)) {
    Vec3& scale = joints[j].rest.scale;
    if (!keeps_angles(scale)) scale = scale.cwiseSign() * std::cbrt(std::abs(scale.prod()));
  }
  const int end = has_sides_swapped(skeleton, map, range) ? kHumanoidBones : 0;
  for (int bone = kMiddleBones; bone < end; ++bone) {
    const Side other = side_of(bone) == Side::Left ? Side::Right : Side::Left;
    if (map.joints[bone] >= 0) joints[map.joints[bone]].humanoid = bone_name(bone_of(part_of(bone), other));
  }
  return joints == skeleton.joints() ? skeleton : skeleton.with_joints(std::move(joints));
}

/// A figure stands on the scene's floor if it is anywhere near upright, and otherwise on one of its own.
Quat stage_of(const Quat& facing, const Quat& upright) {
  const Vec3 own_up = facing * kUnitY;
  const Vec3 scene_up = upright.conjugate() * kUnitY;
  return (own_up.dot(scene_up) > 0.75F ? arc(own_up, scene_up) * facing : facing).conjugate();
}

/// From a limb's last joint to where the limb ends: by the joints below it, by its mesh, or by a guess.
Vec3 reach_beyond(const Rig& rig, int bone) {
  const Figure& figure = rig.figure;
  const RestShape shape(rig.skeleton, joints_of(figure));
  const int joint = rig.joint(bone);
  Vec3 reach = rig.stage_from_world * (shape.far_ends_world[joint] - shape.at(joint));
  if (reach.norm() < 0.05F * shape.size && figure.model) {
    const Box3 flesh = flesh_bounds(*figure.model, figure.joint_count)[joint - figure.first_joint];
    if (!flesh.isEmpty()) reach = linear_of(rig.matrices[joint]) * flesh.center() * 2;
  }
  if (reach.norm() >= 0.05F * shape.size) return reach;
  const Vec3 outwards = kUnitX * (side_of(bone) == Side::Left ? 1 : -1);
  return rig.from_t_pose[bone] * (part_of(bone) < Part::UpperLeg ? outwards : Vec3(0, -1, 0)) * (0.2F * shape.size);
}

void measure_standing(Rig& rig) {
  auto& [skeleton, body, figure, stage_from_world, matrices, positions, from_t_pose, balls, leg_length] = rig;
  forward_kinematics(skeleton, standing_pose(skeleton), matrices);
  for (Mat4& matrix : matrices) matrix = rig.parent_matrix(-1) * matrix;
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    positions[bone] = rig.has(bone) ? origin_of(matrices[rig.joint(bone)]) : positions[parent_bone(bone)];
    from_t_pose[bone] = stage_from_world * body.facing * body.straightening[bone].conjugate();
  }
  for (const auto [upper, lower, end] : kLimbs) {
    if (!rig.has(upper)) continue;
    if (!rig.has(end)) positions[end] += reach_beyond(rig, rig.bone_above(end));
    if (!rig.has(lower)) positions[lower] = (positions[upper] + positions[end]) / 2;
  }
  for (const auto [upper, lower, end] : kLegs) {
    const Vec3 knee =
        body.folded_leg_of(upper) == nullptr ? positions[lower] : Vec3((positions[upper] + positions[end]) / 2);
    leg_length += ((knee - positions[upper]).norm() + (positions[end] - knee).norm()) / 2;
  }
  for (int side = 0; side < 2; ++side) {
    const int foot = kLegs[side].end;
    balls[side] = positions[foot + 1] - positions[foot];
    if (!rig.has(foot + 1)) balls[side] = Vec3(0, -0.07F, 0.15F) * (rig.has(foot) ? leg_length : 0);
  }
}

}  // namespace

std::optional<Rig> Rig::of(const Document& document, const Figure& figure) {
  const BoneMap map(*document.skeleton, joints_of(figure));
  for (const Limb& leg : kLegs) {
    const int thigh = map.joints[leg.upper];
    if (map(Part::Hips) < 0 || thigh < 0 || !document.skeleton->is_within(thigh, map(Part::Hips))) return std::nullopt;
  }
  Skeleton skeleton = plain_skeleton(*document.skeleton, map, joints_of(figure));
  const std::optional<Humanoid> body = Humanoid::of(skeleton, joints_of(figure));
  if (!body) return std::nullopt;
  Rig rig{std::move(skeleton), *body, figure, stage_of(body->facing, document.upright)};
  measure_standing(rig);
  if (!(rig.leg_length > 0)) return std::nullopt;
  return rig;
}

int Rig::bone_above(int bone) const {
  bone = parent_bone(bone);
  while (bone > 0 && !has(bone)) bone = parent_bone(bone);
  return bone;
}

Mat4 Rig::parent_matrix(int joint) const {
  const int parent = joint < 0 ? -1 : skeleton.parent(joint);
  return parent < 0 ? to_matrix({.rotation = stage_from_world}) : matrices[parent];
}

Quat Rig::parent_axes(int joint) const {
  // A mirror is a rotation times -1, and that factor commutes with every turn.
  const Mat3 linear = linear_of(parent_matrix(joint));
  return orientation_of(linear.determinant() < 0 ? Mat3(-linear) : linear);
}

}  // namespace limber::retargeting
