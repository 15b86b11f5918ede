#pragma once

#include "posing/landmarks.h"

namespace limber {

/// The posture in which a figure of these proportions lies as the person does. The model of posture supplies what the
/// landmarks do not show. It heeds no limits. `turns[0]` is the hips' bearing in the camera's axes, and `up` is in
/// them too. Segments have their depth, even where the landmarks do not.
HumanoidPose posture_of(const PoseLandmarks& landmarks, const Segments& segments, const Proportions& proportions,
                        const Vec3& up, bool flattens_feet);

}  // namespace limber
