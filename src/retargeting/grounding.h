#pragma once

#include "retargeting/footsteps.h"
#include "retargeting/target.h"

namespace limber::retargeting {

/// Stands a target on its floor, frame after frame.
class Grounding {
 public:
  /// `ground` is the level of the source's feet on its own floor. Unless it `locks_feet`, only the hips move.
  explicit Grounding(float ground = 0, bool locks_feet = true) : ground_(ground), locks_feet_(locks_feet) {}

  /// Places a pose whose turns follow the source, with each sole as high above the floor as the source's is, and
  /// nothing under the floor. Times must not go back.
  void place(const Target& target, double seconds, const Vec3& crotch, const std::array<const FootFrame*, 2>& feet,
             BonePose& pose);

 private:
  float ground_;
  bool locks_feet_;
  /// Of the hips, from where the source's would put them.
  Vec3 last_shift_ = kZeroVector;
  double last_seconds_ = -std::numeric_limits<double>::infinity();
};

}  // namespace limber::retargeting
