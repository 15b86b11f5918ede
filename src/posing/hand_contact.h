#pragma once

#include "posing/solidity.h"

namespace limber {

/// How a dragged hand meets what is solid: it goes round to the viewer's side, and its palm turns to lie on it.
class HandContact {
 public:
  /// `root` is the top of the arm's chain. With no direction to the viewer, the hand goes round the figure's front or
  /// back, whichever is nearer. Adds the palm's task to the problem.
  HandContact(const Scene& scene, const Humanoid& body, Side side, const Goal& chain,
              const std::optional<Vec3>& to_viewer_world, Solidity& solidity, Problem& problem);

  /// The point, or one that is out of the solids along the line of sight. `share` is from 0 at the start of the drag
  /// to 1.
  Vec3d guided(const Skeleton& skeleton, const Vec3d& point_world, const Solidity& solidity, float share);
  /// Sets the palm's task, for the pose in which the solids were last placed. Fingers that have caught on something,
  /// as under a chin, are set free.
  void aim(const Skeleton& skeleton, const Pose& start, Pose& pose, const Solidity& solidity, float share,
           Problem& problem) const;

 private:
  float lift_of(const Skeleton& skeleton, const Vec3& point_world, const Solidity& solidity);

  /// In the hand's joint's axes.
  Vec3 palm_local_;
  Vec3 fingers_local_;
  Vec3 way_world_;
  int root_;
  int hand_;
  int task_ = -1;
  /// 1 to go round along `way_world_`, -1 against it, and 0 while the point is clear.
  float side_ = 0;
  float first_lift_ = 0;
  bool is_viewed_;
};

}  // namespace limber
