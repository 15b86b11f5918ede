#pragma once

#include <array>

#include "rig/symmetry.h"

// VRM's humanoid bones, and the T-pose that poses of them are measured from: facing +Z, with the left on +X, the
// palms down and the feet flat.
namespace limber {

/// A kind of bone, whichever its side. Each finger is three in a row, from the palm out.
enum class Part : std::uint8_t {
  Hips,
  Spine,
  Chest,
  UpperChest,
  Neck,
  Head,
  Jaw,
  Eye,
  Shoulder,
  UpperArm,
  LowerArm,
  Hand,
  UpperLeg,
  LowerLeg,
  Foot,
  Toes,
  Thumb,
  Index = Thumb + 3,
  Middle = Index + 3,
  Ring = Middle + 3,
  Little = Ring + 3,
};

enum class Side : std::uint8_t { Left, Right };
inline constexpr std::array kBothSides = {Side::Left, Side::Right};
inline constexpr std::array kFingers = {Part::Thumb, Part::Index, Part::Middle, Part::Ring, Part::Little};

inline constexpr int kMiddleBones = static_cast<int>(Part::Eye);
inline constexpr int kSideBones = static_cast<int>(Part::Little) + 3 - kMiddleBones;
/// Bones are numbered parents first: the middle, the left side, the right side.
inline constexpr int kHumanoidBones = kMiddleBones + (2 * kSideBones);

constexpr int bone_of(Part part, Side side = Side::Left) {
  return static_cast<int>(part) + (side == Side::Right && part >= Part::Eye ? kSideBones : 0);
}
constexpr Side side_of(int bone) { return bone >= kMiddleBones + kSideBones ? Side::Right : Side::Left; }
constexpr Part part_of(int bone) { return static_cast<Part>(bone - (side_of(bone) == Side::Right ? kSideBones : 0)); }

/// As VRM 1.0 spells it.
std::string bone_name(int bone);
/// -1 for the hips.
int parent_bone(int bone);
/// The first is release 0.1's. Figures that were stored with it keep it, and all others get the second.
enum class LimitTable : std::uint8_t { First, Second };
/// On a T-posed figure whose joints rest unrotated.
Limits t_pose_limits(int bone, LimitTable table = LimitTable::Second);
/// The same turn on the other side of the body.
inline Quat on_side(const Quat& left, Side side) {
  return side == Side::Left ? left : Quat(left.w(), left.x(), -left.y(), -left.z());
}

/// Each bone's joint, or -1.
struct BoneMap {
  BoneMap() { joints.fill(-1); }
  /// From the joints' humanoid names.
  BoneMap(const Skeleton& skeleton, JointRange range);

  int& operator()(Part part, Side side = Side::Left) { return joints[bone_of(part, side)]; }
  int operator()(Part part, Side side = Side::Left) const { return joints[bone_of(part, side)]; }

  std::array<int, kHumanoidBones> joints{};
};

}  // namespace limber
