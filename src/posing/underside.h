#pragma once

#include "humanoid/bones.h"
#include "scene/document.h"

namespace limber {

/// For each of the figure's joints, the bone whose flesh it moves, or -1 if it is no part of the body.
std::vector<int> bones_of_joints(const Skeleton& skeleton, JointRange range, const BoneMap& map);

/// A rigid mesh on a bone that has skin is held or hung there, but a helmet or a boot is as firm as what is in it.
inline bool is_firm(Part part) { return part == Part::Head || (part >= Part::UpperLeg && part <= Part::Toes); }

/// How low each part of a posed figure comes, along the upright Y. What a humanoid holds or trails, such as a shield,
/// a cape or long hair, bears no weight and does not count.
class Underside {
 public:
  Underside(const Document& document, int figure, const Pose& pose);

  float lowest() const;
  /// Of the parts from `first` to `last`, on one side. Infinite if the figure has none of them.
  float lowest_of(Part first, Part last, Side side) const;

 private:
  /// By bone. All of a figure that is no humanoid counts as its hips.
  std::array<float, kHumanoidBones> heights_{};
};

}  // namespace limber
