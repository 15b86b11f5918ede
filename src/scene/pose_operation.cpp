#include "scene/pose_operation.h"

#include "base/error.h"
#include "ik/anatomy.h"
#include "ik/blend.h"
#include "ik/chain_solvers.h"
#include "math/checks.h"
#include "rig/limbs.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

Goal chain_of(const Skeleton& skeleton, const PoseParameters& parameters) {
  const bool is_two_bone = parameters.solver->is_two_bone;
  Goal goal{.root = parameters.chain_start,
            .end = parameters.chain_end == -1 ? skeleton.size() - 1 : parameters.chain_end};
  if (goal.root == -1) {
    skeleton.check_index(goal.end, "chainEnd");
    goal.root = is_two_bone ? bones_above(skeleton, goal.end, 2) : skeleton.root_of(goal.end);
    if (goal.root < 0) refuse({"two-bone IK needs two bones above chainEnd, which is ", skeleton.describe(goal.end)});
  }
  goal = chain_goal(skeleton, goal.root, goal.end, "chainStart", "chainEnd");
  if (is_two_bone) goal = two_bone_goal(skeleton, goal);
  if (parameters.solver->takes_pole) goal.neutral_direction = neutral_direction_of(skeleton, goal);
  return goal;
}

}  // namespace

PoseOutcome pose_operation(const Skeleton& skeleton, const Pose& start, const PoseParameters& parameters) {
  check_between(parameters.iterations, 0, kMostIterations, "iterations");
  check_between(parameters.tolerance, 0, capacity::kMagnitude, "tolerance");
  check_between(parameters.ik_weight, 0, 1, "ikWeight");
  if (parameters.target_world) check_vector(*parameters.target_world, "target");
  if (parameters.pole_world) check_vector(*parameters.pole_world, "poleTarget");
  const Pose fk_pose = with_changes(skeleton, start, parameters.changes, parameters.dimensions);
  if (parameters.solver == nullptr) return {fk_pose, std::nullopt};
  if (!parameters.target_world) refuse({"IK needs a target"});

  Goal goal = chain_of(skeleton, parameters);
  goal.target_world = *parameters.target_world;
  goal.target_remainder = parameters.target_remainder;
  goal.tolerance =
      parameters.solver->iterates ? parameters.tolerance : kRelativeTolerance * chain_length(skeleton, fk_pose, goal);
  Pose pose = fk_pose;
  SolveReport report = solve_chain(*parameters.solver, skeleton, pose, goal,
                                   {.dimensions = parameters.dimensions,
                                    .pole_world = parameters.pole_world,
                                    .iterations = parameters.iterations,
                                    .starts_from_pose = parameters.starts_from_pose});
  if (parameters.ik_weight < 1) {
    for (int j = 0; j < skeleton.size(); ++j)
      pose[j] = blend_ik(skeleton.dofs(j), fk_pose[j], pose[j], parameters.ik_weight);
    report.if_missed = SolveStatus::Blended;
  }
  if (goal.point_local != kZeroVector) carry_feet(skeleton, loose_feet(skeleton), fk_pose, pose);
  const SolveResult result = judge(skeleton, pose, goal, parameters.dimensions, report);
  return {std::move(pose), result};
}

}  // namespace limber
