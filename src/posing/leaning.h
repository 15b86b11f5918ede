#pragma once

#include "body/balance.h"
#include "body/build.h"
#include "posing/floor.h"
#include "posing/strain.h"
#include "scene/holds.h"

namespace limber {

/// The problem that moves a body after a hand or a foot: the top of the limb is to stay within a comfortable reach of
/// the target, while planted feet and pins stay, and a standing figure keeps its balance. It depends only on where
/// the target is, so the body comes back as the limb does.
class Leaning {
 public:
  /// `top` is the bone at the top of `limb`, the chain that is dragged. `pins` are those to hold. The build and `start`
  /// must outlive this.
  Leaning(const Scene& scene, const BodyBuild& build, int top, const Goal& limb, const Floor& floor,
          std::span<const int> pins, const Pose& start, std::optional<Balance> balance, Holds& holds);

  /// Sets up the problem for a target, from a pose that is near its solution. Returns false if the limb has no need of
  /// the body.
  bool aim(const Skeleton& skeleton, const Pose& pose, const Vec3d& target_world, float step_length);
  Problem& problem() { return problem_; }

 private:
  void hold_feet(const Scene& scene, const Goal& limb, const Floor& floor, std::span<const int> pins, Holds& holds);
  /// These set the tasks that say how the trunk would rather be.
  void stoop(const Skeleton& skeleton, const Vec3& target_world, float lean);
  void tilt_pelvis(const Vec3& target_world);
  /// The pelvis's tilt, as a rotation vector, that a foot at this point needs.
  Vec3 tilt_for(const Vec3& foot_world) const;

  const BodyBuild* build_;
  Problem problem_;
  Strain strain_;
  std::optional<Balance> balance_;
  Quat upright_;
  /// As the drag began.
  Quat hips_bearing_;
  Quat chest_bearing_;
  Vec3d start_point_world_;
  Vec3 top_world_;
  float limb_length_;
  int top_;
  int chest_;
  /// The hips' place, then their turn, then the chest's.
  int first_trunk_task_ = -1;
};

/// Keeps a humanoid's head more level than its back, as people do.
Task level_head_task(const Skeleton& skeleton, const Humanoid& body, const Pose& start);

/// Nothing unless the scene keeps balance, and the figure stands.
std::optional<Balance> balance_of(const Scene& scene, const BodyBuild& build, const Floor& floor);

}  // namespace limber
