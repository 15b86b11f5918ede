#include "rig/kinematics.h"

namespace limber {
namespace {

/// The rotation matrices of four joints, each entry in a column of its own: entry (row, k) is column 3 * k + row.
using FourRotations = Eigen::Array<float, 4, 9>;

inline FourRotations rotation_matrices(const Quat& a, const Quat& b, const Quat& c, const Quat& d) {
  Mat4 parts;
  parts.col(0) = a.coeffs();
  parts.col(1) = b.coeffs();
  parts.col(2) = c.coeffs();
  parts.col(3) = d.coeffs();
  parts.transposeInPlace();
  const Eigen::Array4f x = parts.col(0);
  const Eigen::Array4f y = parts.col(1);
  const Eigen::Array4f z = parts.col(2);
  const Eigen::Array4f w = parts.col(3);
  const Eigen::Array4f x2 = x + x;
  const Eigen::Array4f y2 = y + y;
  const Eigen::Array4f z2 = z + z;
  FourRotations entries;
  entries.col(0) = 1 - (y2 * y + z2 * z);
  entries.col(1) = y2 * x + z2 * w;
  entries.col(2) = z2 * x - y2 * w;
  entries.col(3) = y2 * x - z2 * w;
  entries.col(4) = 1 - (x2 * x + z2 * z);
  entries.col(5) = z2 * y + x2 * w;
  entries.col(6) = z2 * x + y2 * w;
  entries.col(7) = z2 * y - x2 * w;
  entries.col(8) = 1 - (x2 * x + y2 * y);
  return entries;
}

/// compose(), in place and with the same rounding, for a joint whose rotation is one of those four.
inline void compose_onto(Mat4& matrix, const FourRotations& rotations, int lane, const Transform& local) {
  // Whole vectors load more quickly than their parts do. These two overlap.
  const auto* const numbers = reinterpret_cast<const float*>(&local);  // The rotation's come first.
  const Vec4 t = Vec4::Map(numbers + 4);
  const Vec4 scale = Vec4::Map(numbers + 6);
  const Vec4 x = matrix.col(0);
  const Vec4 y = matrix.col(1);
  const Vec4 z = matrix.col(2);
  matrix.col(3) = (x * t.x() + y * t.y()) + (z * t.z() + matrix.col(3));
  matrix.col(0) = (x * rotations(lane, 0) + y * rotations(lane, 1) + z * rotations(lane, 2)) * scale[1];
  matrix.col(1) = (x * rotations(lane, 3) + y * rotations(lane, 4) + z * rotations(lane, 5)) * scale[2];
  matrix.col(2) = (x * rotations(lane, 6) + y * rotations(lane, 7) + z * rotations(lane, 8)) * scale[3];
}

}  // namespace

[[gnu::flatten]] void forward_kinematics(std::span<const int> parents, std::span<const Transform> locals,
                                         std::span<Mat4> world) {
  const Mat4 identity = Mat4::Identity();
  const auto parent_of = [&](int joint) -> const Mat4& {
    return parents[joint] < 0 ? identity : world[parents[joint]];
  };
  // Most joints follow their parent, and then need not wait for its matrix to come back from memory.
  Mat4 last = identity;
  int j = 0;
  for (; j + 4 <= count(locals); j += 4) {
    const Transform* const four = &locals[j];
    const FourRotations rotations =
        rotation_matrices(four[0].rotation, four[1].rotation, four[2].rotation, four[3].rotation);
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; ++lane) {
      if (parents[j + lane] != j + lane - 1) last = parent_of(j + lane);
      compose_onto(last, rotations, lane, four[lane]);
      world[j + lane] = last;
    }
  }
  for (; j < count(locals); ++j) world[j] = compose(parent_of(j), locals[j]);
}

void forward_kinematics(const Skeleton& skeleton, const Pose& pose, std::vector<Mat4>& world) {
  world.resize(skeleton.size());
  forward_kinematics(skeleton.parents(), std::span(pose).first(skeleton.size()), world);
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
  return child < 0 ? kZeroVector : pose[child].translation;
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
