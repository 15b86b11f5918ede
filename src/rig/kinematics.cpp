#include "rig/kinematics.h"

namespace limber {

void forward_kinematics(const Skeleton& skeleton, const Pose& pose, std::vector<Mat4>& world) {
  const int size = skeleton.size();
  world.resize(size);
  const Mat4 identity = Mat4::Identity();
  Mat4* const matrices = world.data();
  for (int j = 0; j < size; ++j) {
    const int parent = skeleton.parent(j);
    matrices[j] = compose(parent < 0 ? identity : matrices[parent], pose[j]);
  }
}

void forward_kinematics(const Skeleton& skeleton, const Pose& pose, int first, int end, std::vector<Mat4>& world) {
  world.resize(skeleton.size());
  for (int j = first; j < end; ++j) {
    const int parent = skeleton.parent(j);
    world[j] = compose(parent < first ? world_matrix(skeleton, pose, parent) : world[parent], pose[j]);
  }
}

Mat4 world_matrix(const Skeleton& skeleton, const Pose& pose, int joint) {
  if (joint < 0) return Mat4::Identity();
  Mat4 matrix = to_matrix(pose[joint]);
  for (int j = skeleton.parent(joint); j >= 0; j = skeleton.parent(j)) matrix = to_matrix(pose[j]) * matrix;
  return matrix;
}

Vec3 world_point(const Skeleton& skeleton, const Pose& pose, int joint, const Vec3& point_local) {
  Vec3 point = point_local;
  for (int j = joint; j >= 0; j = skeleton.parent(j)) point = pose[j].apply(point);
  return point;
}

Vec3d precise_world_point(const Skeleton& skeleton, const Pose& pose, int joint, const Vec3& point_local) {
  Vec3d point = point_local.cast<double>();
  for (int j = joint; j >= 0; j = skeleton.parent(j)) {
    const Transform& local = pose[j];
    if (!point.isZero(0)) point = local.rotation.cast<double>() * Vec3d(local.scale.cast<double>().cwiseProduct(point));
    point += local.translation.cast<double>();
  }
  return point;
}

Quat world_orientation(const Skeleton& skeleton, const Pose& pose, int joint) {
  return orientation_of(linear_of(world_matrix(skeleton, pose, joint)));
}

Quat local_rotation_for(const Skeleton& skeleton, const Pose& pose, int joint, const Quat& orientation_world) {
  const Mat3 parent = linear_of(world_matrix(skeleton, pose, skeleton.parent(joint)));
  const Vec3& scale = pose[joint].scale;
  Vec3 signs = scale.unaryExpr([](float s) { return std::copysign(1.0F, s); });
  if (parent.determinant() * signs.prod() < 0) signs.x() = -signs.x();
  return orientation_of(inverse_or_zero(parent) * orientation_world.toRotationMatrix() * signs.asDiagonal());
}

Vec3 tail_local(const Skeleton& skeleton, const Pose& pose, int joint) {
  if (const auto& tip = skeleton[joint].tip) return *tip;
  const int child = skeleton.main_child(joint);
  return child < 0 ? Vec3::Zero() : pose[child].translation;
}

Box3 joint_bounds(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Mat4> world;
  forward_kinematics(skeleton, pose, world);
  Box3 bounds;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (!skeleton[j].posable) continue;
    bounds.extend(origin_of(world[j]));
    bounds.extend(transform_point(world[j], tail_local(skeleton, pose, j)));
  }
  return bounds.isEmpty() ? Box3(origin_of(world[0])) : bounds;
}

}  // namespace limber
