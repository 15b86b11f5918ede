#pragma once

#include "retargeting/source.h"

// When a source's feet are planted, and where that puts a target's. After Kovar, Schreiner and Gleicher, "Footskate
// cleanup for motion capture editing" (2002): each plant gets one place, and the change fades away on either side.
namespace limber::retargeting {

/// One foot in one frame. The source's lengths have been scaled to the target's.
struct FootFrame {
  /// Of the target, as it follows the source's bones. plant_foot() may lessen its tilt.
  Quat turn;
  Vec3 ankle;
  Vec3 source_ankle;
  Vec3 source_ball;
  /// See SourceFrame::foot_levels.
  float source_level;
  bool is_sole_down;

  /// These are found by find_stillness().
  bool is_ankle_still = false;
  bool is_ball_still = false;
  /// Even the slowest of motions would not pass for this.
  bool is_at_rest = false;

  /// These are found by plant_foot(). The first turns the foot further, as a rotation vector; its w is not used. The
  /// second moves it, and its w says how firmly it is planted, from 0 to 1.
  Vec4 extra_turn = Vec4::Zero();
  Vec4 extra_shift = Vec4::Zero();
};

/// From 0 for a foot that is high enough to go where its leg takes it, to 1 for one that the floor leads.
inline float nearness_to_floor(float height, float leg_length) { return ramp(height / leg_length, 0.2F, 0.03F); }

void find_stillness(std::span<const double> seconds, float leg_length, std::span<FootFrame> foot);

/// The level of the source's feet when they stand on its floor. `standing_level` is the source's own, scaled.
float ground_level(const std::array<std::vector<FootFrame>, 2>& feet, float leg_length,
                   std::optional<float> standing_level, bool is_capture);

/// `ball` leads from the target's ankle to the ball of its foot, as it stands.
void plant_foot(std::span<const double> seconds, float leg_length, float ground, const Vec3& ball,
                std::span<FootFrame> foot);

}  // namespace limber::retargeting
