#pragma once

#include "ik/problem.h"

// What a rig's names and limits tell about its arms and legs.
namespace limber {

/// Most rigs come with no limits, and least squares would bend their knees any way at all. For each arm or leg that
/// a goal moves whole, this makes the elbow or knee a one-way hinge, and the joints around the limb stiffer than it.
/// The hinges start from `pose`, and are for 3D.
std::vector<DofsOverride> anatomical_hints(const Skeleton& skeleton, const Pose& pose, std::span<const Goal> goals);
/// The same for the chains that a problem's tasks free.
std::vector<DofsOverride> anatomical_hints(const Skeleton& skeleton, const Pose& pose, const Problem& problem);

/// For Goal::neutral_direction: nothing unless the goal's chain is a humanoid's arm or leg.
std::optional<Vec3> neutral_direction_of(const Skeleton& skeleton, const Goal& goal);

/// The way that a joint points, in its own axes: in 3D, ahead for a humanoid's trunk, head or eye; else along its bone.
Vec3 natural_aim_axis(const Skeleton& skeleton, int joint, Dimensions dimensions);

/// An elbow or a knee: a joint that bends one way from straight.
struct OneWayHinge {
  /// Its local rotation when it is bent by `angle` radians.
  Quat bent_by(float angle) const;
  /// Its freedom, without the little that it may overstretch: a limb that is pressed would lock there.
  JointDofs without_overstretch() const;

  JointDofs dofs;
  /// In the pose that it was found in.
  Vec3 coordinates;
  float bend;
  /// The coordinate that bends it, and 1 if that grows with the bend; otherwise -1.
  int slot;
  float sign;
};

/// Nothing unless the joint lies between two bones, and `dofs` lets it bend them far one way and hardly the other.
std::optional<OneWayHinge> find_one_way_hinge(const Skeleton& skeleton, const Pose& pose, int joint,
                                              const JointDofs& dofs);

/// Release 0.1's name.
using SwivelHint = DofsOverride;

}  // namespace limber
