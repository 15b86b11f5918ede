#pragma once

#include "ik/solvers.h"

namespace limber {

enum class GoalKind : std::uint8_t { Position, Orientation, Both };

/// A standing request to a solver. Points and orientations are in world space.
struct Handle {
  Quat orientation = Quat::Identity();
  Vec3 target = kZeroVector;
  std::optional<Vec3> pole;
  /// A spline's points. The last is always the target.
  std::vector<Vec3> curve;
  const Solver* solver = nullptr;
  int id = 0;
  int root = 0;
  int end = 0;
  GoalKind goal = GoalKind::Position;
  bool enabled = true;
  /// Default: enough to converge.
  std::optional<int> iterations;
  /// Default: kRelativeTolerance of the chain's length.
  std::optional<float> tolerance;
  float softness = 0;
  float twist_degrees = 0;
  float weight = 1;
  float ik_weight = 1;
  /// What the target lost in rounding: see rounding_remainder(). It is not stored.
  Vec3 target_remainder = kZeroVector;
  /// For a spline: see ChainOptions.
  bool fits_curve = false;
  /// For CCD and FABRIK: see ChainOptions.
  bool starts_from_pose = false;
  /// The unit direction, in the end joint's axes, that an aim handle points at its target. Other handles have none.
  std::optional<Vec3> aim_axis_local;

  bool operator==(const Handle&) const = default;
};

/// The parts of a handle that can be keyed. What is left out stays as it is.
struct HandleChannels {
  std::optional<Quat> orientation;
  std::optional<Vec3> target;
  std::optional<Vec3> pole;
  std::optional<std::vector<Vec3>> curve;
  std::optional<float> twist_degrees;
  std::optional<float> weight;
  std::optional<float> ik_weight;
  /// Goes with `target`, and is not keyed.
  Vec3 target_remainder = kZeroVector;
};

struct HandleChange {
  HandleChannels channels;
  std::optional<std::string> solver;
  std::optional<int> root;
  std::optional<int> end;
  std::optional<GoalKind> goal;
  std::optional<bool> enabled;
  std::optional<int> iterations;
  std::optional<float> tolerance;
  std::optional<float> softness;
  bool clears_pole = false;
  bool clears_iterations = false;
  bool clears_tolerance = false;
  std::optional<bool> fits_curve;
  std::optional<bool> starts_from_pose;
  std::optional<Vec3> aim_axis_local;
};

/// Ids cross to JavaScript as floats.
inline constexpr int kMostHandleIds = 1 << 24;
inline constexpr int kMostIterations = 1'000'000;

/// Throws if a value is bad. Normalises the orientation.
HandleChannels checked(HandleChannels channels);

/// Takes values that have been checked.
void set_channels(Handle& handle, const HandleChannels& channels);

/// A changed copy, checked. A handle with no solver yet is new: its defaults come from `pose`, so it moves nothing.
Handle changed(Handle handle, const HandleChange& change, const Skeleton& skeleton, const Pose& pose,
               Dimensions dimensions = Dimensions::Three);

/// The point that an aim handle's end points at in a pose, at a world distance from it.
Vec3 aimed_point(const Handle& handle, const Skeleton& skeleton, const Pose& pose, float distance);

/// The change that would make this handle anew.
HandleChange description_of(const Handle& handle);

/// Throws if the handle may not share the joints that it shares with another.
void check_overlap(const Handle& handle, std::span<const Handle> others, const Skeleton& skeleton);

/// Its chain. The rest is for aim_goal() to fill in.
Goal goal_of(const Handle& handle, const Skeleton& skeleton);
/// Sets what changes from solve to solve: the target, the orientation and the tolerance.
void aim_goal(Goal& goal, const Handle& handle, const Skeleton& skeleton, const Pose& pose);

}  // namespace limber
