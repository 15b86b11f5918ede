#pragma once

#include "rig/skeleton.h"

namespace limber {

/// Makes one joint's rotation follow another joint, as VRM's VRMC_node_constraint does.
struct JointConstraint {
  enum class Kind : std::uint8_t { Rotation, Roll, Aim };

  Kind kind = Kind::Rotation;
  int joint = 0;
  int source = 0;
  /// In the joint's own space: what it rolls about, or points at the source.
  Vec3 axis_local = kUnitX;
  float weight = 1;
  /// The local rotations that the joint and its source were modelled in, which a new rest pose does not change.
  Quat joint_rest = Quat::Identity();
  Quat source_rest = Quat::Identity();
};

/// Sets the constrained joints' rotations, whatever they were. The constraints count joints from `first_joint`.
void apply_constraints(const Skeleton& skeleton, std::span<const JointConstraint> constraints, int first_joint,
                       Pose& pose);

}  // namespace limber
