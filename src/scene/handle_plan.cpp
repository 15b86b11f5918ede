// What handles need only when they change, or on odd rigs, and so is compiled for size.
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "scene/handle_solver.h"
#include "scene/holds.h"

namespace limber {

void HandleSolver::list_members(const Skeleton& skeleton, Stage& stage, bool slides) {
  places_.resize(skeleton.size());
  for (const Goal& goal : stage.goals) {
    for (int joint = goal.end; joint >= goal.root; joint = skeleton.parent(joint)) {
      int& place = places_[joint];
      if (place >= count(stage.members) || stage.members[place].joint != joint) {
        place = count(stage.members);
        stage.members.push_back({joint, false, false});
      }
      Member& member = stage.members[place];
      member.turns |= skeleton[joint].posable && goal.turns(joint);
      member.slides |= skeleton[joint].posable && slides && skeleton[joint].translation_limits;
    }
  }
}

void HandleSolver::plan(const Skeleton& skeleton, std::span<const Handle> handles) {
  std::vector<Goal> multi_chain_goals;
  for (const Handle& handle : handles) {
    if (handle.enabled && handle.solver->has_memory()) multi_chain_goals.push_back(goal_of(handle, skeleton));
  }
  const std::vector<int> movers = highest_movers(skeleton, multi_chain_goals);

  loose_feet_ = handles.empty() ? std::vector<LooseFoot>() : loose_feet(skeleton);
  stages_.clear();
  results_.clear();
  multi_chain_stage_.assign(skeleton.size(), -1);
  auto mover = movers.begin();
  for (int h = 0; h < count(handles); ++h) {
    const Handle& handle = handles[h];
    if (!handle.enabled) continue;
    const bool has_memory = handle.solver->has_memory();
    const int top = has_memory ? *mover++ : handle.root;
    // Parents come first, so a stage sees the work of every stage above it.
    const auto [first, last] = std::ranges::equal_range(stages_, top, {}, &Stage::top);
    auto stage = std::find_if(
        first, last, [&](const Stage& other) { return has_memory && handles[other.handles[0]].solver->has_memory(); });
    if (stage == last) stage = stages_.insert(last, Stage{.top = top});
    stage->handles.push_back(h);
    stage->results.push_back(count(results_));
    stage->goals.push_back(goal_of(handle, skeleton));
    stage->reports.emplace_back();
    results_.push_back({.handle = handle.id});
  }

  for (int s = 0; s < count(stages_); ++s) {
    const bool has_memory = handles[stages_[s].handles[0]].solver->has_memory();
    list_members(skeleton, stages_[s], has_memory);
    for (const Member& member : stages_[s].members) {
      if (has_memory && (member.turns || multi_chain_stage_[member.joint] < 0)) multi_chain_stage_[member.joint] = s;
    }
  }
  is_remembered_.resize(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (multi_chain_stage_[joint] < 0) is_remembered_[joint] = 0;
  }
  remembered_.resize(skeleton.size());
  unsolved_.resize(skeleton.size());
  ik_weights_.resize(skeleton.size());
  is_planned_ = true;
}

void HandleSolver::carry_loose_feet(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions,
                                    Pose& pose) {
  carry_feet(skeleton, loose_feet_, fk_pose_, pose);
  for (const Stage& stage : stages_) {
    for (int g = 0; g < count(stage.goals); ++g) {
      const Handle& handle = handles[stage.handles[g]];
      const Goal& goal = stage.goals[g];
      if (goal.end == handle.end) continue;
      const Quat carried_world = world_orientation(skeleton, pose, handle.end);
      const float turned = handle.goal == GoalKind::Position ? 0 : handle.ik_weight;
      // The foot goes to the shin's end, wherever the FK pose had left it.
      const PinPlace place{slerp(carried_world, handle.orientation, turned),
                           world_point(skeleton, pose, goal.end, goal.point_local), handle.end};
      if (handle.ik_weight > 0) place_loose_foot(skeleton, loose_feet_, place, dimensions, pose);
    }
  }
}

SolveReport HandleSolver::last_report(int id) const {
  const auto last = std::ranges::find(results_, id, &HandleResult::handle);
  if (last == results_.end() || last->result.reached()) return {};
  return {last->result.iterations, last->result.status, last->result.limiting_joint};
}

void HandleSolver::resume(const Skeleton& skeleton, std::span<const Handle> handles, const Pose& solved) {
  plan(skeleton, handles);
  forget();
  remembered_ = solved;
  for (const Stage& stage : stages_) {
    const auto is_whole = [&](int h) { return handles[h].solver->has_memory() && handles[h].ik_weight == 1; };
    if (!std::ranges::all_of(stage.handles, is_whole)) continue;
    for (const Member& member : stage.members) is_remembered_[member.joint] = 1;
  }
}

}  // namespace limber
