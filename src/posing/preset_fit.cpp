#include "posing/preset_fit.h"

#include "posing/underside.h"

namespace limber {
namespace {

/// A part that is within this share of a leg's length of the floor touches it.
constexpr float kContactGap = 0.03F;
constexpr float kLegStepDegrees = 3;
constexpr float kElbowStepDegrees = 8;
constexpr float kPitchStepDegrees = 1.5F;
/// A figure whose hips are pitched further than this is on its back.
constexpr float kLyingPitchDegrees = -60;
constexpr float kMostBendDegrees = 140;
constexpr int kMostFittingSteps = 30;

/// Takes a step towards having the right knee and the left foot level, and the right foot no lower.
bool step_towards_kneeling(const Underside& underside, float gap, BodyPreset& preset) {
  const float knee = underside.lowest_of(Part::UpperLeg, Part::LowerLeg, Side::Right);
  const float back_foot = underside.lowest_of(Part::Foot, Part::Toes, Side::Right);
  const float front_foot = underside.lowest_of(Part::Foot, Part::Toes, Side::Left);
  if (std::max(knee, front_foot) == kInfinity) return false;
  auto& [front, back] = preset.legs;
  if (back_foot < knee - gap && back.knee < kMostBendDegrees) {
    back.knee += kLegStepDegrees;
    return true;
  }
  const float above_knee = front_foot - std::min(knee, back_foot);
  if (std::abs(above_knee) < gap) return false;
  // The thigh and the knee turn together, so that the shin stays upright and the foot flat.
  for (float* angle : {&front.forward, &front.knee}) *angle -= std::copysign(kLegStepDegrees, above_knee);
  return true;
}

/// Takes a step towards having the legs of a figure on its back as low as its trunk, which a big head props up.
bool step_towards_lying(const Underside& underside, float gap, BodyPreset& preset) {
  const float legs = std::min(underside.lowest_of(Part::UpperLeg, Part::Toes, Side::Left),
                              underside.lowest_of(Part::UpperLeg, Part::Toes, Side::Right));
  if (legs < underside.lowest_of(Part::Hips, Part::Head, Side::Left) + gap || legs == kInfinity) return false;
  preset.hips[0] += kPitchStepDegrees;
  return true;
}

/// Takes a step towards having no hand below the trunk and the legs.
bool step_towards_clear_hands(const Underside& underside, float gap, BodyPreset& preset) {
  float support = underside.lowest_of(Part::Hips, Part::Head, Side::Left);
  for (const Side side : kBothSides) support = std::min(support, underside.lowest_of(Part::UpperLeg, Part::Toes, side));
  bool has_stepped = false;
  for (const Side side : kBothSides) {
    constexpr auto kLastFingerBone = static_cast<Part>(static_cast<int>(Part::Little) + 2);
    const float hand = std::min(underside.lowest_of(Part::LowerArm, Part::Hand, side),
                                underside.lowest_of(Part::Thumb, kLastFingerBone, side));
    // Bending lifts no elbow.
    const float elbow = underside.lowest_of(Part::UpperArm, Part::UpperArm, side);
    float& bend = preset.arms[static_cast<int>(side)].elbow;
    if (hand > std::min(support, elbow) - gap || bend >= kMostBendDegrees) continue;
    bend += kElbowStepDegrees;
    has_stepped = true;
  }
  return has_stepped;
}

}  // namespace

BodyPreset fitted_to_floor(const Document& document, int figure, const Humanoid& body, BodyPreset preset) {
  const float gap = kContactGap * body.leg_length;
  for (int step = 0; step < kMostFittingSteps; ++step) {
    Pose pose = document.shown_pose;
    body.write(*document.skeleton, pose_of(preset), Dimensions::Three, pose);
    const Underside underside(document, figure, pose);
    const bool has_moved_legs = (preset.kneels && step_towards_kneeling(underside, gap, preset)) ||
                                (preset.hips[0] < kLyingPitchDegrees && step_towards_lying(underside, gap, preset));
    if (!step_towards_clear_hands(underside, gap, preset) && !has_moved_legs) break;
  }
  return preset;
}

}  // namespace limber
