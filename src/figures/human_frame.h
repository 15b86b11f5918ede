#pragma once

#include "figures/human.h"

namespace limber {

/// 0 at `from`, 1 at `to`, and level beyond them.
float ramp(float value, float from, float to);

/// The proportions that a shape gives to the left half of the human figure. Lengths are in millimetres, before the
/// figure is scaled from kHeight to its own height.
struct HumanFrame {
  explicit HumanFrame(const BodyShape& shape);

  static constexpr float kHeight = 1750;

  /// Where a bone starts on the adult man that the forms are drawn on.
  static Vec3 drawn_joint(int bone);
  /// From that man's lengths along each axis to this figure's, for what lies on a bone.
  Vec3 scale_of(int bone) const;
  /// From a finger's bone, or the head's, to its end.
  Vec3 span_of(int bone) const;

  /// From 0 to 1. Infancy fades out by the age of 10, maturity comes between 10 and 19, and old age after 45.
  float infancy;
  float maturity;
  float old_age;
  /// As the body shows it, which a child's does not.
  float femininity;
  /// Zero at a middling weight, 1 at the greatest, and a little under zero at the least.
  float fat;
  std::array<Vec3, kMiddleBones + kSideBones> joints;

 private:
  float girth_;
  float head_;
  float trunk_;
  float shoulders_;
  float arm_;
  float hand_;
  float leg_;
  float foot_;
};

}  // namespace limber
