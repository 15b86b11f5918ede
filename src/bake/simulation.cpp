#include "bake/simulation.h"

#include "scene/keys.h"

namespace limber {
namespace {

/// Enough for a whole turn, at the pace at which multi-chain IK trails a target.
constexpr int kMostSolvesAStep = 48;

}  // namespace

Simulation::Simulation(const Document& document, const Clip& clip, const BakePlan& plan, bool resumes)
    : document_(document),
      clip_(clip),
      plan_(plan),
      handles_(plan.handles),
      fk_pose_(document.fk_pose),
      frame_(plan.schedule.origin) {
  if (resumes) steps_.solver.resume(*document.skeleton, handles_, document.shown_pose);
}

bool Simulation::approach(double frame) {
  const Schedule& schedule = plan_.schedule;
  const double slack = schedule.slack(frame);
  const double next = has_begun_ ? schedule.step_after(frame_) : frame_;
  is_aside_ = false;
  if (!has_begun_ || next <= frame + slack) {
    has_begun_ = true;
    frame_ = next;
    solve(steps_, frame_);
    return frame <= frame_ + slack;
  }
  // Before the origin nothing is keyed yet, so the first pose holds.
  is_aside_ = frame > frame_ + slack;
  if (is_aside_) {
    aside_.solver = steps_.solver;
    solve(aside_, frame);
  }
  return true;
}

void Simulation::solve(State& state, double frame) {
  clip_.sample(frame / document_.fps, fk_pose_);
  if (plan_.adjust) plan_.adjust(frame, fk_pose_);
  sample_handles(clip_, frame / document_.fps, handles_);
  // Multi-chain IK would rather trail a moving target than pop. Keys have to be on target, so let it catch up.
  bool is_trailing = true;
  for (int solves = 0; is_trailing && solves < kMostSolvesAStep; ++solves) {
    state.pose = fk_pose_;
    is_trailing = state.has_missed = false;
    auto handle = handles_.begin();
    for (const auto& [id, result] :
         state.solver.solve(*document_.skeleton, handles_, document_.dimensions, state.pose)) {
      while (handle->id != id) ++handle;
      state.has_missed |= !result.reached() && result.status != SolveStatus::Blended && plan_.bakes(id);
      is_trailing |= handle->solver->has_memory() && result.status == SolveStatus::NotConverged &&
                     result.iterations < handle->iterations.value_or(kEnoughIterations);
    }
    is_trailing &= state.solver.is_trailing();  // and not merely out of steps, as with very many goals
  }
}

}  // namespace limber
