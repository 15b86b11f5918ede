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

/// Of a finger's three bones in a fist, in degrees about Z; of the thumb's last two, about Y.
constexpr std::array kFistDegrees = {-86.0F, -102.0F, -62.0F};
constexpr std::array kThumbDegrees = {44.0F, 52.0F};

Quat turned(float x, float y, float z) { return from_euler(Vec3(x, y, z) * radians(1)); }

/// An error lists no more names than this.
constexpr int kMostNamesListed = 15;

template <class Named>
const Named& find_named(std::span<const Named> all, std::string_view name, const char* what) {
  std::string names;
  for (int i = 0; i < count(all); ++i) {
    if (name == all[i].name) return all[i];
    if (i < kMostNamesListed) names += text({i == 0 ? "" : ", ", all[i].name});
  }
  if (count(all) > kMostNamesListed) names += text({" or ", count(all) - kMostNamesListed, " more"});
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
    const Quat collar =
        turned(0, arm.collar_back, std::max(0.22F * (std::max(arm.outward, arm.forward) - 70), -6.0F) + arm.collar_up);
    set(Part::Shoulder, collar);
    set(Part::UpperArm,
        collar.conjugate() * turned(-arm.forward, 0, arm.outward - 90) * turned(arm.inward_twist, 0, 0));
    set(Part::LowerArm, turned(0, -arm.elbow, 0));
    set(Part::Hand, turned(arm.wrist_roll, arm.wrist_side, -arm.wrist_bend));
    shape_hand(pose, side, find_hand_shape(arm.hand));
    const BodyPreset::Leg& leg = preset.legs[static_cast<int>(side)];
    set(Part::UpperLeg, turned(-leg.forward, 0, leg.outward) * turned(0, leg.outward_twist, 0));
    set(Part::LowerLeg, turned(leg.knee, 0, 0));
    set(Part::Foot, turned(leg.toes_down, leg.toes_out, leg.sole_roll - (0.7F * leg.outward)));
    set(Part::Toes, turned(-leg.toes_bent, 0, 0));
  }
  return pose;
}

}  // namespace limber
