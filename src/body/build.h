#pragma once

#include "body/volumes.h"

namespace limber {

/// All that is worked out once about a humanoid's body.
struct BodyBuild {
  BodyBuild(const Skeleton& skeleton, JointRange range, const Humanoid& humanoid, const Model* model)
      : body(humanoid), proportions(skeleton, body), volumes(skeleton, range, body, proportions, model) {
    for (int bone = 0; bone < kHumanoidBones; ++bone) {
      if (std::ranges::count(main_bones(), bone) == 0) body.map.joints[bone] = -1;
    }
  }

  /// Its map has only the main bones.
  Humanoid body;
  Proportions proportions;
  Volumes volumes;
};

}  // namespace limber
