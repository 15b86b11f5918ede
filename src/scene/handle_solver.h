#pragma once

#include "ik/multi_chain.h"
#include "rig/loose_feet.h"
#include "scene/handle.h"

namespace limber {

struct HandleResult {
  int handle = 0;
  SolveResult result;
};

/// Runs a scene's handles, from the roots down, and keeps the memory of the multi-chain ones.
class HandleSolver {
 public:
  /// Turns the FK pose into the solved one. One result for each enabled handle, valid until the next call.
  std::span<const HandleResult> solve(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions,
                                      Pose& pose);

  /// The same, without the cost of judging the pose. last_report() keeps what the last solve() found.
  void run(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions, Pose& pose);

  /// Call when the skeleton has changed, or anything about the handles but their channels.
  void replan() { is_planned_ = false; }
  /// Starts afresh with other handles, taking `solved` as their last solution where it was not blended.
  void resume(const Skeleton& skeleton, std::span<const Handle> handles, const Pose& solved);
  void forget();
  /// Forgets the solution that this joint is part of.
  void forget(int joint);

  SolveReport last_report(int id) const;
  /// Whether multi-chain IK held back, so as not to pop, from a solution that it has found.
  bool is_trailing() const {
    return std::ranges::any_of(stages_, [](const Stage& stage) { return !stage.memory.remaining.empty(); });
  }

 private:
  struct Member {
    int joint;
    bool turns;
    bool slides;
  };

  /// One handle that has no memory, or the multi-chain handles that affect one another.
  struct Stage {
    int top = 0;
    /// Indices into the handles and into the results, and the goals, side by side.
    std::vector<int> handles;
    std::vector<int> results;
    std::vector<Goal> goals;
    std::vector<SolveReport> reports;
    std::vector<Member> members;
    SolveMemory memory;
  };

  void plan(const Skeleton& skeleton, std::span<const Handle> handles);
  void list_members(const Skeleton& skeleton, Stage& stage, bool slides);
  void solve_together(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions, Stage& stage,
                      Pose& pose);
  void solve_stage(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions, Stage& stage,
                   Pose& pose);
  void blend(const Skeleton& skeleton, std::span<const Handle> handles, const Stage& stage, Pose& pose);

  void carry_loose_feet(const Skeleton& skeleton, std::span<const Handle> handles, Dimensions dimensions, Pose& pose);

  std::vector<Stage> stages_;
  std::vector<HandleResult> results_;
  MultiChainWorkspace workspace_;
  bool is_planned_ = false;
  std::vector<LooseFoot> loose_feet_;
  /// Kept during a solve only if there are loose feet.
  Pose fk_pose_;

  // One for each joint.
  std::vector<int> multi_chain_stage_;
  /// Its place among the members of the stage that was last listed, if it is one.
  std::vector<int> places_;
  std::vector<std::uint8_t> is_remembered_;
  Pose remembered_;
  Pose unsolved_;
  std::vector<float> ik_weights_;
};

}  // namespace limber
