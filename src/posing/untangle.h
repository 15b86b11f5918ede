#pragma once

#include "posing/pose_body.h"

namespace limber {

/// Moves each arm and leg of a humanoid as little as takes it out of the rest of the body, other figures and the floor.
/// The trunk only rises, if it or a leg is in the floor.
/// Returns how far the joint that moved most did, and for what; nothing if none had to.
std::optional<BodyResult> untangle_limbs(const Scene& scene, const RigGuide& guide, int figure, Pose& pose);

}  // namespace limber
