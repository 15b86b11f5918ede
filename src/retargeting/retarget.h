#pragma once

#include "retargeting/grounding.h"

namespace limber::retargeting {

struct Options {
  /// Of the source. Default: its active clip, or else its first.
  std::optional<int> clip;
  /// Default: the source clip's, with a number if that is taken.
  std::optional<std::string> name;
  /// The index of the figure that takes the motion.
  int figure = 0;
  /// The hips rise and fall, but stay over the place where the figure stands.
  bool is_in_place = false;
  /// Feet that are planted in the source are held still, by bending the legs.
  bool locks_feet = true;
};

/// Puts one humanoid's clip on another, as a job that is done a slice at a time on its own copies of both scenes.
/// Nothing changes before commit(), so to cancel, drop the job.
class Job {
 public:
  /// Throws if an option is bad, either figure is no humanoid, or the clip is too long.
  Job(const Scene& scene, const Scene& source, Options options);

  /// Does a little of the work.
  void advance();
  bool is_done() const { return settled_ == count(*seconds_); }
  /// From 0 to 1, and never less than before.
  double progress() const { return (followed_ + settled_) / (2.0 * count(*seconds_)); }

  /// Throws if the scene's skeleton has changed. Other edits do not reach the job, and outlive it.
  void check_fits(const Scene& scene) const;
  /// Once, when done: adds the clip, and returns its index. The active clip stays as it is.
  int commit(Scene& scene);

 private:
  /// The first pass keeps the turns of the bones, and the second makes local keys of them, in the same place.
  struct Keys {
    const Target::Bone* bone;
    std::vector<float> rotations;
    std::vector<float> translations;
  };

  void follow_frames(int end);
  void plan_steps();
  void settle_frames(int end);
  Clip take_clip();

  Options options_;
  Document document_;
  Source source_;
  Target target_;
  /// Of the target's legs to the source's.
  float scale_;
  Shared<std::vector<double>> seconds_;
  std::vector<Keys> keys_;
  /// The source's, scaled; and what takes those to the target's stage.
  std::vector<Vec3> crotches_;
  Vec3 crotch_shift_ = kZeroVector;
  std::array<std::vector<FootFrame>, 2> feet_;
  Grounding grounding_;
  int followed_ = 0;
  int settled_ = 0;
};

/// The whole job at once.
int retarget(Scene& scene, const Scene& source, const Options& options = {});

}  // namespace limber::retargeting
