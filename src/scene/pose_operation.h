#pragma once

#include "rig/pose_data.h"
#include "scene/handle.h"

namespace limber {

struct PoseParameters {
  /// Null for FK; otherwise a solver that needs only a target and perhaps a pole.
  const Solver* solver = nullptr;
  Dimensions dimensions = Dimensions::Two;
  std::vector<JointChange> changes;
  std::optional<Vec3> target_world;
  std::optional<Vec3> pole_world;
  /// -1: the last joint.
  int chain_end = -1;
  /// -1: the end's root; for two-bone, two bones above the end.
  int chain_start = -1;
  int iterations = 10;
  float tolerance = 0.1F;
  float ik_weight = 1;
  /// See rounding_remainder().
  Vec3 target_remainder = kZeroVector;
  /// See ChainOptions.
  bool starts_from_pose = false;
};

struct PoseOutcome {
  Pose pose;
  /// Absent for FK.
  std::optional<SolveResult> result;
};

/// The Pose operation: applies the pose data to `start`, solves, and blends.
PoseOutcome pose_operation(const Skeleton& skeleton, const Pose& start, const PoseParameters& parameters);

}  // namespace limber
