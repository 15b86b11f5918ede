#include "ik/solvers.h"

#include "base/error.h"
#include "ik/aim_solver.h"
#include "ik/chain_solvers.h"
#include "ik/multi_chain.h"
#include "ik/plain_limb.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Sweeps that have not arrived by then are creeping, and least squares is quicker.
constexpr int kSweepsBeforeHandover = 48;

void orient_end(const Skeleton& skeleton, Pose& pose, const Goal& goal, Dimensions dimensions, SolveReport& report) {
  if (!skeleton[goal.end].posable) return;
  Quat& local = pose[goal.end].rotation;
  JointDofs dofs = skeleton.dofs(goal.end);
  if (dimensions == Dimensions::Two) {
    dofs = planar_dofs(dofs, local, plane_normal_in(world_matrix(skeleton, pose, skeleton.parent(goal.end))));
  }
  const Quat wanted = dofs.to_turn(local_rotation_for(skeleton, pose, goal.end, goal.orientation_world));
  local = dofs.to_local(dofs.clamped(wanted)).normalized();
  if (dofs.limited && dofs.excess(wanted) > kOrientationTolerance) {
    report.if_missed = SolveStatus::Limited;
    report.limiting_joint = goal.end;
  }
}

[[gnu::noinline]] SolveReport place_end(const Solver& solver, const Skeleton& skeleton, Pose& pose, Goal goal,
                                        const ChainOptions& options) {
  goal.has_orientation = false;
  if (!solver.is_two_bone && !options.starts_from_pose) {
    for (int joint = goal.end; joint >= goal.root; joint = skeleton.parent(joint)) {
      if (goal.turns(joint) && skeleton[joint].posable) pose[joint].rotation = skeleton.rest_pose()[joint].rotation;
    }
  }
  thread_local Chain chain;
  chain.read(skeleton, pose, goal, options.dimensions);
  if (!(chain.length > 0)) {
    chain.write(pose);
    const bool is_locked = chain.links.empty() && chain.limited_joint >= 0;
    return {0, is_locked ? SolveStatus::Limited : SolveStatus::OutOfReach, chain.limited_joint};
  }

  thread_local std::vector<Vec3> curve;
  curve.clear();
  for (const Vec3& point_world : options.curve_world) curve.push_back(chain.to_chain(point_world));
  const Vec3 target = chain.to_chain(goal.precise_target_world());
  const bool has_budget = solver.iterates && options.iterations;
  const ChainGoal chain_goal{
      .target = solver.is_two_bone ? softened(chain, target, options.softness) : target,
      .pole = options.pole_world ? std::optional(chain.to_chain(*options.pole_world)) : std::nullopt,
      .curve = curve,
      .twist = radians(options.twist_degrees),
      .tolerance = 0.98F * chain.to_chain(goal.tolerance),  // the rest is for rounding
      .iterations = has_budget ? *options.iterations : kSweepsBeforeHandover,
      .neutral_direction = goal.neutral_direction && !chain.planar
                               ? std::optional(chain.direction_to_chain(*goal.neutral_direction))
                               : std::nullopt,
      .fits_curve = options.fits_curve};
  SolveReport report = solver.solve(chain, chain_goal);
  const bool is_plain = chain.limited_joint < 0 && !chain.skewed && !chain.is_stiff;
  if (solver.solve == solve_ccd && !has_budget && is_plain && report.iterations == kSweepsBeforeHandover) {
    report.iterations += solve_fabrik(chain, chain_goal).iterations;  // CCD coils a long chain, and this uncoils it
  }
  chain.write(pose);

  const bool is_softened = chain_goal.target != target;
  // Long bones cannot follow a tight bend of a fitted curve, and then miss its end.
  const bool is_final = solver.takes_curve ? !options.fits_curve || (is_plain && target.norm() >= chain.length)
                                           : is_plain && report.if_missed == SolveStatus::OutOfReach;
  const int iterations_left = has_budget ? *options.iterations - report.iterations : kEnoughIterations;
  if (is_softened) goal.set_target(chain.to_precise_world(chain_goal.target));
  if (!is_final && !judge(skeleton, pose, goal, options.dimensions, report).reached()) {
    if (iterations_left > 0) {
      const int spent = report.iterations;
      solve_multi_chain(
          skeleton, pose, {&goal, 1},
          {.dimensions = options.dimensions, .iterations = iterations_left, .sliding = Sliding::None, .eases = false},
          {&report, 1});
      report.iterations += spent;
    }
  }
  if (is_softened && target.norm() <= chain.length) report.if_missed = SolveStatus::Blended;
  return report;
}

}  // namespace

std::span<const Solver> solvers() { return kSolvers; }

const Solver& find_solver(std::string_view name) {
  std::string names;
  for (const Solver& solver : kSolvers) {
    if (name == solver.name) return solver;
    names += text({names.empty() ? "" : ", ", solver.name});
  }
  refuse({"solver must be one of ", names, ", but is ", in_quotes(name)});
}

// NOLINTNEXTLINE(misc-no-recursion): it calls itself once at most.
SolveReport solve_chain(const Solver& solver, const Skeleton& skeleton, Pose& pose, const Goal& goal,
                        const ChainOptions& options) {
  if (solver.aims && goal.aim_axis_local) return solve_aim(skeleton, pose, goal, options);
  if (solver.aims) return solve_chain(find_solver("ccd"), skeleton, pose, goal, options);
  if (solver.is_two_bone && goal.only_bend < 0)  // See two_bone_goal().
    return solve_chain(find_solver("singleChain"), skeleton, pose, goal, options);
  SolveReport report;
  if (goal.has_position) {
    const bool is_done =
        solver.is_two_bone && options.twist_degrees == 0 && options.softness == 0 &&
        solve_plain_limb(skeleton, pose, goal, goal.target_world, options.pole_world, options.dimensions);
    report = is_done ? SolveReport{.iterations = 1} : place_end(solver, skeleton, pose, goal, options);
  }
  if (goal.has_orientation) orient_end(skeleton, pose, goal, options.dimensions, report);
  return report;
}

}  // namespace limber
