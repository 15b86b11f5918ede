// What a character needs only once, and so is compiled for size.
#include "base/error.h"
#include "game/character.h"
#include "humanoid/humanoid.h"
#include "ik/anatomy.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber::game {
namespace {

/// Of a look's turn, the trunk's bones make this much between them, and the neck that much. The head makes the rest.
constexpr float kTrunkShare = 0.3F;
constexpr float kNeckShare = 0.3F;

/// Where a limb that has no hand or foot ends, in its last bone's space.
Vec3 stump_of(const Skeleton& skeleton, int joint) {
  const Vec3 tail = tail_local(skeleton, skeleton.rest_pose(), joint);
  const Transform& rest = skeleton[joint].rest;
  return tail != kZeroVector ? tail : Vec3(rest.rotation.conjugate() * rest.translation);
}

}  // namespace

Character::Character(const Skeleton& skeleton) {
  const std::optional<Humanoid> body = Humanoid::of(skeleton, {0, skeleton.size()});
  if (!body) {
    fail(ErrorCode::Unsupported,
         {"this rig is no humanoid: its bones show no upright body with hips, a trunk, two arms and two legs"});
  }
  const BoneMap& map = body->map;

  std::vector<int> bones(skeleton.size(), -1);
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    if (part_of(bone) >= Part::Toes || part_of(bone) == Part::Jaw) continue;
    for (int joint = map.joints[bone]; joint >= 0; joint = skeleton.parent(joint)) bones[joint] = 0;
  }
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (bones[joint] < 0) continue;
    bones[joint] = count(joints_);
    joints_.push_back(joint);
    parents_.push_back(joint == 0 ? -1 : bones[std::max(skeleton.parent(joint), 0)]);
    subtree_ends_.push_back(0);
    for (int above = bones[joint]; above >= 0; above = parents_[above]) subtree_ends_[above] = count(joints_);
  }
  locals_.resize(joints_.size());
  to_base_.resize(joints_.size());
  changes_.resize(joints_.size());

  const auto bone_for = [&](Part part, Side side = Side::Left) {
    return map(part, side) < 0 ? -1 : bones[map(part, side)];
  };
  const auto in_axes_of = [&](Part part, Side side, const Vec3& t_direction) -> Vec3 {
    return body->t_axes[bone_of(part, side)].conjugate() * t_direction;
  };
  const auto facing_of = [&](Part part, Side side = Side::Left) {
    return Facing{bone_for(part, side), in_axes_of(part, side, kUnitZ), in_axes_of(part, side, kUnitY)};
  };
  const auto limb_of = [&](int top, Side side, const Vec3& t_hinge) {
    const auto lower = static_cast<Part>(top + 1);
    Limb limb{bone_for(static_cast<Part>(top), side), bone_for(lower, side),
              bone_for(static_cast<Part>(top + 2), side)};
    if (limb.root < 0) return limb;
    const int last = limb.bend >= 0 ? limb.bend : limb.root;
    if (limb.end < 0) {
      limb.end = last;
      const int finger = lower == Part::LowerArm && limb.bend >= 0 ? map(Part::Middle, side) : -1;
      limb.point_local = finger >= 0 ? point_in(skeleton, skeleton.rest_pose(), joints_[last], finger)
                                     : stump_of(skeleton, joints_[last]);
    }
    limb.is_loose = !skeleton.is_within(joints_[limb.end], joints_[last]);
    limb.hinge_parent = skeleton[joints_[last]].standing().rotation * in_axes_of(lower, side, t_hinge);
    // What rests clearly bent the other way is a hock.
    const auto from_bend = [&](int bone, const Vec3& point_local) {
      const Vec3 point = point_in(skeleton, skeleton.rest_pose(), joints_[parents_[last]], joints_[bone], point_local);
      return direction_or(point - skeleton[joints_[last]].rest.translation, kZeroVector);
    };
    const Vec3 swept = from_bend(limb.end, limb.point_local).cross(from_bend(limb.root, kZeroVector));
    if (swept.dot(limb.hinge_parent) < -0.3F) limb.hinge_parent *= -1;
    return limb;
  };
  hips_ = facing_of(Part::Hips);
  for (const Side side : kBothSides) {
    const auto s = static_cast<int>(side);
    eyes_[s] = facing_of(Part::Eye, side);
    legs_[s] = limb_of(static_cast<int>(Part::UpperLeg), side, kUnitX);
    arms_[s] = limb_of(static_cast<int>(Part::UpperArm), side, kUnitY * (side == Side::Left ? -1 : 1));
    if (const int root = arms_[s].root; root >= 0) {
      arms_[s].neutral_parent = neutral_direction_of(skeleton, {.root = joints_[root], .end = joints_[arms_[s].end]});
    }
  }

  // The highest of these that the rig has does the looking.
  float trunk_bones = 0;
  for (const Part part : {Part::Spine, Part::Chest, Part::UpperChest}) trunk_bones += map(part) >= 0 ? 1 : 0;
  float left_over = 1;
  for (const Part part : {Part::Spine, Part::Chest, Part::UpperChest, Part::Neck, Part::Head}) {
    if (map(part) < 0) continue;
    head_ = facing_of(part);
    look_shares_.push_back({head_.bone, part < Part::Neck ? kTrunkShare / trunk_bones : kNeckShare});
    left_over -= look_shares_.back().share;
  }
  look_shares_.back().share += left_over;
  read_limits(skeleton);
}

void Character::read_limits(const Skeleton& skeleton) {
  for (Limb* const limb : {&arms_[0], &arms_[1], &legs_[0], &legs_[1]}) {
    if (limb->bend < 0) continue;
    const int joint = joints_[limb->bend];
    const JointDofs& dofs = skeleton.dofs(joint);
    float most = radians(dofs.limited ? 160 : 179);
    if (const auto hinge = find_one_way_hinge(skeleton, skeleton.rest_pose(), joint, dofs)) {
      const float stop = (hinge->sign > 0 ? dofs.max : dofs.min)[hinge->slot];
      most = std::min(hinge->bend + std::abs(stop - hinge->coordinates[hinge->slot]), radians(179));
    }
    limb->least_cosine = std::cos(most);
  }
}

}  // namespace limber::game
