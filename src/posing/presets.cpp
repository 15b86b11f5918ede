#include "posing/presets.h"

#include "base/error.h"
#include "math/rotation.h"

namespace limber {
namespace {

constexpr std::array<HandShape, 10> kHandShapes = {{
    {"Relaxed", {0.25F, 0.2F, 0.28F, 0.34F, 0.4F}, 0.25F},
    {"Open", {-0.2F, 0, 0, 0, 0}, 1},
    {"Flat", {0.3F, 0, 0, 0, 0}, 0},
    {"Fist", {1, 1, 1, 1, 1}, 0},
    {"Point", {0.95F, 0, 1, 1, 1}, 0.1F},
    {"Peace", {1, 0, 0, 1, 1}, 1},
    {"Thumb up", {-0.3F, 1, 1, 1, 1}, 0},
    {"Pinch", {0.62F, 0.56F, 0.14F, 0.08F, 0.02F}, 0.6F},
    {"Grip", {0.6F, 0.58F, 0.6F, 0.62F, 0.62F}, 0.1F},
    {"Horns", {1, 0, 1, 1, 0}, 0.6F},
}};

// clang-format off
constexpr std::array<BodyPreset, 15> kBodyPresets = {{
    {"Stand", {0, 0, 0}, {0, 0, 0}, {2, 0, 0},
     {{{-3, 10, 12, 14, 10, 4, "Relaxed"}, {-3, 10, 12, 14, 10, 4, "Relaxed"}}},
     {{{0, 3, 7, 2, -2, 0}, {0, 3, 7, 2, -2, 0}}}},
    {"Akimbo", {0, -6, -6}, {-4, 10, 12}, {-3, 8, -7},
     {{{-24, 42, 72, 92, 0, -30, "Relaxed"}, {-24, 38, 72, 92, 0, -30, "Relaxed"}}},
     {{{10, 16, 18, 16, -5, 0}, {0, -5, 10, 1, 0, 0}}}},
    {"Walk", {2, -7, 0}, {2, 14, 0}, {-3, -7, 0},
     {{{-22, 8, 5, 14, 0, 0, "Relaxed"}, {20, 13, 2, 26, 0, 0, "Relaxed"}}},
     {{{24, 0, 10, 5, 4, 0}, {-15, 0, 0, 20, -2, 30}}}},
    {"Run", {14, -8, 0}, {8, 22, 0}, {-18, -14, 0},
     {{{-56, 14, 4, 78, 0, 0, "Fist"}, {48, 18, 2, 96, 0, 0, "Fist"}}},
     {{{78, 2, 8, 84, 8, 0}, {-16, 1, -4, 38, 38, 10}}}, 0.06F},
    {"Jump", {0, 0, 0}, {-14, 0, 0}, {-14, 0, 0},
     {{{10, 142, -70, 20, 0, -12, "Open"}, {10, 142, -70, 20, 0, -12, "Open"}}},
     {{{42, 16, 10, 104, 42, 0}, {4, 14, 10, 84, 48, 0}}}, 0.3F},
    {"Sit", {-6, 0, 0}, {14, 0, 0}, {-5, 0, 0},
     {{{18, 10, 20, 52, 70, -14, "Relaxed"}, {18, 10, 20, 52, 70, -14, "Relaxed"}}},
     {{{80, 7, 0, 88, -2, 0}, {80, 7, 0, 88, -2, 0}}}},
    {"Crouch", {28, 0, 0}, {24, 0, 0}, {-40, 0, 0},
     {{{66, 14, 32, 50, 40, 14, "Relaxed"}, {66, 14, 32, 50, 40, 14, "Relaxed"}}},
     {{{122, 16, 6, 134, -40, 0}, {122, 16, 6, 134, -40, 0}}}},
    {"Kneel", {4, 0, 0}, {12, 0, 0}, {-4, 0, 0},
     {{{26, 10, 32, 58, 60, 10, "Relaxed"}, {6, 10, 10, 16, 0, 0, "Relaxed"}}},
     {{{92, 6, 0, 92, -4, 0}, {-4, 3, 0, 96, -12, 62}}}, 0, true},
    {"Wave", {0, 0, 3}, {0, 0, -7}, {0, -6, 7},
     {{{-3, 14, 12, 14, 10, 4, "Relaxed"}, {12, 88, -84, 78, 0, -8, "Open"}}},
     {{{0, -1, 7, 1, 0, 0}, {4, 10, 12, 8, -4, 0}}}},
    {"Point", {0, 14, 0}, {-2, 14, 0}, {0, -36, 0},
     {{{-10, 12, 12, 22, 10, 4, "Relaxed"}, {94, 38, 0, 6, 50, 0, "Point"}}},
     {{{-8, 5, 16, 4, -10, 0}, {12, 8, 14, 8, 4, 0}}}},
    {"Think", {0, 0, 3}, {8, 0, -5}, {12, 10, 8},
     {{{20, 4, 76, 92, 0, 0, "Relaxed"}, {34, 2, 26, 142, -20, 24, "Grip"}}},
     {{{0, -1, 7, 1, 0, 0}, {8, 6, 16, 14, -6, 0}}}},
    {"Guard", {6, -34, 0}, {12, 8, 0}, {-6, 24, 0},
     {{{58, 14, 10, 100, 0, 0, "Fist"}, {36, 6, 16, 134, 0, 0, "Fist"}}},
     {{{36, 16, 18, 36, -6, 0}, {4, 16, 10, 34, -30, 6}}}},
    {"Kick", {-14, 14, 0}, {8, -26, 0}, {8, 12, 0},
     {{{48, 18, 20, 110, 0, 0, "Fist"}, {-34, 36, 10, 48, 0, 0, "Fist"}}},
     {{{-4, 2, 16, 16, -6, 0}, {94, 12, 0, 8, 36, 0}}}},
    {"Dance", {44, 0, 0}, {-42, 8, 0}, {-12, -8, 0},
     {{{0, 88, -10, 12, 0, 16, "Relaxed"}, {40, 138, -70, 24, 40, 14, "Relaxed"}}},
     {{{44, 0, 14, 2, 50, 50}, {-44, 4, 16, 14, 58, 0}}}},
    {"Lie", {-90, 0, 0}, {4, 0, 0}, {4, 24, 0},
     {{{-4, 22, 20, 12, 0, 0, "Relaxed"}, {6, 14, 72, 88, 0, 0, "Relaxed"}}},
     {{{-4, 6, 20, 3, 26, 0}, {48, 5, 0, 98, 40, 0}}}},
}};
// clang-format on

/// Of a finger's three bones in a fist, in degrees about Z; of the thumb's last two, about Y.
constexpr std::array kFistDegrees = {-86.0F, -102.0F, -62.0F};
constexpr std::array kThumbDegrees = {44.0F, 52.0F};

Quat turned(float x, float y, float z) { return from_euler(Vec3(x, y, z) * radians(1)); }

template <class Named>
const Named& find_named(std::span<const Named> all, std::string_view name, const char* what) {
  std::string names;
  for (const Named& one : all) {
    if (name == one.name) return one;
    names += text({names.empty() ? "" : ", ", one.name});
  }
  refuse({what, " must be one of ", names, ", but is ", in_quotes(name)});
}

void set_finger(HumanoidPose& pose, Side side, int finger, float curl, float spread_degrees) {
  const int first = bone_of(kFingers[finger], side);
  for (int i = 0; i < 3; ++i) {
    Quat turn = turned(0, i == 0 ? spread_degrees : 0, kFistDegrees[i] * curl);
    if (finger == 0)
      turn = i == 0 ? turned(52 * curl, 14 * curl, -22 * curl) : turned(0, kThumbDegrees[i - 1] * curl, 0);
    pose.turns[first + i] = on_side(turn, side);
  }
}

}  // namespace

std::span<const HandShape> hand_shapes() { return kHandShapes; }
const HandShape& find_hand_shape(std::string_view name) { return find_named(hand_shapes(), name, "shape"); }
std::span<const BodyPreset> body_presets() { return kBodyPresets; }
const BodyPreset& find_body_preset(std::string_view name) { return find_named(body_presets(), name, "preset"); }

void shape_hand(HumanoidPose& pose, Side side, const HandShape& shape) {
  constexpr std::array kSpreadDegrees = {0.0F, -14.0F, 3.0F, 9.0F, 20.0F};
  for (int f = 0; f < count(kFingers); ++f)
    set_finger(pose, side, f, shape.curls[f], kSpreadDegrees[f] * shape.spread * (1 - shape.curls[f]));
}

void curl_finger(HumanoidPose& pose, Side side, int finger, float curl) {
  const Vec3 knuckle = to_euler(on_side(pose.turns[bone_of(kFingers[finger], side)], side));
  set_finger(pose, side, finger, curl, degrees(knuckle.y()));
}

float curl_of(const HumanoidPose& pose, Side side, int finger) {
  const Vec3 knuckle = to_euler(on_side(pose.turns[bone_of(kFingers[finger], side)], side)) * degrees(1);
  return std::clamp(finger == 0 ? knuckle.x() / 52 : knuckle.z() / kFistDegrees[0], 0.0F, 1.0F);
}

HumanoidPose pose_of(const BodyPreset& preset) {
  HumanoidPose pose;
  const auto bend = [&](Part part, const BodyPreset::Bend& by, float share) {
    pose.turns[bone_of(part)] = turned(0, by[1] * share, 0) * turned(by[0] * share, 0, by[2] * share);
  };
  bend(Part::Hips, preset.hips, 1);
  bend(Part::Spine, preset.spine, 0.4F);
  bend(Part::Chest, preset.spine, 0.35F);
  bend(Part::UpperChest, preset.spine, 0.25F);
  bend(Part::Neck, preset.head, 0.5F);
  bend(Part::Head, preset.head, 0.5F);
  for (const Side side : kBothSides) {
    const auto set = [&](Part part, const Quat& turn) { pose.turns[bone_of(part, side)] = on_side(turn, side); };
    const BodyPreset::Arm& arm = preset.arms[static_cast<int>(side)];
    // The collar bone drops with a hanging arm, and rises with a raised one.
    const Quat collar = turned(0, 0, std::max(0.22F * (std::max(arm.outward, arm.forward) - 70), -6.0F));
    set(Part::Shoulder, collar);
    set(Part::UpperArm,
        collar.conjugate() * turned(-arm.forward, 0, arm.outward - 90) * turned(arm.inward_twist, 0, 0));
    set(Part::LowerArm, turned(0, -arm.elbow, 0));
    set(Part::Hand, turned(arm.wrist_roll, 0, -arm.wrist_bend));
    shape_hand(pose, side, find_hand_shape(arm.hand));
    const BodyPreset::Leg& leg = preset.legs[static_cast<int>(side)];
    set(Part::UpperLeg, turned(-leg.forward, 0, leg.outward) * turned(0, leg.outward_twist, 0));
    set(Part::LowerLeg, turned(leg.knee, 0, 0));
    set(Part::Foot, turned(leg.toes_down, 0, -0.7F * leg.outward));
    set(Part::Toes, turned(-leg.toes_bent, 0, 0));
  }
  return pose;
}

}  // namespace limber
