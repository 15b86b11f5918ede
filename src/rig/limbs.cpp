#include "rig/limbs.h"

#include <array>

#include "rig/names.h"

namespace limber {
namespace {

/// An in-line twist bone has the rest of the limb below it; one that hangs beside the limb has only more of its kind.
bool is_named_accessory(const Skeleton& skeleton, int joint) {
  const std::string& name = skeleton[joint].name;
  if (is_prop_name(name) || is_control_name(name)) return true;
  return is_twist_name(name) &&
         std::ranges::all_of(skeleton.children(joint), [&](int child) { return is_twist_name(skeleton[child].name); });
}

bool is_leaf(const Skeleton& skeleton, int joint) { return skeleton.children(joint).empty(); }

/// Whether a branch stays on the bone that leads to its sibling, as unnamed twist bones do.
bool lies_along(const Skeleton& skeleton, int branch, int sibling) {
  const Vec3& bone = skeleton[sibling].rest.translation;
  Mat4 to_parent = Mat4::Identity();
  for (int j = branch; skeleton.children(j).size() <= 1; j = skeleton.children(j)[0]) {
    to_parent = compose(to_parent, skeleton[j].rest);
    if (!(distance_to_segment<Vec3>(origin_of(to_parent), kZeroVector, bone) < 0.05F * bone.norm())) return false;
    if (is_leaf(skeleton, j)) return true;
  }
  return false;
}

/// Whether `branch` is a limb in its own right, seen from its sibling.
bool is_limb_beside(const Skeleton& skeleton, int branch, int sibling) {
  const Joint& joint = skeleton[branch];
  if (!joint.humanoid.empty()) return true;
  if (is_named_accessory(skeleton, branch) || lies_along(skeleton, branch, sibling)) return false;
  if (!is_leaf(skeleton, branch)) return true;
  if (!joint.posable) return false;
  if (is_limb_name(joint.name)) return true;
  // A lone bone is a prop, unless it pairs up with another lone bone, as in a fork.
  const float ratio = joint.rest.translation.norm() / skeleton[sibling].rest.translation.norm();
  return is_leaf(skeleton, sibling) && ratio > 0.8F && ratio < 1.25F;
}

bool is_limb_bone(const Joint& joint) {
  return std::ranges::any_of(std::array{"Arm", "Hand", "Leg", "Foot", "Toes"},
                             [&](const char* part) { return joint.humanoid.ends_with(part); });
}

}  // namespace

int choose_main_child(const Skeleton& skeleton, int joint) {
  const std::span<const int> children = skeleton.children(joint);
  if (children.size() <= 1) return children.empty() ? -1 : children[0];

  const Transform& rest = skeleton[joint].rest;
  const Vec3 ahead_parent = skeleton.parent(joint) < 0 ? kZeroVector : rest.translation;
  const Vec3 ahead = direction_or(rest.rotation.conjugate() * ahead_parent, kUnitY);
  float longest = 1e-30F;
  for (const int child : children) longest = std::max(longest, skeleton[child].rest.translation.norm());

  const auto merit = [&](int child) {
    const Vec3& offset = skeleton[child].rest.translation;
    const bool is_spare = is_named_accessory(skeleton, child) || (!skeleton[child].posable && is_leaf(skeleton, child));
    const bool is_next_bone = is_limb_bone(skeleton[child]) && is_limb_bone(skeleton[joint]);
    const bool is_trunk = has_word(words_of(skeleton[child].name), {"hips", "spine", "chest", "neck", "head"});
    return direction_or(offset, kZeroVector).dot(ahead) + (0.3F * offset.norm() / longest) +
           (is_leaf(skeleton, child) ? 0.0F : 0.3F) + (is_trunk || is_next_bone ? 3.0F : 0.0F) -
           (is_spare ? 10.0F : 0.0F);
  };
  return std::ranges::max(children, {}, merit);
}

int mapped_limb_top(const Skeleton& skeleton, int joint) {
  if (!is_limb_bone(skeleton[joint])) return -1;
  for (int j = joint; j >= 0; j = skeleton.parent(j)) {
    if (skeleton[j].humanoid.ends_with("UpperArm") || skeleton[j].humanoid.ends_with("UpperLeg")) return j;
  }
  return -1;
}

int limb_root(const Skeleton& skeleton, int joint) {
  int top = joint;
  for (int j = joint; skeleton.parent(j) >= 0; j = skeleton.parent(j)) {
    // A humanoid's limb is the map's, whatever hangs from it.
    if (const int mapped = mapped_limb_top(skeleton, j); mapped >= 0) top = j = mapped;
    const int above = skeleton.parent(j);
    if (above < 0) break;
    const auto is_other_limb = [&](int sibling) { return sibling != j && is_limb_beside(skeleton, sibling, j); };
    const bool is_collar = skeleton[above].humanoid.ends_with("Shoulder");
    if (!is_collar && std::ranges::any_of(skeleton.children(above), is_other_limb)) break;
    if (skeleton[above].posable) top = above;
  }
  return top;
}

bool is_twist_bone(const Skeleton& skeleton, int joint) {
  const JointDofs& dofs = skeleton.dofs(joint);
  const int child = skeleton.main_child(joint);
  if (dofs.hinge >= 0 && child >= 0) {
    const Vec3 bone_turned = dofs.after * direction_or(skeleton[child].rest.translation, kZeroVector);
    if (std::abs(bone_turned[dofs.hinge]) > 0.99F) return true;
  }
  return is_twist_name(skeleton[joint].name);
}

int bones_above(const Skeleton& skeleton, int joint, int bones) {
  while (bones > 0 && joint >= 0) {
    joint = skeleton.posable_parent(joint);
    if (joint >= 0 && !is_twist_bone(skeleton, joint)) --bones;
  }
  return joint;
}

}  // namespace limber
