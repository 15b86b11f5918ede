#include "ik/aim.h"
#include "ik/chain_solvers.h"
#include "ik/iterate.h"

namespace limber {

SolveReport solve_ccd(Chain& chain, const ChainGoal& goal) {
  thread_local std::vector<Vec3> targets_unturned;
  targets_unturned.resize(chain.links.size());

  // Turning a link moves nothing above it, so one pass down finds the target in every link's axes,
  // and the pass back up carries the end along. A sweep costs the chain's length, not its square.
  const auto sweep = [&] {
    Vec3 target = goal.target;
    for (int i = 0; i < count(chain.links); ++i) {
      const Link& link = chain.links[i];
      targets_unturned[i] = link.base.conjugate() * target;
      target = link.turn.conjugate() * targets_unturned[i] - link.bone;
    }
    Vec3 end = kZeroVector;
    for (int i = count(chain.links) - 1; i >= 0; --i) {
      Link& link = chain.links[i];
      end += link.bone;
      aim_link(chain, i, end, targets_unturned[i], Stiffness::Heeded);
      link.turn.normalize();
      end = link.orientation() * end;
    }
    return (end - goal.target).norm();
  };
  // A chain that is then laid straight keeps the roll that sweeps give it, so it does not jump at full reach.
  if (!chain.planar && goal.iterations > 0 && goal.target.norm() >= chain.length) {
    for (int i = 0; i < std::min(goal.iterations, 4); ++i) sweep();
  }
  if (const auto report = prepare_sweeps(chain, goal)) return *report;
  return repeat_sweeps(chain, goal, sweep);
}

}  // namespace limber
