#include "rig/constraint.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {

void apply_constraints(const Skeleton& skeleton, std::span<const JointConstraint> constraints, int first_joint,
                       Pose& pose) {
  for (const JointConstraint& constraint : constraints) {
    const int joint = first_joint + constraint.joint;
    const int source = first_joint + constraint.source;
    const Quat& rest = constraint.joint_rest;
    const Vec3& axis = constraint.axis_local;
    // The turn from rest, in the joint's own axes.
    Quat turn = constraint.source_rest.conjugate() * pose[source].rotation;
    if (constraint.kind == JointConstraint::Kind::Roll) {
      turn = rest.conjugate() * constraint.source_rest * turn * constraint.source_rest.conjugate() * rest;
      turn = arc(turn * axis, axis) * turn;
    } else if (constraint.kind == JointConstraint::Kind::Aim) {
      const Quat rest_world = world_orientation(skeleton, pose, skeleton.parent(joint)) * rest;
      turn = arc(axis, rest_world.conjugate() *
                           Vec3(world_point(skeleton, pose, source) - world_point(skeleton, pose, joint)));
    }
    pose[joint].rotation = (rest * slerp(Quat::Identity(), turn, constraint.weight)).normalized();
  }
}

}  // namespace limber
