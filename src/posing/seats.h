#pragma once

#include "body/build.h"
#include "body/scenery.h"
#include "scene/scene.h"

// Sitting on props.
namespace limber {

/// Whether a prop bears the figure's seat or a thigh.
bool sits_on_prop(const Scene& scene, const BodyBuild& build, const Scenery& scenery);

/// How far the pelvis must rise to be on top of a prop that it is sunk in; or zero.
float depth_in_seat(const Skeleton& skeleton, const Pose& pose, const BodyBuild& build, const Scenery& scenery);

/// From a point to the nearest prop that is below it. One that is beside it counts as farther than it is.
float distance_to_seat(const Scenery& scenery, const Vec3& point_world);

/// Seen from the front, hips that are dragged down would squat before a chair. This leads them back onto it, along
/// the line of sight, so that they stay under the pointer.
class SeatBehind {
 public:
  /// Nothing unless a prop of a seat's height is just behind the figure, and the view is from its front or back.
  static std::optional<SeatBehind> find(const Scene& scene, const BodyBuild& build, const Scenery& scenery,
                                        const Vec3& forward_world, const Vec3& to_viewer_world);

  Vec3d guided(const Vec3d& point_world) const;

 private:
  /// Where the hips start, and where they are when seated.
  Vec3d start_world_;
  Vec3d seated_world_;
  Vec3d up_world_;
  Vec3d forward_world_;
  Vec3d to_viewer_world_;
  double leg_length_ = 1;
};

}  // namespace limber
