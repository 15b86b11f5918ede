#pragma once

#include "body/posture_model.h"
#include "ik/goal.h"
#include "ik/problem.h"

namespace limber {

/// The upper arm or the thigh of a limb that the chain has whole, and that is held beyond its middle; or -1.
int whole_limb_of(const Skeleton& skeleton, const Humanoid& body, const Goal& chain);

/// Where the elbow or the knee of a limb that is being moved would rather be, and how an arm's collar bone follows it.
/// It starts as the limb was, and goes over to what people do as the limb's end moves away.
class LimbPosture {
 public:
  /// Whether the figure has all three bones of the limb whose upper arm or thigh is `top`.
  static bool suits(const Skeleton& skeleton, const Humanoid& body, int top);

  /// Adds its task to the problem. `body` must outlive this.
  LimbPosture(const Skeleton& skeleton, const Pose& start, const Humanoid& body, const Proportions& proportions,
              int top, const Vec3& up_world, Problem& problem);

  /// Sets the task, and the collar bone in `preferred`, for the limb's end to move by `shift_world` from where `pose`
  /// has it. `distance` is how far it is then from its start.
  void aim(const Skeleton& skeleton, const Pose& pose, const Vec3& shift_world, float distance, Problem& problem,
           Pose& preferred) const;

 private:
  struct Reading {
    Vec3 top_world;
    /// Unit vectors: from the top to the end, and across that, the model's pole and the limb's own.
    Vec3 axis_world;
    Vec3 usual_pole_world;
    Vec3 pole_world;
    Quat collar_local;
  };
  Reading read(const Skeleton& skeleton, const Pose& pose, const Vec3& shift_world) const;

  const Humanoid* body_;
  Vec3 up_world_;
  /// From the chest's or the hips' joint to where the limb's top rests, in that bone's bearing.
  Vec3 top_offset_;
  Quat first_collar_ = Quat::Identity();
  Quat first_usual_collar_ = Quat::Identity();
  float length_;
  /// Radians from the model's pole to the limb's, at the start.
  float first_swivel_;
  int top_;
  int base_;
  int collar_joint_;
  int task_;
};

}  // namespace limber
