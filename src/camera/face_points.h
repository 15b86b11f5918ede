#pragma once

#include "posing/rig_guide.h"

namespace limber {

struct FacePoint {
  Vec3 position_world;
  /// A unit vector out of the head.
  Vec3 normal_world;
};

/// OpenPose's 70 points of a face, and then the right ear and the left.
using FacePoints = std::array<FacePoint, 72>;
inline constexpr int kNoseTip = 30;
inline constexpr int kRightPupil = 68;
inline constexpr int kRightEar = 70;

/// Rigs do not mark a face, so a person's is stretched to fit the head's mesh and the eye bones, where there are any.
/// The figure must be a humanoid with a head.
FacePoints face_points(const Scene& scene, const RigGuide& guide, int figure);

}  // namespace limber
