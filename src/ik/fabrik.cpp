#include "ik/aim.h"
#include "ik/chain_solvers.h"
#include "ik/iterate.h"

namespace limber {
namespace {

/// The point at `length` from the anchor, on the way to `towards`.
inline Vec3 pulled(const Vec3& anchor, const Vec3& towards, float length) {
  const Vec3 offset = towards - anchor;
  const float distance_squared = offset.squaredNorm();
  if (!(distance_squared > 1e-30F)) return anchor + Vec3(length, 0, 0);
  // Each point waits for the one before, so latency is the cost: this way the root and the division overlap.
  return anchor + Vec3(offset * (length / distance_squared)) * std::sqrt(distance_squared);
}

void list_positions(const Chain& chain, std::vector<Vec3>& positions) {
  positions.resize(chain.links.size() + 1);
  positions[0] = kZeroVector;
  Quat axes = Quat::Identity();
  for (int i = 0; i < count(chain.links); ++i) {
    axes *= chain.links[i].orientation();
    positions[i + 1] = positions[i] + axes * chain.links[i].bone;
    if (chain.planar) positions[i + 1].z() = 0;
  }
}

}  // namespace

SolveReport solve_fabrik(Chain& chain, const ChainGoal& goal) {
  if (const auto report = prepare_sweeps(chain, goal)) return *report;
  thread_local std::vector<Vec3> storage;
  list_positions(chain, storage);
  const std::span<Vec3> positions = storage;
  const std::span<const Link> links = chain.links;
  const int last = count(links);

  const auto reach_backward = [&] {
    Vec3 anchor = positions[last] = goal.target;
    for (int i = last - 1; i > 0; --i) anchor = positions[i] = pulled(anchor, positions[i], links[i].length);
  };

  if (chain.limited_joint >= 0 || chain.is_stiff) {
    // Limits and stiffness are on rotations, so here the forward pass turns the links instead of moving points.
    return repeat_sweeps(chain, goal, [&] {
      reach_backward();
      lay_bones(
          chain, [&](int i, const Vec3& position) -> Vec3 { return positions[i + 1] - position; }, Stiffness::Heeded);
      list_positions(chain, storage);
      return (positions[last] - goal.target).norm();
    });
  }

  const SolveReport report = repeat_sweeps(chain, goal, [&] {
    reach_backward();
    Vec3 anchor = kZeroVector;
    for (int i = 0; i < last; ++i) anchor = positions[i + 1] = pulled(anchor, positions[i + 1], links[i].length);
    return (anchor - goal.target).norm();
  });
  lay_bones(chain, [&](int i, const Vec3&) -> Vec3 { return positions[i + 1] - positions[i]; });
  return report;
}

}  // namespace limber
