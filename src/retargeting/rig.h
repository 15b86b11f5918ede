#pragma once

#include "humanoid/humanoid.h"
#include "scene/document.h"

// Retargeting works on a stage: the world, turned so that a figure stands on Y and faces +Z, with its left on +X.
namespace limber::retargeting {

/// A humanoid's bones on its stage.
struct BonePose {
  /// Of each bone as a whole, from how it lies when the figure stands. They do not add up from parent to child.
  std::array<Quat, kHumanoidBones> turns;
  std::array<Vec3, kHumanoidBones> positions;
};

/// The three bones in a row of an arm or a leg.
struct Limb {
  constexpr Limb(Part top, Side side) : upper(bone_of(top, side)), lower(upper + 1), end(upper + 2) {}

  int upper;
  int lower;
  int end;
};

inline constexpr std::array<Limb, 2> kLegs = {{{Part::UpperLeg, Side::Left}, {Part::UpperLeg, Side::Right}}};
inline constexpr std::array<Limb, 2> kArms = {{{Part::UpperArm, Side::Left}, {Part::UpperArm, Side::Right}}};
inline constexpr std::array<Limb, 4> kLimbs = {kLegs[0], kLegs[1], kArms[0], kArms[1]};

/// A quicker slerp(), whose pace is uneven.
inline Quat nlerp(const Quat& from, const Quat& to, float share) {
  const float signed_share = from.dot(to) < 0 ? -share : share;
  return Quat(Vec4((from.coeffs() * (1 - share) + to.coeffs() * signed_share).normalized()));
}

/// 0 at `from` and 1 at `to`, and no further.
inline float ramp(float value, float from, float to) { return std::clamp((value - from) / (to - from), 0.0F, 1.0F); }

inline bool has_mesh(const Figure& figure) { return figure.model && !figure.model->meshes.empty(); }

/// A humanoid figure as it stands. Its places and turns are on its stage.
struct Rig {
  /// Nothing unless the figure is a humanoid whose legs hang from its hips.
  static std::optional<Rig> of(const Document& document, const Figure& figure);

  /// The bone's joint, or -1.
  int joint(int bone) const { return body.map.joints[bone]; }
  bool has(int bone) const { return joint(bone) >= 0; }
  /// The nearest bone above that it has.
  int bone_above(int bone) const;
  /// Midway between the hip joints. Rigs agree on this point, as they do not on where the hips' own joint is.
  Vec3 crotch() const { return (positions[kLegs[0].upper] + positions[kLegs[1].upper]) / 2; }
  /// From the space of the joint's parent, which for a root is the world.
  Mat4 parent_matrix(int joint) const;
  /// The axes that the joint's local rotation is about, as a rotation even where its parent is mirrored.
  Quat parent_axes(int joint) const;

  /// The scene's, with even scales above the hips, as under uneven ones no bone moves as a rigid part; and with its
  /// sides named as they are seen.
  Skeleton skeleton;
  Humanoid body;
  Figure figure;
  Quat stage_from_world;
  /// For every joint of the skeleton.
  std::vector<Mat4> matrices;
  /// Of each bone. A limb that lacks its second or third bone has a place for it all the same.
  std::array<Vec3, kHumanoidBones> positions;
  /// For each bone, the turn that takes it from the T-pose to how it lies.
  std::array<Quat, kHumanoidBones> from_t_pose;
  /// From each ankle to the ball of its foot.
  std::array<Vec3, 2> balls;
  /// From the hip joint to the ankle, with the knee straight.
  float leg_length = 0;
};

}  // namespace limber::retargeting
