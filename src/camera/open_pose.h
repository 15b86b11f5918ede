#pragma once

#include "camera/view.h"
#include "scene/scene.h"

namespace limber {

/// Each point is x and y in pixels, then 1; or all zero where the figure has none, or it cannot be seen.
struct OpenPosePerson {
  /// In COCO's order: nose, neck, right arm, left arm, right leg, left leg, eyes, ears.
  std::array<Vec3, 18> body;
  /// The left, then the right: the wrist, then four for each finger from the thumb.
  std::array<std::array<Vec3, 21>, 2> hands;
};

/// One for each humanoid.
std::vector<OpenPosePerson> open_pose_of(const Scene& scene, const View& view);

}  // namespace limber
