#pragma once

#include "bake/simulation.h"
#include "scene/scene.h"

namespace limber::viewer {

/// Shows each frame as a bake would key it. Multi-chain IK depends on the frames before, so it is simulated from the
/// clip's start, and the simulation is kept at intervals for as long as nothing that it depends on changes.
class Playback {
 public:
  void show(Scene& scene, double frame);

 private:
  /// The simulations borrow the rest, so it must not move.
  struct Run {
    Document document;
    BakePlan plan;
    /// In order of frame.
    std::vector<Simulation> checkpoints;
    std::optional<Simulation> latest;
    double latest_frame = 0;
  };

  /// Makes `run_` one of this document. Returns false if the clip is too long to simulate.
  bool prepare(const Scene& scene);
  const Pose& simulate(double frame);

  std::unique_ptr<Run> run_;
};

}  // namespace limber::viewer
