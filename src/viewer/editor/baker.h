#pragma once

#include "bake/bake.h"

namespace limber::viewer {

class Editor;

/// Runs a bake between the frames that are drawn. Meanwhile the editor takes no edits; the result is one undo step.
class Baker {
 public:
  /// With the settings below. The user is told if it cannot start.
  void run_ik(Editor& editor);
  /// With default settings, but for a start and an end frame.
  void bake_keyframes(Editor& editor);

  bool is_running() const { return job_ != nullptr; }
  /// Whether it runs from the current frame, at the speed of playback, until stopped.
  bool is_open_ended() const { return running_.range == FrameRange::Current; }
  float progress() const { return job_ ? job_->progress() : 0; }
  /// The last frame that has been keyed.
  double frame() const { return job_ ? std::max(job_->key_frame(), 0.0) : 0; }
  /// Does one drawn frame's share of the work. `seconds` have passed since the last.
  void tick(Editor& editor, double seconds);
  /// What Esc does: an open-ended bake keeps what it has keyed, and any other is cancelled.
  void stop(Editor& editor);
  void cancel(Editor& editor);

  /// The last bake's report, for as long as the active clip is as the bake left it; or null.
  const BakeReport* report(const Scene& scene) const;
  bool has_only_detected() const { return running_.only_detects; }

  BakeOptions options{.end_frame = 60};
  bool takes_picked_joints = false;
  /// Shows each key as it is made, and not only the first and the last.
  bool redraws = false;

 private:
  void start(Editor& editor, BakeOptions chosen, bool shows_each_key);
  void work(Scene& scene);
  void finish(Editor& editor);

  std::unique_ptr<Bake> job_;
  BakeOptions running_;
  bool shows_each_key_ = false;
  bool has_shown_ = false;
  /// How far an open-ended bake may have got by now.
  double due_frame_ = 0;
  std::optional<BakeReport> report_;
  std::vector<Shared<Clip>> reported_clips_;
  int reported_clip_ = -1;
};

}  // namespace limber::viewer
