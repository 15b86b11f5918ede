#include "ik/anatomy.h"

#include <array>

#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "rig/names.h"

namespace limber {
namespace {

bool is_elbow_or_knee(const Skeleton& skeleton, int joint) {
  const auto words_at = [&](int j) {
    return words_of(skeleton[j].humanoid.empty() ? skeleton[j].name : skeleton[j].humanoid);
  };
  if (skeleton.parent(joint) < 0 || skeleton.main_child(joint) < 0 || is_twist_bone(skeleton, joint)) return false;
  const std::vector<std::string> words = words_at(joint);
  if (has_word(words, {"elbow", "knee", "forearm", "lowerarm", "lowerleg", "shin", "calf"})) return true;
  if (!has_word(words, {"arm", "leg"})) return false;
  return has_word(words, {"lower", "fore"}) || has_word(words_at(skeleton.parent(joint)), {"up"});  // Mixamo's UpLeg
}

/// A humanoid's left, up and forward as the columns of a matrix, in the axes of the joint's parent. If it
/// `is_level`, up is the world's axis that the figure stands along, whatever its stoop.
std::optional<Mat3> body_axes_above(const Skeleton& skeleton, int joint, bool is_level = false) {
  int top = -1;
  for (const char* name : {"head", "neck", "chest", "spine"}) top = top < 0 ? skeleton.find_humanoid(name, joint) : top;
  const int left_hip = skeleton.find_humanoid("leftUpperLeg", joint);
  const int right_hip = skeleton.find_humanoid("rightUpperLeg", joint);
  if (std::min({top, left_hip, right_hip}) < 0) return std::nullopt;
  const auto standing = [&](int of) {
    Mat4 world = Mat4::Identity();
    for (int j = of; j >= 0; j = skeleton.parent(j)) world = to_matrix(skeleton[j].standing()) * world;
    return world;
  };
  const Vec3 left = direction_or(origin_of(standing(left_hip) - standing(right_hip)), kUnitX);
  Vec3 up = direction_or(across(origin_of(standing(top) - standing(right_hip)), left), kUnitY);
  if (int axis = 0; is_level && up.cwiseAbs().maxCoeff(&axis) > 0.94F) up = Vec3::Unit(axis) * (up[axis] < 0 ? -1 : 1);
  Mat3 axes_world;
  axes_world << left, up, left.cross(up);
  return inverse_or_zero(linear_of(standing(skeleton.parent(joint)))) * axes_world;
}

/// In the parent's space: the way that a humanoid's forearm or shin swings from rest, or zero if it is not one.
Vec3 natural_swing(const Skeleton& skeleton, int joint) {
  const std::optional<Mat3> axes = skeleton[joint].humanoid.empty() ? std::nullopt : body_axes_above(skeleton, joint);
  if (!axes) return kZeroVector;
  return axes->col(2) * (skeleton[joint].humanoid.ends_with("Leg") ? -1 : 1);
}

std::optional<JointDofs> hinge_for(const Skeleton& skeleton, const Pose& pose, int joint) {
  const Vec3 upper = direction_or(pose[joint].translation, kZeroVector);
  const auto lower_in = [&](const Pose& of) {
    const Vec3 bone = of[joint].scale.cwiseProduct(of[skeleton.main_child(joint)].translation);
    return direction_or(of[joint].rotation * bone, kZeroVector);
  };
  // A clear bend shows the way; failing that, the body; failing that, the slight bend that riggers leave.
  Vec3 axis = upper.cross(lower_in(pose));
  if (axis.norm() < radians(10)) axis = upper.cross(direction_or(natural_swing(skeleton, joint), kZeroVector));
  if (axis.norm() < radians(10)) axis = upper.cross(lower_in(skeleton.rest_pose()));
  if (axis.norm() < radians(1)) return std::nullopt;
  axis.normalize();

  const float bend = angle_about(axis, upper, lower_in(pose));
  const Quat frame = arc(kUnitZ, pose[joint].rotation.conjugate() * axis);
  return JointDofs{.before = pose[joint].rotation * frame,
                   .after = frame.conjugate(),
                   .min = {0, 0, std::min(-bend, 0.0F)},
                   .max = {0, 0, std::max(radians(170) - bend, 0.0F)},
                   .kind = LimitKind::Axes,
                   .hinge = 2,
                   .limited = true};
}

}  // namespace

std::vector<DofsOverride> anatomical_hints(const Skeleton& skeleton, const Pose& pose, std::span<const Goal> goals) {
  const auto is_free = [&](int joint) {
    return skeleton[joint].posable && !skeleton.dofs(joint).limited && skeleton[joint].stiffness == kZeroVector;
  };
  std::vector<DofsOverride> hints;
  for (const Goal& goal : goals) {
    int elbow = -1;
    for (int joint = goal.end; joint > goal.root; joint = skeleton.parent(joint)) {
      if (goal.turns(joint) && is_free(joint) && is_elbow_or_knee(skeleton, joint)) elbow = joint;
    }
    const int shoulder = bones_above(skeleton, elbow, 1);
    if (shoulder < goal.root || !is_free(shoulder)) continue;
    for (int joint = goal.end; joint >= goal.root; joint = skeleton.parent(joint)) {
      if (joint == shoulder || !is_free(joint)) continue;
      JointDofs dofs = skeleton.dofs(joint);
      if (joint == elbow) {
        dofs = hinge_for(skeleton, pose, joint).value_or(dofs);
      } else {
        dofs.looseness.setConstant(is_twist_bone(skeleton, joint) ? 0.05F : 0.3F);
      }
      hints.push_back({dofs, joint});
    }
  }
  return hints;
}

std::vector<DofsOverride> anatomical_hints(const Skeleton& skeleton, const Pose& pose, const Problem& problem) {
  if (problem.dimensions == Dimensions::Two) return {};
  std::vector<Goal> chains;
  for (const Task& task : problem.tasks) {
    if (task.root >= 0 && task.kind != TaskKind::Orientation)
      chains.push_back({.point_local = task.point_local, .root = task.root, .end = task.joint});
  }
  return anatomical_hints(skeleton, pose, chains);
}

std::optional<Vec3> neutral_direction_of(const Skeleton& skeleton, const Goal& goal) {
  for (int joint = skeleton.parent(goal.end); joint >= goal.root; joint = skeleton.parent(joint)) {
    const std::string& name = skeleton[joint].humanoid;
    const bool is_arm = name.ends_with("UpperArm");
    if (!is_arm && !name.ends_with("UpperLeg")) continue;
    const bool is_limb = joint == goal.root || skeleton[goal.root].humanoid.ends_with("Shoulder");
    const std::optional<Mat3> axes = is_limb ? body_axes_above(skeleton, goal.root) : std::nullopt;
    if (!axes) break;
    const float outward = name.starts_with("left") ? 1 : -1;
    return *axes * (is_arm ? Vec3(0.7F * outward, -0.1F, 0.7F) : Vec3(0.2F * outward, -0.8F, 0.55F));
  }
  return std::nullopt;
}

Vec3 natural_aim_axis(const Skeleton& skeleton, int joint, Dimensions dimensions) {
  const std::string& name = skeleton[joint].humanoid;
  const bool is_of_limb = (name.starts_with("left") || name.starts_with("right")) && !name.ends_with("Eye");
  const bool faces_ahead = !name.empty() && !is_of_limb && dimensions == Dimensions::Three;
  const std::optional<Mat3> axes = faces_ahead ? body_axes_above(skeleton, joint, true) : std::nullopt;
  const Transform standing = skeleton[joint].standing();
  const Mat3 to_local = inverse_or_zero(linear_of(to_matrix(standing)));
  if (axes) return direction_or(to_local * Vec3(axes->col(2)), kUnitZ);
  // A leaf with no tip carries on from its parent's bone.
  const Vec3 onward = direction_or(to_local * standing.translation, kUnitY);
  return direction_or(tail_local(skeleton, skeleton.rest_pose(), joint), onward);
}

Quat OneWayHinge::bent_by(float angle) const {
  return dofs.to_local(dofs.turn_at(coordinates + Vec3::Unit(slot) * (sign * (angle - bend))));
}

JointDofs OneWayHinge::without_overstretch() const {
  JointDofs narrowed = dofs;
  const float straightest = coordinates[slot] - (sign * std::max(bend, 0.0F));
  (sign > 0 ? narrowed.min : narrowed.max)[slot] = std::clamp(straightest, dofs.min[slot], dofs.max[slot]);
  return narrowed;
}

std::optional<OneWayHinge> find_one_way_hinge(const Skeleton& skeleton, const Pose& pose, int joint,
                                              const JointDofs& dofs) {
  if (dofs.kind != LimitKind::Axes || skeleton.parent(joint) < 0) return std::nullopt;
  const Vec3 coordinates = dofs.clamped(dofs.coordinates(dofs.to_turn(pose[joint].rotation)));
  const Quat local = dofs.to_local(dofs.turn_at(coordinates));
  const Vec3 upper = direction_or(pose[joint].translation, kZeroVector);
  const Vec3 lower =
      direction_or(local * pose[joint].scale.cwiseProduct(tail_local(skeleton, pose, joint)), kZeroVector);
  for (int k = 0; k < 3; ++k) {
    const Quat turned = dofs.to_local(dofs.turn_at(coordinates + Vec3::Unit(k)));
    const Vec3 axis = to_rotation_vector(turned * local.conjugate());
    if (std::min(axis.cross(upper).norm(), axis.cross(lower).norm()) < 0.7F) continue;
    const float angle = angle_about(axis, upper, lower);
    const float room_above = dofs.max[k] - coordinates[k] + angle;
    const float room_below = coordinates[k] - dofs.min[k] - angle;
    // Its stop is near straight. A hip or an ankle may also go only one way from straight, but never gets there.
    if (std::max(room_above, room_below) < radians(90) || std::abs(std::min(room_above, room_below)) > radians(20))
      continue;
    const float sign = room_above > room_below ? 1 : -1;
    return OneWayHinge{dofs, coordinates, sign * angle, k, sign};
  }
  return std::nullopt;
}

}  // namespace limber
