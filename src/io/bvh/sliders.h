#pragma once

#include "io/bvh/motion.h"

// Readers disagree on a joint that has both an OFFSET and position channels. So a joint that slides is written as two:
// a slider, which has the channels and no OFFSET, and below it the joint, which has its real OFFSET and only turns.
namespace limber {

/// A slider's name is its joint's and then this.
inline constexpr const char* kSliderEnding = "_slide";

/// Makes one joint again of each slider and its child, once the tracks have their keys. Returns whether there was any.
bool fold_sliders(std::vector<Joint>& joints, std::vector<MotionTrack>& tracks);

}  // namespace limber
