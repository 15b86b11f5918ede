#pragma once

#include "posing/gesture.h"
#include "posing/live_symmetry.h"
#include "posing/pin_keeper.h"

namespace limber {

/// What a drag has to show besides the pose.
struct DragFeedback {
  /// The joints that are being turned; -1 for none.
  int chain_root = -1;
  int chain_end = -1;
  /// Where the point is wanted, and where it is.
  Vec3 wanted_world = kZeroVector;
  Vec3 actual_world = kZeroVector;
  SolveResult result;
  Obstacle obstacle;
  /// The point is missed, and that is worth telling the user of.
  bool is_miss = false;
};

/// One drag of any of the viewer's tools, as points in the world. It leaves plain FK values, holds the pins, and runs
/// the handles after each move. Every call takes the scene that it began on. One that throws changes nothing.
class Drag {
 public:
  /// Moves nothing. `guide` must be the scene's.
  Drag(const Scene& scene, const RigGuide& guide, DragOptions options);
  Drag(const Scene& scene, DragOptions options) : Drag(scene, RigGuide(scene), std::move(options)) {}

  /// For a step of a hundredth of the figure's height, no joint turns more than ten degrees; a longer step may turn
  /// them more. If the point needs more, the pose trails it, and the same point again brings it nearer.
  SolveResult to(Scene& scene, const Vec3d& point_world);
  /// Catches up with the last point.
  void end(Scene& scene);
  /// Takes back what the drag has done.
  void cancel(Scene& scene);

  /// The last point or, before the first, where what is held is.
  const Vec3d& point_world() const { return last_point_world_; }
  bool is_trailing() const { return is_trailing_; }
  const DragFeedback& feedback() const { return feedback_; }
  const DragOptions& options() const { return options_; }

 private:
  void check_usable(const Scene& scene) const;
  void catch_up_with_edits(const Scene& scene);
  void begin_from(const Scene& scene, const RigGuide& guide);
  void take_step(Scene& scene, const DragStep& step);
  void take_pose(Scene& scene, const Pose& asked, const DragStep& step);
  void run_handles(Scene& scene, const Document& before);
  void stop_at_torn_grip(Scene& scene, const Document& before);
  void judge_step(const Scene& scene, const Vec3d& point_world);

  DragOptions options_;
  Document start_;
  /// The FK pose and the pins, as the last step left them.
  Pose left_pose_;
  std::vector<int> left_pins_;
  std::unique_ptr<Gesture> gesture_;
  std::optional<LiveSymmetry> symmetry_;
  std::optional<PinKeeper> pin_keeper_;
  std::vector<LooseFoot> loose_feet_;
  DragFeedback feedback_;
  Vec3d last_point_world_;
  float figure_size_ = 0;
  std::uint32_t skeleton_revision_;
  bool has_moved_ = false;
  bool is_trailing_ = false;
  bool is_over_ = false;
};

}  // namespace limber
