#pragma once

#include "rig/skeleton.h"

// Forward kinematics. The functions for one joint walk its ancestors only, so they cost its depth.
namespace limber {

/// Of any joints that are listed parents first, four at a time.
void forward_kinematics(std::span<const int> parents, std::span<const Transform> locals, std::span<Mat4> world);
/// Resizes `world` to one matrix a joint.
void forward_kinematics(const Skeleton& skeleton, const Pose& pose, std::vector<Mat4>& world);
/// The same for the joints from `first` up to `end`, such as one figure's. The other matrices stay as they are.
void forward_kinematics(const Skeleton& skeleton, const Pose& pose, int first, int end, std::vector<Mat4>& world);

/// The identity for joint -1, so that a root's parent needs no special case.
Mat4 world_matrix(const Skeleton& skeleton, const Pose& pose, int joint);

Vec3 world_point(const Skeleton& skeleton, const Pose& pose, int joint, const Vec3& point_local = kZeroVector);

/// The same in double precision, for a figure that may be far from the origin.
Vec3d precise_world_point(const Skeleton& skeleton, const Pose& pose, int joint, const Vec3& point_local = kZeroVector);

Quat world_orientation(const Skeleton& skeleton, const Pose& pose, int joint);

/// The local rotation that gives a joint this world orientation.
Quat local_rotation_for(const Skeleton& skeleton, const Pose& pose, int joint, const Quat& orientation_world);

/// The bone's tail in the joint's own space.
Vec3 tail_local(const Skeleton& skeleton, const Pose& pose, int joint);

/// The normal of the world's XY plane in the space that a matrix maps from. Not of unit length.
inline Vec3 plane_normal_in(const Mat4& to_world) { return to_world.row(2).head<3>(); }

/// The box around every posable joint's head and tail.
Box3 joint_bounds(const Skeleton& skeleton, const Pose& pose);

}  // namespace limber
