#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rig/joint.h"
#include "rig/joint_dofs.h"

namespace limber {

/// One local transform for each joint.
using Pose = std::vector<Transform>;

/// A forest of joints, parents first, and always valid. A call that throws changes nothing.
class Skeleton {
 public:
  /// Unless it `obeys_limits`, the joints keep their rotation limits but turn freely.
  explicit Skeleton(std::vector<Joint> joints, bool obeys_limits = true);
  Skeleton with_joints(std::vector<Joint> joints) const { return Skeleton(std::move(joints), obeys_limits_); }
  bool obeys_limits() const { return obeys_limits_; }

  /// Adds another skeleton's joints after these, at a cost that follows theirs.
  void append(const Skeleton& other);
  /// Changes anything about a joint but its parent, at a cost that does not grow with the skeleton.
  void update(int joint, Joint changed);

  int size() const { return count(joints_); }
  const std::vector<Joint>& joints() const { return joints_; }
  const Joint& operator[](int joint) const { return joints_[joint]; }
  int parent(int joint) const { return parents_[joint]; }
  std::span<const int> parents() const { return parents_; }
  std::span<const int> children(int joint) const {
    return std::span(children_).subspan(first_child_[joint], first_child_[joint + 1] - first_child_[joint]);
  }
  /// The child that carries the limb on, or -1.
  int main_child(int joint) const { return main_children_[joint]; }
  const JointDofs& dofs(int joint) const { return dofs_[joint]; }
  /// Release 0.1's name for dofs().
  const JointDofs& swivel(int joint) const { return dofs(joint); }
  const Pose& rest_pose() const { return rest_pose_; }

  /// Whether `ancestor` is the joint or above it.
  bool is_within(int joint, int ancestor) const;
  int root_of(int joint) const;
  /// The nearest posable joint above, or -1.
  int posable_parent(int joint) const;

  /// These throw UnknownJoint, with `role` ("end", "pins") in the message.
  void check_index(int joint, std::string_view role = "joint") const;
  /// By the joint's own name or, where no joint has that, by its humanoid name in the first figure that has it.
  int find(std::string_view name, std::string_view role = "joint") const;

  /// The joint with this VRM humanoid name, or -1. Of several, one with the same root as `beside`.
  int find_humanoid(std::string_view humanoid, int beside) const;

  /// For messages: `joint 3 "elbow"`.
  std::string describe(int joint) const;

 private:
  size_t bucket_of(std::string_view name) const { return std::hash<std::string_view>()(name) % first_by_name_.size(); }
  /// Checks the joints from `first` on, which are whole trees, and adds them to the tables below.
  void index_joints(int first);
  void link_name(int joint);
  JointDofs dofs_of(int joint) const;

  std::vector<Joint> joints_;
  std::vector<int> parents_;
  std::vector<int> children_;
  std::vector<int> first_child_ = {0, 0};
  std::vector<int> main_children_;
  /// A hash table in two flat arrays, as skeletons are copied often: each bucket's joints, until -1.
  std::vector<int> first_by_name_;
  std::vector<int> next_by_name_;
  std::vector<JointDofs> dofs_;
  Pose rest_pose_;
  bool obeys_limits_;
};

}  // namespace limber
