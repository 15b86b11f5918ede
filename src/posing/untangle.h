#pragma once

#include "posing/pose_body.h"

namespace limber {

struct UntangleOptions {
  /// Otherwise an arm may be as deep in the body as it would be if it hung straight down.
  bool frees_hanging_arms = false;
  /// The leg that gives way, where one is in the other.
  Side first_leg = Side::Left;
  /// Otherwise the arms make way for the legs as they are.
  bool moves_legs = true;
};

/// Moves each arm and leg of a humanoid as little as takes it out of the rest of the body, other figures and the floor.
/// The trunk only rises, if it or a leg is in the floor.
/// Returns how far the joint that moved most did, and for what; nothing if none had to.
std::optional<BodyResult> untangle_limbs(const Scene& scene, const RigGuide& guide, int figure, Pose& pose,
                                         const UntangleOptions& options = {});

}  // namespace limber
