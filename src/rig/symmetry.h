#pragma once

#include "rig/skeleton.h"

namespace limber {

/// A run of a skeleton's joints that has its own roots, such as one figure.
struct JointRange {
  int first = 0;
  int end = 0;

  bool contains(int joint) const { return joint >= first && joint < end; }
};

/// The rest pose, but for joints that have a stance.
Pose standing_pose(const Skeleton& skeleton);

/// Where a figure's joints are when it stands, which is what its build is worked out from.
struct RestShape {
  RestShape(const Skeleton& skeleton, JointRange joints);

  Vec3 at(int joint) const { return origin_of(world[joint]); }

  JointRange range;
  /// For every joint of the skeleton.
  std::vector<Mat4> world;
  /// The length of the longest run of bones below each joint.
  std::vector<float> spans;
  /// Where that run ends.
  std::vector<Vec3> far_ends_world;
  /// Of each joint and all below it.
  std::vector<Vec3> centroids_world;
  float size = 0;
};

/// A figure's left and right.
struct Symmetry {
  /// Pairs joints by their humanoid names, then by their own, then by where they are.
  Symmetry(const Skeleton& skeleton, const RestShape& shape);

  /// Itself for a joint in the middle; -1 for one that is on one side only.
  int partner(int joint) const { return partners[joint]; }
  /// False for -1.
  bool is_paired(int joint) const { return joint >= 0 && partners[joint] >= 0 && partners[joint] != joint; }

  /// For every joint of the skeleton; those of other figures have none.
  std::vector<int> partners;
  /// 1 for the left of a pair, -1 for the right, otherwise 0. Where names do not tell, left is towards +X.
  std::vector<int> sides;
  /// The mirror's normal, towards the left, and a point on it.
  Vec3 left_world = kUnitX;
  Vec3 middle_world = kZeroVector;
};

/// For the joint's partner: the mirror image of the joint's change from rest, whichever way their axes lie.
Transform mirrored_local(const Skeleton& skeleton, const RestShape& shape, const Symmetry& symmetry, int joint,
                         const Transform& local);

}  // namespace limber
