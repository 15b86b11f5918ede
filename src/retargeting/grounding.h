#pragma once

#include "retargeting/footsteps.h"
#include "retargeting/target.h"

namespace limber::retargeting {

/// Places a pose whose turns follow the source, with each sole as high above the floor as the source's is above its
/// `ground`, and nothing under the floor. Unless it `locks_feet`, the legs keep their turns and only the hips move.
void ground_pose(const Target& target, const Vec3& crotch, const std::array<const FootFrame*, 2>& feet, float ground,
                 bool locks_feet, BonePose& pose);

}  // namespace limber::retargeting
