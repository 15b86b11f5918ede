#pragma once

#include "rig/skeleton.h"

namespace limber {

/// One entry of pose data: a change to a joint's local transform.
struct JointChange {
  int joint = 0;
  /// Intrinsic XYZ, applied after the joint's rotation.
  Vec3 rotation_degrees = kZeroVector;
  /// Added, in the parent's space.
  Vec3 position = kZeroVector;
  /// Multiplies.
  Vec3 scale = Vec3::Ones();
};

/// `pose` with the changes made in order. 2D keeps rotation about Z, and position and scale in XY.
Pose with_changes(const Skeleton& skeleton, Pose pose, std::span<const JointChange> changes, Dimensions dimensions);

JointChange change_from_rest(const Skeleton& skeleton, const Pose& pose, int joint);

/// One entry for each joint that is not at rest. Angles that are worked out from a rotation differ in their last
/// digits from those that made it, so an entry of `known` is given instead wherever it leads to the very same
/// transform.
std::vector<JointChange> changes_from_rest(const Skeleton& skeleton, const Pose& pose,
                                           std::span<const JointChange> known = {});

}  // namespace limber
