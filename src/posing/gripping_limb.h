#pragma once

#include "posing/solidity.h"

namespace limber {

/// How far a joint is from where it is wanted.
struct GripGap {
  /// In lengths of its limb.
  float distance;
  float radians;

  /// Within what a link's rounding leaves.
  bool is_near() const { return distance < 1.5e-3F; }
  bool is_closed() const { return is_near() && radians < 0.01F; }
  /// For choosing among ways to take hold.
  float cost() const { return (10 * distance) + radians; }
};

/// The top of the limb that moves `end`, and does not move `other`, which may be -1.
int gripping_limb_top(const Skeleton& skeleton, int end, int other);

/// A joint's origin and orientation in the world.
Transform frame_in(const Skeleton& skeleton, const Pose& pose, int joint);

/// The point of a joint that is kept on a grip, in its frame: its origin or, if it is a forearm, its wrist.
Vec3 grip_point_of(const Skeleton& skeleton, const Pose& pose, int end);
/// From that point to where it would be in the wanted frame.
Vec3 grip_miss_world(const Scene& scene, const Pose& pose, int end, const Transform& wanted_world);
GripGap gap_of(const Scene& scene, const Pose& pose, int end, const Transform& wanted_world);

/// The limb of a joint that holds something together with another.
class GrippingLimb {
 public:
  /// What overlaps in `start` gets no deeper. The scene must outlive this.
  GrippingLimb(const Scene& scene, int end, int other, const Pose& start);

  /// Takes the joint towards a frame, in steps that keep an arm out of what is solid. Its place comes before the way
  /// that it faces.
  GripGap move(const Transform& wanted_world, Pose& pose);

 private:
  const Scene& scene_;
  /// Null unless the limb is a humanoid's, and is posed in 3D.
  std::shared_ptr<const BodyBuild> build_;
  std::optional<Solidity> solidity_;
  ConstraintSolver solver_;
  int top_;
  int end_;
};

}  // namespace limber
