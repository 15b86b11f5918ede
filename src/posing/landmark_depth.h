#pragma once

#include "posing/landmarks.h"

namespace limber {

/// The likeliest stick figure that a flat picture shows. Foreshortening tells how far each segment leans out of the
/// picture (Taylor, "Reconstruction of articulated objects from point correspondences in a single uncalibrated image",
/// 2000); the joints' limits and the model of posture tell which way. The person has either a usual build or `own`, the
/// figure's. It stays near `expected`, if that is given.
Segments with_depth(const PoseLandmarks& landmarks, const Segments& own, const Segments* expected);

}  // namespace limber
