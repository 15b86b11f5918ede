#pragma once

#include <cstdint>
#include <string_view>

// What a joint's name says about its place in a body, in English or in MMD's Japanese.
namespace limber {

/// Where a name has words of several roles, the latest here counts: "LeftHandThumb" is a finger, and "HeadHair" hair.
enum class BoneRole : std::uint8_t {
  Unknown,
  /// Any of the limb's bones, as are "arm2" and Mixamo's "LeftLeg".
  Arm,
  Leg,
  Spine,
  Hips,
  Neck,
  Head,
  /// The collar bone in some rigs, and the upper arm in others.
  Shoulder,
  Collar,
  UpperArm,
  LowerArm,
  Wrist,
  Hand,
  Palm,
  Finger,
  UpperLeg,
  LowerLeg,
  Foot,
  Toes,
  Jaw,
  Eye,
  Tail,
  /// Hair, ears, wings, clothes, the face, and things that are held.
  Appendage,
};

struct NameClue {
  /// The same for two names that differ only in their side and their numbers.
  std::uint32_t stem = 0;
  BoneRole role = BoneRole::Unknown;
  /// 1 for the left, -1 for the right, otherwise 0.
  int side = 0;
  /// From 0 for the thumb, or -1.
  int finger = -1;
  /// A twist bone, or another that only shapes the skin.
  bool is_helper = false;
  /// It drives the rig in its authoring tool.
  bool is_control = false;
  /// It only shows where its parent's bone ends.
  bool is_marker = false;
  /// Rigify's mark for the bones that move the mesh.
  bool is_deforming = false;
};

NameClue clue_in(std::string_view name);

}  // namespace limber
