#include "scene/reach.h"

#include "base/error.h"
#include "ik/anatomy.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"

namespace limber {
namespace {

/// Of the chain's length.
constexpr float kSmallGain = 0.02F;
constexpr float kMostTurnForSmallGain = radians(20);

int chain_root(const Skeleton& skeleton, int joint, const ReachOptions& options) {
  if (options.root && options.chain_length) refuse({"give root or chainLength, not both"});
  if (options.root) {
    check_chain(skeleton, *options.root, joint, "root", "joint");
    return *options.root;
  }
  skeleton.check_index(joint);
  if (!options.chain_length) return limb_root(skeleton, joint);
  check_between(*options.chain_length, 0, capacity::kMagnitude, "chainLength");
  // A head is not moved by its own bone.
  const bool counts_own_bone = options.point == BonePoint::Tail || options.point_local;
  int above = *options.chain_length == 0 ? skeleton.size() : *options.chain_length - (counts_own_bone ? 1 : 0);
  int root = joint;
  for (; above > 0 && skeleton.posable_parent(root) >= 0; --above) root = skeleton.posable_parent(root);
  return root;
}

}  // namespace

Reach::Reach(const Scene& scene, int joint, const ReachOptions& options)
    : goal_{.end = joint}, holds_(scene.skeleton()) {
  const Skeleton& skeleton = scene.skeleton();
  const Pose& pose = scene.pose();
  if (!options.root) skeleton.check_index(joint);
  bool is_head = false;
  if (joint >= 0 && joint < skeleton.size()) {
    if (options.point == BonePoint::Tail) goal_.point_local = tail_local(skeleton, pose, joint);
    goal_.point_local = options.point_local.value_or(goal_.point_local);
    is_head = goal_.point_local == kZeroVector;
    if (options.root != joint) hang_from_shin(skeleton, holds_.feet(), pose, goal_.end, goal_.point_local);
  }
  goal_.root = chain_root(skeleton, goal_.end, options);
  goal_.tolerance = kRelativeTolerance * chain_length(skeleton, pose, goal_);

  if (options.pins) check_pin_count(options.pins->size());
  std::vector<int> pins = options.pins.value_or(scene.document().pins);
  for (const int pin : pins) skeleton.check_index(pin, "pins");
  if (is_head) std::erase(pins, joint);
  problem_ = {.tasks = {point_task(goal_)}, .dimensions = scene.dimensions(), .sliding = Sliding::Roots};
  holds_.add(scene, pins, goal_.root, joint, problem_);
  problem_.overrides = anatomical_hints(skeleton, pose, problem_);
}

SolveResult Reach::to(Scene& scene, const Vec3& target_world, const Vec3& remainder) {
  check_vector(target_world, "target");
  const Skeleton& skeleton = scene.skeleton();
  goal_.target_world = target_world;
  goal_.target_remainder = remainder;
  problem_.tasks[0] = point_task(goal_);
  // Pins leave a body many ways to go, and of those it takes the one nearest the pose that was.
  problem_.posture.pose = holds_.places().empty() ? nullptr : &scene.pose();

  const bool is_first = memory_.errors.empty();
  Pose pose = scene.pose();
  SolveReport report = solver_.solve(skeleton, pose, problem_, {.memory = &memory_})[0];
  const auto result_in = [&](const Pose& solved) { return judge(skeleton, solved, goal_, scene.dimensions(), report); };
  if (is_first && !problem_.overrides.empty() && !result_in(pose).reached()) {
    // The hinges that were guessed only choose among answers: they must not hold the point back.
    Problem unhinted = problem_;
    unhinted.overrides.clear();
    Pose freer = pose;
    report = solver_.solve(skeleton, freer, unhinted, {.avoids_limits = false})[0];
    if (holds_.places().empty() || result_in(freer).reached()) pose = std::move(freer);
  }
  if (const SolveResult result = result_in(pose); !holds_.places().empty() && !result.reached()) {
    // At the edge of what a pinned body can reach, the last centimetre may cost another shape. That is no use for a
    // miss.
    const float gain = result_in(scene.pose()).distance - result.distance;
    if (gain < kSmallGain * goal_.tolerance / kRelativeTolerance) {
      Pose eased = scene.pose();
      solver_.approach(skeleton, eased, pose, problem_, kMostTurnForSmallGain);
      pose = std::move(eased);
    }
  }
  holds_.carry_loose_feet(skeleton, scene.dimensions(), scene.pose(), pose);
  scene.edit_pose(pose, holds_.places());
  return result_in(scene.pose());  // A grip may have held it back.
}

}  // namespace limber
