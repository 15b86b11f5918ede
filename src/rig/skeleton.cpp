#include "rig/skeleton.h"

#include <utility>

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"

namespace limber {
namespace {

void check_range(const Range3& range, std::string_view what) {
  check_vector(range.min, what);
  check_vector(range.max, what);
  for (int k = 0; k < 3; ++k) {
    if (range.min[k] > range.max[k])
      refuse({what, " have a min of ", range.min[k], " above their max of ", range.max[k]});
  }
}

void check_limits(Limits& limits) {
  check_range(limits.range_degrees, "limits");
  for (int k = 0; k < 3; ++k) {
    check_between(limits.range_degrees.min[k], -720, 720, "each angle of limits");
    check_between(limits.range_degrees.max[k], -720, 720, "each angle of limits");
  }
  check_between(limits.swing_degrees, 0, 180, "limits.swing");
  if (limits.frame) limits.frame = checked_rotation(*limits.frame, "limits.frame");
  limits.origin = checked_rotation(limits.origin, "limits.origin");
}

void check_joint(Joint& joint, int index) {
  if (joint.parent < -1 || joint.parent >= index) {
    refuse({"parent must be an earlier joint, or -1 for a root, but is ", joint.parent});
  }
  joint.rest = checked_transform(joint.rest);
  if (joint.tip) check_vector(*joint.tip, "tip");
  if (joint.stance) joint.stance = checked_rotation(*joint.stance, "stance");
  check_limits(joint.limits);
  if (joint.translation_limits) check_range(*joint.translation_limits, "translationLimits");
  for (int k = 0; k < 3; ++k) check_between(joint.stiffness[k], 0, 1, "stiffness");
}

void check_joint_count(int joints) {
  if (std::cmp_greater(joints, capacity::kJoints))
    fail(ErrorCode::TooLarge, {"a skeleton may have ", capacity::kJoints, " joints, but this has ", joints});
}

void check_named_joint(const Skeleton& skeleton, Joint& joint, int index) {
  try {
    check_joint(joint, index);
  } catch (const Error& error) {
    fail(error.code(), {skeleton.describe(index), ": ", error.what()});
  }
}

}  // namespace

Skeleton::Skeleton(std::vector<Joint> joints, bool obeys_limits)
    : joints_(std::move(joints)), obeys_limits_(obeys_limits) {
  if (joints_.empty()) refuse({"a skeleton needs at least one joint"});
  check_joint_count(size());
  index_joints(0);
}

void Skeleton::append(const Skeleton& other) {
  const int first = size();
  check_joint_count(first + other.size());
  for (Joint joint : other.joints()) {
    if (joint.parent >= 0) joint.parent += first;
    joints_.push_back(std::move(joint));
  }
  index_joints(first);
}

void Skeleton::index_joints(int first) {
  first_child_.resize(joints_.size() + 2);
  for (int j = first; j < size(); ++j) {
    check_named_joint(*this, joints_[j], j);
    parents_.push_back(joints_[j].parent);
    rest_pose_.push_back(joints_[j].rest);
    if (parent(j) >= 0) ++first_child_[parent(j) + 2];
  }

  // A counting sort by parent, which leaves each entry at the start of its joint's children.
  for (int i = first + 2; i < count(first_child_); ++i) first_child_[i] += first_child_[i - 1];
  children_.resize(joints_.size());
  for (int j = first; j < size(); ++j) {
    if (parent(j) >= 0) children_[first_child_[parent(j) + 1]++] = j;
  }

  next_by_name_.resize(joints_.size());
  const bool is_full = first_by_name_.size() < joints_.size();
  if (is_full) first_by_name_.assign(joints_.capacity(), -1);
  for (int j = size() - 1; j >= (is_full ? 0 : first); --j) link_name(j);

  for (int j = first; j < size(); ++j) main_children_.push_back(choose_main_child(*this, j));
  for (int j = first; j < size(); ++j) dofs_.push_back(dofs_of(j));
}

void Skeleton::link_name(int joint) {
  // No search is for an empty name, and thousands of them would make one long list.
  const std::string& name = joints_[joint].name;
  if (!name.empty()) next_by_name_[joint] = std::exchange(first_by_name_[bucket_of(name)], joint);
}

JointDofs Skeleton::dofs_of(int joint) const {
  const Joint& own = joints_[joint];
  return make_dofs(own, obeys_limits_ ? own.limits : Limits(),
                   own.rest.scale.cwiseProduct(tail_local(*this, rest_pose_, joint)));
}

void Skeleton::update(int joint, Joint changed) {
  Joint& own = joints_[joint];
  changed.parent = own.parent;
  check_named_joint(*this, changed, joint);
  const bool keeps_main_children = changed.name == own.name && changed.humanoid == own.humanoid &&
                                   changed.posable == own.posable && changed.rest == own.rest;
  if (!own.name.empty()) {
    int* link = &first_by_name_[bucket_of(own.name)];
    while (*link != joint) link = &next_by_name_[*link];
    *link = next_by_name_[joint];
  }
  own = std::move(changed);
  link_name(joint);
  rest_pose_[joint] = own.rest;
  // A main child is chosen by the joint, its children and theirs.
  for (int j = joint, left = keeps_main_children ? 1 : 3; j >= 0 && left > 0; j = parent(j), --left) {
    if (!keeps_main_children) main_children_[j] = choose_main_child(*this, j);
    dofs_[j] = dofs_of(j);
  }
}

bool Skeleton::is_within(int joint, int ancestor) const {
  while (joint > ancestor) joint = parent(joint);
  return joint == ancestor;
}

int Skeleton::root_of(int joint) const {
  while (parent(joint) >= 0) joint = parent(joint);
  return joint;
}

int Skeleton::posable_parent(int joint) const {
  int above = parent(joint);
  while (above >= 0 && !joints_[above].posable) above = parent(above);
  return above;
}

void Skeleton::check_index(int joint, std::string_view role) const {
  if (joint >= 0 && joint < size()) return;
  fail(ErrorCode::UnknownJoint, {role, ": there is no joint ", joint, "; the skeleton has ", size(), " joints"});
}

int Skeleton::find(std::string_view name, std::string_view role) const {
  int found = -1;
  for (int j = first_by_name_[bucket_of(name)]; j >= 0 && !name.empty(); j = next_by_name_[j]) {
    if (joints_[j].name != name) continue;
    if (found >= 0) {
      fail(ErrorCode::UnknownJoint, {role, ": joints ", std::min(found, j), " and ", std::max(found, j),
                                     " are both named ", in_quotes(name), "; use an index"});
    }
    found = j;
  }
  if (found < 0 && !name.empty()) found = find_humanoid(name, 0);
  if (found < 0) fail(ErrorCode::UnknownJoint, {role, ": no joint is named ", in_quotes(name)});
  return found;
}

int Skeleton::find_humanoid(std::string_view humanoid, int beside) const {
  // A root's joints come after it, so the search starts there and seldom leaves the figure.
  const int root = root_of(beside);
  int found = -1;
  for (int step = 0; step < size(); ++step) {
    const int j = (root + step) % size();
    if (joints_[j].humanoid != humanoid) continue;
    if (root_of(j) == root) return j;
    if (found < 0) found = j;
  }
  return found;
}

std::string Skeleton::describe(int joint) const {
  const std::string& name = joints_[joint].name;
  return name.empty() ? text({"joint ", joint}) : text({"joint ", joint, " ", in_quotes(name)});
}

}  // namespace limber
