#pragma once

#include "ik/goal.h"

namespace limber {

/// A joint that turns, with everything rigid that follows it.
struct Link {
  /// The link's unturned axes, in the turned axes of the link before (in chain space, for the first).
  Quat base;
  Quat turn;
  /// To the next link, or to the end, in this link's turned axes.
  Vec3 bone;
  float length;
  int joint;
  const JointDofs* dofs;

  Quat orientation() const { return base * turn; }
};

/// A rigid chain that starts at the origin of its own space. Scales, mirrors, plain nodes and 2D are folded into
/// the links, so that solvers need know about none of them.
class Chain {
 public:
  /// Puts any locked joint of the pose on its lock.
  void read(const Skeleton& skeleton, Pose& pose, const Goal& goal, Dimensions dimensions);
  void write(Pose& pose) const;

  Vec3 to_chain(const Vec3d& point_world) const;
  Vec3 to_chain(const Vec3& point_world) const { return to_chain(Vec3d(point_world.cast<double>())); }
  Vec3d to_precise_world(const Vec3& point) const { return origin_world_ + (to_world_ * point).cast<double>(); }
  Vec3 to_world(const Vec3& point) const { return to_precise_world(point).cast<float>(); }
  /// Of a direction in the axes of the goal's root's parent.
  Vec3 direction_to_chain(const Vec3& direction_parent) const;
  /// A distance that is no more than `distance_world` in the world, whichever way it points.
  float to_chain(float distance_world) const { return distance_world / largest_scale_; }

  Vec3 end() const;

  std::vector<Link> links;
  float length = 0;
  bool planar = false;
  /// A joint with limits, or -1.
  int limited_joint = -1;
  /// Uneven scale changes the bones' world lengths as they turn, so the chain is only near the truth.
  bool skewed = false;
  /// Some link has stiffness.
  bool is_stiff = false;

 private:
  const JointDofs* dofs_for(const Skeleton& skeleton, Pose& pose, int joint, const Vec3& normal_parent);
  void place(const Mat4& parent_world, const Vec3d& origin_world, const Quat& parent_to_chain);

  std::vector<int> path_;
  std::vector<JointDofs> planar_dofs_;
  Mat3 to_world_ = Mat3::Identity();
  Mat3 to_chain_ = Mat3::Identity();
  Mat3 root_parent_to_world_ = Mat3::Identity();
  Vec3d origin_world_ = Vec3d::Zero();
  float largest_scale_ = 1;
};

/// A goal in a chain's space. Angles are in radians.
struct ChainGoal {
  Vec3 target = kZeroVector;
  std::optional<Vec3> pole;
  std::span<const Vec3> curve;
  float twist = 0;
  float tolerance = 0;
  int iterations = 0;
  /// See Goal. Of unit length.
  std::optional<Vec3> neutral_direction;
  /// See ChainOptions.
  bool fits_curve = false;
};

}  // namespace limber
