#include "humanoid/bones.h"

#include "base/text.h"

namespace limber {
namespace {

struct BoneKind {
  const char* name;
  Part parent;
  /// The first table of limits: degrees about X, Y and Z, for the left side. Links rely on it, so it is permanent.
  std::array<std::int16_t, 6> ranges;
};

constexpr std::array<BoneKind, 16> kBody = {{
    {"hips", Part::Hips, {}},
    {"spine", Part::Hips, {-25, 45, -20, 20, -20, 20}},
    {"chest", Part::Spine, {-20, 35, -25, 25, -20, 20}},
    {"upperChest", Part::Chest, {-15, 20, -20, 20, -15, 15}},
    {"neck", Part::UpperChest, {-35, 40, -45, 45, -25, 25}},
    {"head", Part::Neck, {-35, 30, -45, 45, -20, 20}},
    {"jaw", Part::Head, {}},
    {"Eye", Part::Head, {}},
    {"Shoulder", Part::UpperChest, {0, 0, -20, 15, -10, 30}},
    {"UpperArm", Part::Shoulder, {0, 0, -130, 110, 0, 0}},
    {"LowerArm", Part::UpperArm, {0, 0, -150, 4, 0, 0}},
    {"Hand", Part::LowerArm, {-110, 110, -30, 35, -80, 80}},
    {"UpperLeg", Part::Hips, {-135, 50, -50, 60, -30, 80}},
    {"LowerLeg", Part::UpperLeg, {-4, 152, 0, 0, 0, 0}},
    {"Foot", Part::LowerLeg, {-50, 65, -30, 30, -35, 35}},
    {"Toes", Part::Foot, {-65, 30, 0, 0, 0, 0}},
}};
constexpr std::array<std::array<std::int16_t, 6>, 6> kFingerRanges = {{
    {-15, 70, -20, 45, -40, 15},
    {0, 0, -15, 60, 0, 0},
    {0, 0, -20, 80, 0, 0},  // the thumb
    {0, 0, -22, 22, -95, 25},
    {0, 0, 0, 0, -110, 2},
    {0, 0, 0, 0, -80, 5},
}};
/// The second table, which real motion was checked against, and is as permanent. A hip's angles are those of flexion,
/// abduction and twist, in that order: with the twist in the middle, no ranges let a figure sit cross-legged.
constexpr std::array<std::array<std::int16_t, 6>, 16> kSecondRanges = {{
    {},
    {-32, 62, -30, 30, -25, 25},
    {-25, 35, -25, 25, -20, 20},
    {-25, 45, -24, 24, -20, 20},
    {-40, 42, -45, 45, -36, 36},
    {-45, 60, -50, 50, -35, 35},
    {},
    {},
    {0, 0, -30, 25, -12, 38},
    {0, 0, -150, 125, 0, 0},
    {0, 0, -158, 4, 0, 0},
    {-130, 130, -45, 35, -80, 85},
    {-145, 55, -35, 80, -85, 60},
    {-4, 160, 0, 0, 0, 0},
    {-60, 88, -50, 50, -40, 40},
    {-70, 45, 0, 0, 0, 0},
}};
constexpr float kArmSwingDegrees = 135;

constexpr float kHalfRoot2 = std::numbers::sqrt2_v<float> / 2;

/// From 0 for the thumb's first bone; negative for the rest of the body.
int finger_bone(int bone) { return static_cast<int>(part_of(bone)) - static_cast<int>(Part::Thumb); }

}  // namespace

std::string bone_name(int bone) {
  constexpr std::array kFingerNames = {"Thumb", "Index", "Middle", "Ring", "Little"};
  constexpr std::array kJointNames = {"Metacarpal", "Proximal", "Distal", "Proximal", "Intermediate", "Distal"};
  if (bone < kMiddleBones) return kBody[bone].name;
  const char* const side = side_of(bone) == Side::Left ? "left" : "right";
  const int finger = finger_bone(bone);
  if (finger < 0) return text({side, kBody[static_cast<int>(part_of(bone))].name});
  return text({side, kFingerNames[finger / 3], kJointNames[finger < 3 ? finger : 3 + (finger % 3)]});
}

int parent_bone(int bone) {
  const int finger = finger_bone(bone);
  if (finger >= 0) return finger % 3 == 0 ? bone_of(Part::Hand, side_of(bone)) : bone - 1;
  return bone == 0 ? -1 : bone_of(kBody[static_cast<int>(part_of(bone))].parent, side_of(bone));
}

Limits t_pose_limits(int bone, LimitTable table) {
  const int finger = finger_bone(bone);
  const auto part = static_cast<int>(part_of(bone));
  const bool is_first = table == LimitTable::First;
  const auto& ranges = finger >= 0 ? kFingerRanges[finger < 3 ? finger : 3 + (finger % 3)]
                                   : (is_first ? kBody[part].ranges : kSecondRanges[part]);
  Limits limits;
  if (!is_first && part_of(bone) == Part::UpperLeg) limits.frame = Quat(kHalfRoot2, kHalfRoot2, 0, 0);
  for (int k = 0; k < 3; ++k) {
    // In a mirror across X, turns about Y and Z run the other way.
    const bool is_reversed = k > 0 && side_of(bone) == Side::Right;
    limits.range_degrees.min[k] = static_cast<float>(is_reversed ? -ranges[(2 * k) + 1] : ranges[2 * k]);
    limits.range_degrees.max[k] = static_cast<float>(is_reversed ? -ranges[2 * k] : ranges[(2 * k) + 1]);
  }
  if (limits.range_degrees != Range3()) limits.kind = LimitKind::Axes;
  if (part_of(bone) != Part::UpperArm) return limits;
  limits.kind = LimitKind::Cone;
  limits.swing_degrees = kArmSwingDegrees;
  return limits;
}

BoneMap::BoneMap(const Skeleton& skeleton, JointRange range) : BoneMap() {
  const auto find = [&](const std::string& name) {
    for (int j = range.first; j < range.end; ++j) {
      if (skeleton[j].humanoid == name) return j;
    }
    return -1;
  };
  if (find("hips") < 0) return;
  for (int bone = 0; bone < kHumanoidBones; ++bone) joints[bone] = find(bone_name(bone));
  for (const Side side : kBothSides) {  // VRM 0.x names a thumb's bones as it does a finger's
    const int middle = find(side == Side::Left ? "leftThumbIntermediate" : "rightThumbIntermediate");
    const int thumb = bone_of(Part::Thumb, side);
    if (middle >= 0) joints[thumb] = std::exchange(joints[thumb + 1], middle);
  }
}

}  // namespace limber
