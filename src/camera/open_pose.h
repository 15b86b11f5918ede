#pragma once

#include "camera/view.h"
#include "posing/rig_guide.h"

namespace limber {

/// Each point is x and y in pixels, then 1; or all zero where the figure has none, or it is turned away or off the
/// picture.
struct OpenPosePerson {
  /// In COCO's order: nose, neck, right arm, left arm, right leg, left leg, eyes, ears.
  std::array<Vec3, 18> body;
  /// The left, then the right: the wrist, then four for each finger from the thumb.
  std::array<std::array<Vec3, 21>, 2> hands;
  /// The jaw, the brows, the nose, the eyes, the lips and the pupils, each from the figure's right.
  std::array<Vec3, 70> face;
};

/// One for each humanoid.
std::vector<OpenPosePerson> open_pose_of(const Scene& scene, const RigGuide& guide, const View& view);

}  // namespace limber
