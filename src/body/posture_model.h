#pragma once

#include "body/proportions.h"

// What postures people take: small networks that scripts/posture/fit.mjs fitted to real motion.
namespace limber {

/// What is known of a pose, in axes whose Y is up.
struct PostureQuery {
  /// Where some bones start. The model heeds the hips, the head, and the three bones of each limb.
  std::array<std::optional<Vec3>, kHumanoidBones> points;
  /// Radians about Y from +Z: the way that the hips face, or else a first guess at it.
  float heading = 0;
  bool is_heading_known = false;
  /// Heeded only where no foot is given.
  float floor_height = 0;
};

struct PredictedPosture {
  /// `turns[0]` is the hips' bearing in the query's axes. The fingers are straight.
  HumanoidPose pose;
  PlacedBones bones;
};

/// Whether the model heeds a point for this bone.
bool is_modelled(int bone);

/// The likeliest posture. It only comes near the points, and heeds no limits: a solver has to finish it. The query
/// needs a point for a modelled bone. Each of the `rounds` after the first makes up for the figure's own proportions.
PredictedPosture predict_posture(const Proportions& proportions, const PostureQuery& query, int rounds);

struct PredictedLimb {
  /// The way that the elbow or the knee points.
  Vec3 pole;
  /// Of the collar bone or the foot, as in a HumanoidPose.
  Quat turn;
};

/// In the axes of the chest's bearing for an arm, or the hips' for a leg. `reach` leads from where the limb's top rests
/// to its end, in lengths of the limb.
PredictedLimb predict_limb(bool is_arm, Side side, const Vec3& reach, const Vec3& up);

}  // namespace limber
