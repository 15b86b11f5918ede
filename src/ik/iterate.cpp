#include "ik/iterate.h"

#include "ik/aim.h"
#include "ik/bend.h"

namespace limber {
namespace {

bool is_in_line(const Chain& chain, const Vec3& line) {
  Vec3 direction = line;
  return std::ranges::all_of(chain.links, [&](const Link& link) {
    direction = link.orientation().conjugate() * direction;
    return across(link.bone, direction).norm() <= 0.02F * link.length;
  });
}

}  // namespace

std::optional<SolveReport> prepare_sweeps(Chain& chain, const ChainGoal& goal) {
  const Vec3 end = chain.end();
  if (goal.iterations == 0 || (end - goal.target).norm() <= goal.tolerance) {
    return SolveReport{.if_missed = SolveStatus::NotConverged};
  }
  if (lay_out_of_reach(chain, goal.target)) return SolveReport{.iterations = 1};
  if (!is_in_line(chain, direction_or(goal.target, direction_or(end, kUnitX)))) return std::nullopt;

  // Where the target is just off the line, curl towards it, as the sweeps do when it is further off.
  const Vec3 towards = chain.links[0].orientation().conjugate() * end.cross(goal.target);
  const bool is_off_line = chain.limited_joint < 0 && towards.norm() > 1e-5F * end.norm() * goal.target.norm();
  const Vec3 normal_turned = is_off_line ? towards.normalized() : bend_normal(chain);
  bend_to_distance(chain, goal.target.norm(), normal_turned);
  aim_limb(chain, {.target = goal.target}, normal_turned, end);
  if ((chain.end() - goal.target).norm() <= goal.tolerance) return SolveReport{1, SolveStatus::NotConverged};
  return std::nullopt;
}

}  // namespace limber
