#pragma once

#include "posing/gesture.h"

// A whole pose from a few points.
namespace limber {

struct BodyGoal {
  /// The joint's own, in the world.
  std::optional<Quat> orientation_world;
  std::optional<Vec3> position_world;
  /// As VRM 1.0 names it.
  std::string bone;
  /// Its share where goals conflict.
  float weight = 1;
};

struct BodyOptions {
  int figure = 0;
  /// The way that the hips face. Default: worked out from the goals.
  std::optional<Vec3> facing_world;
  /// Default: the scene's.
  std::optional<bool> is_solid;
  /// The figure's pose is that of the last call, and the new one is to follow on from it.
  bool is_continuous = false;
  /// With that, how much of the pose is kept before the goals are met. A half loses half of a tracker's jitter.
  float kept_share = 0.5F;
};

struct BodyResult {
  /// Of the goal that is missed by most.
  SolveResult result;
  Obstacle obstacle;
};

/// The pose that a person would take to meet the goals, whatever the figure's was. Its fingers stay as they are.
/// `pose` comes in as the one that the figure has.
/// Throws if the figure is no humanoid, or lacks a goal's bone, or a number is bad.
BodyResult posed_body(const Scene& scene, const RigGuide& guide, std::span<const BodyGoal> goals,
                      const BodyOptions& options, Pose& pose);

/// Strikes that pose.
BodyResult pose_body(Scene& scene, const RigGuide& guide, std::span<const BodyGoal> goals, const BodyOptions& options);

}  // namespace limber
