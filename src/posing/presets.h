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

inline constexpr std::array kPresetGroups = {"standing", "sitting",  "floor", "walking",
                                             "sport",    "fighting", "dance", "gesture"};

struct BodyPreset {
  /// All in degrees, and as for the left side.
  struct Arm {
    float forward, outward, inward_twist, elbow, wrist_roll, wrist_bend;
    const char* hand;
    /// Towards the little finger.
    float wrist_side = 0;
    /// On top of what the arm's own angles give the collar bone.
    float collar_up = 0, collar_back = 0;
    /// The bone that the hand rests on, or -1.
    int touched_bone = -1;
    /// Where the middle of the palm then is, in the box around that bone's flesh, which runs from -1 to 1.
    std::array<float, 3> touch_in_box{};
  };
  struct Leg {
    float forward, outward, outward_twist, knee, toes_down, toes_bent;
    float toes_out = 0, sole_roll = 0;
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
  /// It was in release 0.1, and gives what it did then on the figures of that time.
  bool is_original = false;
  /// An index into kPresetGroups.
  int group = 0;
  /// What it rests on the floor with. From the lowest bit: the seat, the trunk and the head; then for the left and for
  /// the right, the arm, the hand, the leg and the foot.
  unsigned supports = 0;
};

std::span<const BodyPreset> body_presets();
/// Throws, listing some of the names, if there is no such preset.
const BodyPreset& find_body_preset(std::string_view name);
HumanoidPose pose_of(const BodyPreset& preset);

}  // namespace limber
