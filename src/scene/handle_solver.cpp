#include "scene/handle_solver.h"

#include "ik/blend.h"
#include "ik/plain_limb.h"

namespace limber {
namespace {

inline bool is_plain_two_bone(const Handle& handle) {
  return handle.solver->is_two_bone && handle.goal == GoalKind::Position && handle.ik_weight == 1 &&
         handle.twist_degrees == 0 && handle.softness == 0;
}

}  // namespace

void HandleSolver::forget() {
  for (Stage& stage : stages_) {
    for (const Member& member : stage.members) is_remembered_[member.joint] = 0;
    stage.memory.clear();
  }
}

void HandleSolver::forget(int joint) {
  if (joint >= count(multi_chain_stage_) || multi_chain_stage_[joint] < 0) return;
  Stage& stage = stages_[multi_chain_stage_[joint]];
  for (const Member& member : stage.members) is_remembered_[member.joint] = 0;
  stage.memory.clear();
}

void HandleSolver::solve_together(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions,
                                  Stage& stage, Pose& pose) {
  for (const auto& [joint, turns, slides] : stage.members) {
    if (is_remembered_[joint] == 0) continue;
    if (turns) pose[joint].rotation = remembered_[joint].rotation;
    if (slides) pose[joint].translation = remembered_[joint].translation;
  }
  int iterations = 0;
  for (const int h : stage.handles)
    iterations = std::max(iterations, handles[h].iterations.value_or(kEnoughIterations));
  solve_multi_chain(
      skeleton, pose, stage.goals,
      {.dimensions = dimensions, .iterations = iterations, .memory = &stage.memory, .workspace = &workspace_},
      stage.reports);
  for (const auto& [joint, turns, slides] : stage.members) {
    if (!turns && !slides) continue;
    remembered_[joint] = pose[joint];
    is_remembered_[joint] = 1;
  }
}

void HandleSolver::blend(const Skeleton& skeleton, std::span<const Handle> handles, const Stage& stage, Pose& pose) {
  // A joint that several handles share follows the one with the most say.
  for (const Member& member : stage.members) ik_weights_[member.joint] = 0;
  for (int g = 0; g < count(stage.goals); ++g) {
    for (int joint = stage.goals[g].end; joint >= stage.goals[g].root; joint = skeleton.parent(joint)) {
      ik_weights_[joint] = std::max(ik_weights_[joint], handles[stage.handles[g]].ik_weight);
    }
  }
  for (const auto& [joint, turns, slides] : stage.members) {
    pose[joint] = blend_ik(skeleton.dofs(joint), unsolved_[joint], pose[joint], ik_weights_[joint]);
  }
}

void HandleSolver::solve_stage(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions,
                               Stage& stage, Pose& pose) {
  bool blends = false;
  for (int g = 0; g < count(stage.goals); ++g) {
    const Handle& handle = handles[stage.handles[g]];
    Goal& goal = stage.goals[g];
    aim_goal(goal, handle, skeleton, pose);
    goal.weight = handle.ik_weight > 0 || stage.goals.size() == 1 ? handle.weight : 0;
    blends |= handle.ik_weight < 1;
  }
  if (blends) {
    for (const Member& member : stage.members) unsolved_[member.joint] = pose[member.joint];
  }

  const Handle& first = handles[stage.handles[0]];
  if (first.solver->has_memory()) {
    solve_together(skeleton, handles, dimensions, stage, pose);
  } else {
    stage.reports[0] = solve_chain(*first.solver, skeleton, pose, stage.goals[0],
                                   {.dimensions = dimensions,
                                    .pole_world = first.pole,
                                    .curve_world = first.curve,
                                    .twist_degrees = first.twist_degrees,
                                    .softness = first.softness,
                                    .iterations = first.iterations,
                                    .fits_curve = first.fits_curve,
                                    .starts_from_pose = first.starts_from_pose && first.solver->iterates});
  }
  if (blends) blend(skeleton, handles, stage, pose);
}

void HandleSolver::run(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions, Pose& pose) {
  if (!is_planned_) plan(skeleton, handles);
  if (!loose_feet_.empty()) fk_pose_ = pose;
  for (Stage& stage : stages_) {
    // The usual limb needs no more than its target, and preparing the rest would take as long as solving it.
    const Handle& first = handles[stage.handles[0]];
    if (is_plain_two_bone(first) &&
        solve_plain_limb(skeleton, pose, stage.goals[0], first.target, first.pole, dimensions)) {
      stage.reports[0] = {.iterations = 1};
    } else {
      solve_stage(skeleton, handles, dimensions, stage, pose);
    }
  }
  if (!loose_feet_.empty()) carry_loose_feet(skeleton, handles, dimensions, pose);
}

std::span<const HandleResult> HandleSolver::solve(const Skeleton& skeleton, std::span<const Handle> handles,
                                                  Dimensions dimensions, Pose& pose) {
  run(skeleton, handles, dimensions, pose);
  // Only now: a later stage may have moved an earlier one's end.
  for (Stage& stage : stages_) {
    for (int g = 0; g < count(stage.goals); ++g) {
      const Handle& handle = handles[stage.handles[g]];
      if (is_plain_two_bone(handle) || handle.solver->aims) aim_goal(stage.goals[g], handle, skeleton, pose);
      SolveReport report = stage.reports[g];
      if (handle.ik_weight < 1) report.if_missed = SolveStatus::Blended;
      results_[stage.results[g]].result = judge(skeleton, pose, stage.goals[g], dimensions, report);
    }
  }
  return results_;
}

}  // namespace limber
