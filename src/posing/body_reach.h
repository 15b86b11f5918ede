#pragma once

#include "posing/pose_body.h"
#include "scene/reach.h"

namespace limber {

struct BodySwitches {
  bool is_solid = false;
  bool keeps_balance = false;
};

/// One Reach, after which a humanoid's elbow or knee is where a person's would be. With a switch on, it is a drag
/// straight to the target instead. See rounding_remainder() for `remainder`.
BodyResult reach_as_body(Scene& scene, int joint, const Vec3& target_world, const Vec3& remainder,
                         const ReachOptions& options, const BodySwitches& switches);

}  // namespace limber
