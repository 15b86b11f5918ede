#pragma once

#include "humanoid/humanoid.h"

// Ready-made poses, for any humanoid.
namespace limber {

struct HandShape {
  const char* name;
  /// Thumb first. 0 is straight, and 1 is in a fist.
  std::array<float, 5> curls;
  /// 0 is together, and 1 is wide apart.
  float spread;
};

std::span<const HandShape> hand_shapes();
/// Throws, listing the names, if there is no such shape.
const HandShape& find_hand_shape(std::string_view name);
void shape_hand(HumanoidPose& pose, Side side, const HandShape& shape);
/// `finger` is from 0 for the thumb.
void curl_finger(HumanoidPose& pose, Side side, int finger, float curl);
float curl_of(const HumanoidPose& pose, Side side, int finger);

struct BodyPreset {
  /// All in degrees, and as for the left side.
  struct Arm {
    float forward, outward, inward_twist, elbow, wrist_roll, wrist_bend;
    const char* hand;
  };
  struct Leg {
    float forward, outward, outward_twist, knee, toes_down, toes_bent;
  };
  /// Nodding forward, turning left, and tilting right.
  using Bend = std::array<float, 3>;

  const char* name;
  Bend hips, spine, head;
  std::array<Arm, 2> arms;
  std::array<Leg, 2> legs;
  /// Off the ground, in lengths of a leg.
  float lift = 0;
  /// It rests on its right knee and its left foot.
  bool kneels = false;
};

std::span<const BodyPreset> body_presets();
/// Throws, listing the names, if there is no such preset.
const BodyPreset& find_body_preset(std::string_view name);
HumanoidPose pose_of(const BodyPreset& preset);

}  // namespace limber
