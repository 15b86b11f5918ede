#include "scene/handle.h"

#include "base/error.h"
#include "ik/anatomy.h"
#include "ik/chain_solvers.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

/// `has_new_end` tells that the axis which the handle has is another joint's.
void settle_aim(Handle& handle, const HandleChange& change, bool has_new_end, const Skeleton& skeleton,
                Dimensions dimensions) {
  if (!handle.solver->aims) return handle.aim_axis_local.reset();
  check_chain(skeleton, handle.root, handle.end, "root", "end");
  if (change.goal.value_or(GoalKind::Position) != GoalKind::Position)
    refuse({"an aim handle points at its target, so its goal must be 'position'"});
  handle.goal = GoalKind::Position;
  if (const std::optional<Vec3>& axis = change.aim_axis_local) {
    check_vector(*axis, "axis");
    if (axis->squaredNorm() < 1e-20F) refuse({"axis must be a direction, but is zero"});
    handle.aim_axis_local = std::abs(axis->squaredNorm() - 1) < 1e-6F ? *axis : axis->normalized();
  } else if (has_new_end || !handle.aim_axis_local) {
    handle.aim_axis_local = natural_aim_axis(skeleton, handle.end, dimensions);
  }
}

/// Clear of the figure, and near enough to be in the same picture.
float first_aim_distance(const Handle& handle, const Skeleton& skeleton, const Pose& pose) {
  const Goal whole{.point_local = 3 * tail_local(skeleton, pose, handle.end),
                   .root = skeleton.root_of(handle.end),
                   .end = handle.end};
  const float length = chain_length(skeleton, pose, whole);
  return length > 0 ? length / 2 : 1;
}

}  // namespace

HandleChannels checked(HandleChannels channels) {
  if (channels.target) check_vector(*channels.target, "target");
  if (channels.pole) check_vector(*channels.pole, "pole");
  if (channels.orientation) channels.orientation = checked_rotation(*channels.orientation, "orientation");
  if (channels.twist_degrees) check_between(*channels.twist_degrees, -1e5, 1e5, "twist");
  if (channels.weight) check_between(*channels.weight, 0, capacity::kMagnitude, "weight");
  if (channels.ik_weight) check_between(*channels.ik_weight, 0, 1, "ikWeight");
  if (channels.curve) {
    if (channels.curve->empty()) refuse({"curve must have at least one point"});
    if (channels.curve->size() > capacity::kCurvePoints)
      fail(ErrorCode::TooLarge,
           {"curve has ", channels.curve->size(), " points, but may have ", capacity::kCurvePoints});
    for (const Vec3& point : *channels.curve) check_vector(point, "each point of curve");
  }
  return channels;
}

void set_channels(Handle& handle, const HandleChannels& channels) {
  const bool has_new_curve = channels.curve && *channels.curve != handle.curve;
  const bool has_new_target = channels.target && *channels.target != handle.target;
  if (has_new_curve) handle.curve = *channels.curve;
  if (has_new_target) handle.target = *channels.target;
  if (handle.solver->takes_curve && !handle.curve.empty()) {
    if (!has_new_target) {
      handle.target = handle.curve.back();
    } else if (!has_new_curve) {
      handle.curve.back() = handle.target;
    } else if (handle.curve.back() != handle.target) {
      handle.curve.push_back(handle.target);
    }
  }
  if (has_new_target || has_new_curve || channels.target_remainder != kZeroVector)
    handle.target_remainder = channels.target_remainder;
  if (channels.pole) handle.pole = channels.pole;
  handle.orientation = channels.orientation.value_or(handle.orientation);
  handle.twist_degrees = channels.twist_degrees.value_or(handle.twist_degrees);
  handle.weight = channels.weight.value_or(handle.weight);
  handle.ik_weight = channels.ik_weight.value_or(handle.ik_weight);
}

Handle changed(Handle handle, const HandleChange& change, const Skeleton& skeleton, const Pose& pose,
               Dimensions dimensions) {
  const bool is_new = handle.solver == nullptr;
  const bool has_new_end = change.end && *change.end != handle.end;
  if (is_new && !(change.solver && change.root && change.end)) refuse({"a handle needs a solver, a root and an end"});
  if (change.solver) handle.solver = &find_solver(*change.solver);
  // A curve that was drawn from another root would fold the chain back.
  if (change.root && *change.root != handle.root) handle.curve.clear();
  handle.root = change.root.value_or(handle.root);
  handle.end = change.end.value_or(handle.end);
  const Goal chain = chain_goal(skeleton, handle.root, handle.end);
  if (handle.solver->is_two_bone) two_bone_goal(skeleton, chain);

  if (change.iterations) check_between(*change.iterations, 0, kMostIterations, "iterations");
  if (change.tolerance) check_between(*change.tolerance, 0, capacity::kMagnitude, "tolerance");
  if (change.softness) check_between(*change.softness, 0, 1, "softness");
  if (change.iterations || change.clears_iterations) handle.iterations = change.iterations;
  if (change.tolerance || change.clears_tolerance) handle.tolerance = change.tolerance;
  if (change.clears_pole) handle.pole.reset();
  handle.softness = change.softness.value_or(handle.softness);
  handle.fits_curve = change.fits_curve.value_or(handle.fits_curve);
  handle.starts_from_pose = change.starts_from_pose.value_or(handle.starts_from_pose);
  handle.goal = change.goal.value_or(handle.goal);
  handle.enabled = change.enabled.value_or(handle.enabled);
  settle_aim(handle, change, has_new_end, skeleton, dimensions);

  if (is_new) {
    const Vec3d end_world = precise_world_point(skeleton, pose, handle.end);
    handle.target = world_point(skeleton, pose, handle.end);
    if (is_far_from_origin(handle.target))
      handle.target_remainder = (end_world - handle.target.cast<double>()).cast<float>();
    handle.orientation = world_orientation(skeleton, pose, handle.end);
    if (handle.solver->aims)
      handle.target = aimed_point(handle, skeleton, pose, first_aim_distance(handle, skeleton, pose));
  }
  if (handle.solver->takes_curve && handle.curve.empty() && !change.channels.curve) {
    handle.curve = curve_through(skeleton, pose, handle.root, chain.end);
    handle.curve.back() = handle.target;
  }
  set_channels(handle, checked(change.channels));
  return handle;
}

Vec3 aimed_point(const Handle& handle, const Skeleton& skeleton, const Pose& pose, float distance) {
  const Mat4 world = world_matrix(skeleton, pose, handle.end);
  return origin_of(world) + direction_or(linear_of(world) * *handle.aim_axis_local, kUnitZ) * distance;
}

HandleChange description_of(const Handle& handle) {
  const auto curve = handle.curve.empty() ? std::nullopt : std::optional(handle.curve);
  return {{handle.orientation, handle.target, handle.pole, curve, handle.twist_degrees, handle.weight, handle.ik_weight,
           handle.target_remainder},
          handle.solver->name,
          handle.root,
          handle.end,
          handle.goal,
          handle.enabled,
          handle.iterations,
          handle.tolerance,
          handle.softness,
          /*clears_pole=*/false,
          /*clears_iterations=*/false,
          /*clears_tolerance=*/false,
          handle.fits_curve ? std::optional(true) : std::nullopt,
          handle.starts_from_pose ? std::optional(true) : std::nullopt,
          handle.aim_axis_local};
}

void check_overlap(const Handle& handle, std::span<const Handle> others, const Skeleton& skeleton) {
  if (!handle.solver->is_exclusive) return;
  // Two ways down a tree share a joint only if one starts on the other.
  const auto starts_on = [&](const Handle& a, const Handle& b) {
    return a.root != a.end && a.root >= b.root && a.root != b.end &&
           skeleton.is_within(chain_end_for(skeleton, b.root, b.end), a.root);
  };
  for (const Handle& other : others) {
    if (other.id == handle.id || !other.solver->is_exclusive) continue;
    if (!starts_on(handle, other) && !starts_on(other, handle)) continue;
    refuse({"this single chain would overlap handle ", other.id, " at ",
            skeleton.describe(std::max(handle.root, other.root)),
            "; begin one where the other ends, or use multiChain"});
  }
}

Goal goal_of(const Handle& handle, const Skeleton& skeleton) {
  Goal goal = chain_goal(skeleton, handle.root, handle.end);
  goal.has_position = handle.goal != GoalKind::Orientation;
  // A loose foot is turned by itself, once its leg is solved.
  goal.has_orientation = handle.goal != GoalKind::Position && goal.end == handle.end;
  goal.aim_axis_local = handle.aim_axis_local;
  if (handle.solver->is_two_bone) goal = two_bone_goal(skeleton, goal);
  if (handle.solver->takes_pole) goal.neutral_direction = neutral_direction_of(skeleton, goal);
  return goal;
}

void aim_goal(Goal& goal, const Handle& handle, const Skeleton& skeleton, const Pose& pose) {
  goal.target_world = handle.target;
  goal.target_remainder = handle.target_remainder;
  goal.orientation_world = handle.orientation;
  if (handle.tolerance) {
    goal.tolerance = *handle.tolerance;
  } else if (goal.aim_axis_local) {
    goal.tolerance = kOrientationTolerance * (handle.target - world_point(skeleton, pose, goal.end)).norm();
  } else {
    goal.tolerance = kRelativeTolerance * chain_length(skeleton, pose, goal);
  }
}

}  // namespace limber
