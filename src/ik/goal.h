#pragma once

#include "rig/skeleton.h"

namespace limber {

/// What a solver is asked for.
struct Goal {
  Quat orientation_world = Quat::Identity();
  Vec3 target_world = kZeroVector;
  /// What goes to the target, in the end joint's space. Anything but zero lets the end joint turn.
  Vec3 point_local = kZeroVector;
  /// The highest joint that may turn; `end` or above it.
  int root = 0;
  int end = 0;
  /// If set, no joint between root and end turns but this one.
  int only_bend = -1;
  /// World distance that counts as reached.
  float tolerance = 0;
  /// The goal's share where goals conflict.
  float weight = 1;
  bool has_position = true;
  bool has_orientation = false;
  /// What `target_world` lost in rounding: see rounding_remainder().
  Vec3 target_remainder = kZeroVector;
  /// Of a humanoid's limb: a direction in the middle of where it can point, in the axes of the root's parent.
  std::optional<Vec3> neutral_direction;
  /// If set, the end joint stays where its chain takes it, and points this direction of its own at the target.
  std::optional<Vec3> aim_axis_local;

  Vec3d precise_target_world() const { return target_world.cast<double>() + target_remainder.cast<double>(); }
  void set_target(const Vec3d& point_world) {
    target_world = point_world.cast<float>();
    target_remainder = rounding_remainder(point_world);
  }

  /// For a joint on the way from root to end.
  bool turns(int joint) const {
    if (joint == end) return has_orientation || aim_axis_local || point_local != kZeroVector;
    return only_bend < 0 || joint == root || joint == only_bend;
  }
};

/// Which joints with translation limits may slide. A root can slide without stretching a bone.
enum class Sliding : std::uint8_t { None, Roots, All };

/// Radians within which an orientation counts as reached.
inline constexpr float kOrientationTolerance = 1e-3F;

/// The default tolerance, as a share of the chain's length.
inline constexpr float kRelativeTolerance = 1e-4F;

enum class SolveStatus : std::uint8_t { Reached, OutOfReach, Limited, NotConverged, Blended };

/// As `SolveResult.status` spells it.
const char* name_of(SolveStatus status);

/// A solver's own account. It never says whether the goal was reached: judge() measures that.
struct SolveReport {
  int iterations = 0;
  SolveStatus if_missed = SolveStatus::OutOfReach;
  /// For Limited: the joint whose limit holds the goal back most.
  int limiting_joint = -1;
  /// The index of the hard task that pulls against the goal most, or -1.
  int opposing_task = -1;
};

/// Release 0.1's name.
using Effort = SolveReport;

struct SolveResult {
  SolveStatus status = SolveStatus::Reached;
  float distance = 0;
  int iterations = 0;
  int limiting_joint = -1;

  bool reached() const { return status == SolveStatus::Reached; }
};

/// Runs FK on the pose and compares it with the goal. 2D ignores the target's Z. An aim's distance is from its ray.
SolveResult judge(const Skeleton& skeleton, const Pose& pose, const Goal& goal, Dimensions dimensions,
                  SolveReport report);

/// The world length of the bones from the goal's root to its point. With no bones, a like measure of how far
/// the root may slide.
float chain_length(const Skeleton& skeleton, const Pose& pose, const Goal& goal);

/// Throws, naming both joints, unless they exist and `root` is `end` or above it.
void check_chain(const Skeleton& skeleton, int root, int end, std::string_view root_role, std::string_view end_role);

/// The goal that moves `end` by the joints from `root` down. A loose foot becomes the point of its shin where it
/// rests. Throws as check_chain() does.
Goal chain_goal(const Skeleton& skeleton, int root, int end, std::string_view root_role = "root",
                std::string_view end_role = "end");

/// The joints from `root` down to `end`, into `path`.
void list_chain(const Skeleton& skeleton, int root, int end, std::vector<int>& path);

}  // namespace limber
