#include "ik/chain.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// The way from a joint's space back to the last link's turned axes. Any mirror is a half turn times -1, and -1
/// commutes with every rotation, so a signed scale is all that mirrors need.
struct Carry {
  Quat rotation = Quat::Identity();
  float scale = 1;

  template <class T>
  T turned(const T& value) const {
    return rotation.w() == 1 && rotation.vec() == kZeroVector ? value : T(rotation * value);
  }

  /// Returns whether the scale was even.
  bool absorb(const Vec3& joint_scale) {
    if (joint_scale.x() > 0 && joint_scale.x() == joint_scale.y() && joint_scale.x() == joint_scale.z()) {
      scale *= joint_scale.x();
      return true;
    }
    const Vec3 signs = joint_scale.unaryExpr([](float s) { return std::copysign(1.0F, s); });
    const Vec3 kept = (signs * signs.prod()).cwiseMax(0);
    if (kept.sum() < 3) rotation *= Quat(0, kept.x(), kept.y(), kept.z());
    scale *= signs.prod() * joint_scale.cwiseAbs().mean();
    return keeps_angles(joint_scale);
  }
};

}  // namespace

const JointDofs* Chain::dofs_for(const Skeleton& skeleton, Pose& pose, int joint, const Vec3& normal_parent) {
  if (!skeleton[joint].posable) return nullptr;
  Quat& local = pose[joint].rotation;
  const JointDofs* dofs = &skeleton.dofs(joint);
  if (planar) dofs = &planar_dofs_.emplace_back(planar_dofs(*dofs, local, normal_parent));
  if (dofs->limited && limited_joint < 0) limited_joint = joint;
  if (dofs->is_locked()) {
    local = dofs->to_local(dofs->turn_at(dofs->min));
    return nullptr;
  }
  if (dofs->looseness == Vec3::Ones()) return dofs;
  if (dofs->looseness == kZeroVector) return nullptr;
  is_stiff = true;
  return dofs;
}

void Chain::place(const Mat4& parent_world, const Vec3d& origin_world, const Quat& parent_to_chain) {
  origin_world_ = origin_world;
  to_world_ = linear_of(parent_world);
  if (planar) to_world_ = to_world_ * parent_to_chain.conjugate().toRotationMatrix();
  if (to_world_ == Mat3::Identity()) {
    largest_scale_ = 1;
    to_chain_ = to_world_;
  } else if (keeps_angles(to_world_)) {
    largest_scale_ = to_world_.col(0).norm();
    to_chain_ = to_world_.transpose() * (1 / squared(largest_scale_));
  } else {
    skewed = true;
    largest_scale_ = std::max(to_world_.norm(), 1e-20F);
    to_chain_ = inverse_or_zero(to_world_);
  }
}

void Chain::read(const Skeleton& skeleton, Pose& pose, const Goal& goal, Dimensions dimensions) {
  list_chain(skeleton, goal.root, goal.end, path_);
  links.clear();
  planar = dimensions == Dimensions::Two;
  limited_joint = -1;
  skewed = is_stiff = false;
  planar_dofs_.clear();
  if (planar) planar_dofs_.reserve(path_.size());  // links point into it

  Mat4 parent_world = world_matrix(skeleton, pose, skeleton.parent(goal.root));
  root_parent_to_world_ = linear_of(parent_world);
  Vec3 normal_parent = plane_normal_in(parent_world);
  Carry carry;
  Vec3 parent_scale = Vec3::Ones();
  const auto extend = [&](const Vec3& offset) {
    links.back().bone += carry.turned<Vec3>(parent_scale.cwiseProduct(offset) * carry.scale);
    skewed |= !carry.absorb(parent_scale);
  };

  for (const int joint : path_) {
    const Transform& local = pose[joint];
    const bool turns = joint == goal.end ? goal.point_local != kZeroVector : goal.turns(joint);
    const JointDofs* dofs = turns ? dofs_for(skeleton, pose, joint, normal_parent) : nullptr;
    if (!links.empty()) {
      extend(local.translation);
    } else if (dofs == nullptr) {
      parent_world = compose(parent_world, local);
    } else {
      if (planar) carry.rotation = arc(normal_parent, kUnitZ);
      place(parent_world, precise_world_point(skeleton, pose, joint), carry.rotation);
    }
    if (dofs != nullptr) {
      Quat turn = dofs->to_turn(local.rotation);
      if (dofs->limited) turn = dofs->clamped(turn);
      links.push_back({carry.turned(dofs->before), turn, kZeroVector, 0, joint, dofs});
      carry.rotation = dofs->after;
    } else if (!links.empty()) {
      carry.rotation *= local.rotation;
    }
    parent_scale = local.scale;
    if (planar) normal_parent = local.scale.cwiseProduct(local.rotation.conjugate() * normal_parent);
  }
  if (!links.empty() && goal.point_local != kZeroVector) extend(goal.point_local);

  length = 0;
  for (Link& link : links) {
    if (planar) link.bone.z() = 0;
    link.length = link.bone.norm();
    length += link.length;
  }
}

void Chain::write(Pose& pose) const {
  for (const Link& link : links) {
    Quat turn = link.turn;
    if (planar) turn.x() = turn.y() = 0;
    pose[link.joint].rotation = link.dofs->to_local(turn).normalized();
  }
}

Vec3 Chain::to_chain(const Vec3d& point_world) const {
  Vec3 offset_world = (point_world - origin_world_).cast<float>();
  if (planar) offset_world.z() = 0;
  Vec3 point = to_chain_ * offset_world;
  if (planar) point.z() = 0;
  // Farther away, only the direction matters, and products would overflow.
  const float farthest = 1e5F * length;
  const float extent = point.cwiseAbs().maxCoeff();
  return extent > farthest ? Vec3(point * (farthest / extent)) : point;
}

Vec3 Chain::direction_to_chain(const Vec3& direction_parent) const {
  return direction_or(to_chain_ * Vec3(root_parent_to_world_ * direction_parent), kUnitZ);
}

Vec3 Chain::end() const {
  Vec3 point = kZeroVector;
  for (int i = count(links) - 1; i >= 0; --i) point = links[i].orientation() * Vec3(links[i].bone + point);
  return point;
}

}  // namespace limber
