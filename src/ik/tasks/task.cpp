#include "ik/tasks/task.h"

namespace limber {

Task point_task(const Goal& goal, Rank rank) {
  return {.target_world = goal.precise_target_world(),
          .point_local = goal.point_local,
          .rank = rank,
          .joint = goal.end,
          .root = goal.root,
          .only_bend = goal.only_bend,
          .tolerance = 0.95F * goal.tolerance,  // The rest is for rounding.
          .weight = goal.weight};
}

Task orientation_task(const Goal& goal, Rank rank) {
  Task task = point_task(goal, rank);
  task.kind = TaskKind::Orientation;
  task.orientation_world = goal.orientation_world;
  task.tolerance = kOrientationTolerance / 2;
  return task;
}

TaskError projected_error(TaskKind kind, const Vec4& offset, const Vec3& direction, float radius) {
  TaskError result{Vec4::Zero(), {padded(direction), Vec4::Zero(), Vec4::Zero()}};
  if (kind == TaskKind::Ball) result.directions[0] = padded(direction_or(offset.head<3>(), kUnitY));
  if (kind == TaskKind::Line) {
    const Vec3 first = any_across(direction);
    result.directions = {padded(first), padded(direction.cross(first)), Vec4::Zero()};
  }
  for (int row = 0; row < rows_of(kind); ++row) result.error[row] = result.directions[row].dot(offset);
  if (kind == TaskKind::Ball) result.error.x() -= radius;
  return result;
}

}  // namespace limber
