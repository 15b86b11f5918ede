#pragma once

#include "posing/landmarks.h"
#include "posing/pose_body.h"

// A pose from the points that a detector finds in a picture.
namespace limber {

struct LandmarkOptions {
  /// From the camera's axes to the world's. Default: it looks along -Z, or if the scene's up is not Y, as near as can
  /// be.
  std::optional<Quat> camera_world;
  int figure = 0;
  /// The figure's pose is that of the last call. Small changes are damped, and depth is guessed near to what it was.
  bool is_continuous = false;
  /// A foot on the floor that is seen nearly flat is made flat. Detectors tip such a foot by some 20°.
  bool flattens_feet = false;
};

/// Points the figure's bones as the person's point, within its limits, and stands it on the floor where it is. Its
/// fingers stay. The result is that of the joint that is farthest from where those directions would put it.
/// Throws if the figure is no humanoid, the scene is 2D, or too few landmarks are seen.
BodyResult fit_landmarks(Scene& scene, const RigGuide& guide, const PoseLandmarks& landmarks,
                         const LandmarkOptions& options);

}  // namespace limber
