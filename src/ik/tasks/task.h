#pragma once

#include <array>

#include "ik/goal.h"

// What the constraint solver can be asked for. docs/mathematics.md has the equations.
namespace limber {

/// Each rank uses only the freedom that those before it leave.
enum class Rank : std::uint8_t { Hard, Goal, Preference };

enum class TaskKind : std::uint8_t {
  /// The point is at the target.
  Point,
  /// It is on the line through the target, along `direction_world`.
  Line,
  /// It is on the plane through the target, whose normal is `direction_world`.
  Plane,
  /// It is on that plane, or on the side that the normal points to. An inequality.
  HalfSpace,
  /// It is within `radius` of the target. An inequality.
  Ball,
  /// The joint has `orientation_world`.
  Orientation,
};

/// One demand on a point of any joint, or on the way that the joint faces.
struct Task {
  Quat orientation_world = Quat::Identity();
  Vec3d target_world = Vec3d::Zero();
  /// Of unit length.
  Vec3 direction_world = kUnitY;
  /// In the joint's space.
  Vec3 point_local = kZeroVector;
  TaskKind kind = TaskKind::Point;
  Rank rank = Rank::Goal;
  int joint = 0;
  /// The task frees the joints from here down to its own. With -1 it frees none, and bears on what others free.
  int root = -1;
  /// If set, it frees no joint between the root and its own but this one.
  int only_bend = -1;
  float radius = 0;
  /// The error that counts as met: a world distance, or radians.
  float tolerance = 0;
  /// Its share where tasks of one rank conflict. With zero it is left out.
  float weight = 1;
  /// If finite, the task is met exactly while that takes less than this force, and gives way smoothly past it. A
  /// force of one, on a lever of the problem's length, turns a joint one radian from the preferred posture.
  float max_force = kInfinity;

  bool is_inequality() const { return kind == TaskKind::HalfSpace || kind == TaskKind::Ball; }
  /// For a joint on the way from the root to its own.
  bool turns(int on_path) const {
    if (on_path == joint) return kind == TaskKind::Orientation || point_local != kZeroVector;
    return only_bend < 0 || on_path == root || on_path == only_bend;
  }
};

/// A goal's position, and its orientation.
Task point_task(const Goal& goal, Rank rank = Rank::Goal);
Task orientation_task(const Goal& goal, Rank rank = Rank::Goal);

/// How far a point is from meeting a task, along up to three directions. For an inequality, the error is negative
/// where there is room to spare.
struct TaskError {
  Vec4 error;
  /// The directions in which the point must move to lower each part of the error.
  std::array<Vec4, 3> directions;
};

/// How many parts a task's error has.
constexpr int rows_of(TaskKind kind) {
  if (kind == TaskKind::Point || kind == TaskKind::Orientation) return 3;
  return kind == TaskKind::Line ? 2 : 1;
}

/// For any kind but Point and Orientation, whose errors are along the world's axes. `offset` leads from the point to
/// the target.
TaskError projected_error(TaskKind kind, const Vec4& offset, const Vec3& direction, float radius);

}  // namespace limber
