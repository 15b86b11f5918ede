#include "posing/strain.h"

namespace limber {
namespace {

/// With this, a drag's whole force straightens a limb to about half of its preferred bend.
constexpr float kBendWeight = kDragForce / 4;
/// Of the problem's length. A finger's joints are too short to matter, and are posed one by one.
constexpr float kShortestBone = 0.15F;

}  // namespace

void Strain::prepare(const Skeleton& skeleton, const Pose& pose, Problem& problem) {
  if (problem.overrides.empty()) problem.overrides = anatomical_hints(skeleton, pose, problem);
  std::vector<bool> is_seen(skeleton.size());
  for (const Task& task : problem.tasks) {
    for (int joint = task.joint; task.root >= 0 && joint > task.root; joint = skeleton.parent(joint)) {
      if (is_seen[joint] || !task.turns(joint) || task.kind == TaskKind::Orientation) continue;
      is_seen[joint] = true;
      const auto hint = std::ranges::find(problem.overrides, joint, &DofsOverride::joint);
      const bool is_hinted = hint != problem.overrides.end();
      const auto hinge = find_one_way_hinge(skeleton, pose, joint, is_hinted ? hint->dofs : skeleton.dofs(joint));
      if (!hinge) continue;
      const float bone = chain_length(skeleton, pose, {.root = skeleton.parent(joint), .end = joint});
      if (bone < kShortestBone * problem.length) continue;
      hinges_.emplace_back(joint, *hinge);
      (is_hinted ? *hint : problem.overrides.emplace_back()) = {hinge->without_overstretch(), joint};
    }
  }
}

void Strain::apply(float bend, float share, Problem& problem) const {
  problem.posture.bends.clear();
  for (const auto& [joint, hinge] : hinges_) {
    const float least = std::lerp(std::min(hinge.bend, bend), bend, share);
    problem.posture.bends.push_back({hinge.bent_by(least), hinge.bent_by(least + radians(20)), joint, kBendWeight});
  }
}

}  // namespace limber
