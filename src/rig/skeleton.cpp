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

}  // namespace

Skeleton::Skeleton(std::vector<Joint> joints, bool obeys_limits)
    : joints_(std::move(joints)), first_child_(joints_.size() + 2, 0), obeys_limits_(obeys_limits) {
  if (joints_.empty()) refuse({"a skeleton needs at least one joint"});
  if (joints_.size() > capacity::kJoints) {
    fail(ErrorCode::TooLarge, {"a skeleton may have ", capacity::kJoints, " joints, but this has ", size()});
  }
  for (int j = 0; j < size(); ++j) {
    try {
      check_joint(joints_[j], j);
    } catch (const Error& error) {
      fail(error.code(), {describe(j), ": ", error.what()});
    }
    parents_.push_back(joints_[j].parent);
    rest_pose_.push_back(joints_[j].rest);
    if (parent(j) >= 0) ++first_child_[parent(j) + 2];
  }

  // A counting sort by parent, which leaves each entry at the start of its joint's children.
  for (size_t i = 1; i < first_child_.size(); ++i) first_child_[i] += first_child_[i - 1];
  children_.resize(joints_.size());
  for (int j = 0; j < size(); ++j) {
    if (parent(j) >= 0) children_[first_child_[parent(j) + 1]++] = j;
  }

  first_by_name_.assign(joints_.size(), -1);
  next_by_name_.resize(joints_.size());
  for (int j = size() - 1; j >= 0; --j) next_by_name_[j] = std::exchange(first_by_name_[bucket_of(joints_[j].name)], j);

  for (int j = 0; j < size(); ++j) main_children_.push_back(choose_main_child(*this, j));
  for (int j = 0; j < size(); ++j) {
    const Joint& joint = joints_[j];
    dofs_.push_back(make_dofs(joint, obeys_limits ? joint.limits : Limits(),
                              joint.rest.scale.cwiseProduct(tail_local(*this, rest_pose_, j))));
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
      fail(ErrorCode::UnknownJoint,
           {role, ": joints ", found, " and ", j, " are both named ", in_quotes(name), "; use an index"});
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
