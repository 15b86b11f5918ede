#include "viewer/editor/playback.h"

#include "base/error.h"
#include "posing/body_playback.h"
#include "posing/grips.h"
#include "scene/keys.h"

namespace limber::viewer {
namespace {

constexpr double kLeastCheckpointFrames = 30;
constexpr double kMostCheckpoints = 200;

/// All that a simulation depends on, with whatever the clip overwrites taken from its start.
Document inputs_of(const Document& document) {
  Document inputs = document;
  const Clip& clip = *document.clips[document.active_clip];
  clip.sample(0, inputs.fk_pose);
  sample_handles(clip, 0, inputs.handles);
  for (Handle& handle : inputs.handles) handle.target_remainder.setZero();
  inputs.shown_pose = inputs.fk_pose;
  std::ranges::fill(inputs.morph_weights, 0.0F);
  static const Shared<std::vector<Prop>> no_props;
  if (grip_pairs(inputs).empty()) inputs.props = no_props;
  inputs.frame = 0;
  inputs.camera.reset();
  inputs.light = {};
  inputs.reference = {};
  inputs.play_range.reset();
  inputs.pins.clear();
  inputs.pin_places.clear();
  return inputs;
}

}  // namespace

bool Playback::prepare(const Scene& scene) {
  Document inputs = inputs_of(scene.document());
  if (run_ && run_->document == inputs) return true;
  run_.reset();
  try {
    BakePlan plan = plan_bake(inputs, with_body_playback(scene, {.bakes_everything = true}));
    run_ = std::make_unique<Run>(Run{std::move(inputs), std::move(plan)});
  } catch (const Error&) {
    return false;
  }
  const Document& document = run_->document;
  run_->checkpoints.emplace_back(document, *document.clips[document.active_clip], run_->plan, false);
  return true;
}

const Pose& Playback::simulate(double frame) {
  const Schedule& schedule = run_->plan.schedule;
  // After the last key, nothing moves.
  frame = std::min(frame, std::ceil(schedule.end));
  std::vector<Simulation>& checkpoints = run_->checkpoints;
  std::optional<Simulation>& latest = run_->latest;
  const auto later =
      std::ranges::upper_bound(checkpoints.begin() + 1, checkpoints.end(), frame, {}, &Simulation::frame);
  if (!latest || frame < run_->latest_frame || latest->frame() < (later - 1)->frame()) latest.emplace(*(later - 1));
  run_->latest_frame = frame;
  const double spacing = std::max(kLeastCheckpointFrames, (schedule.end - schedule.origin) / kMostCheckpoints);
  for (bool is_there = false; !is_there;) {
    is_there = latest->approach(frame);
    if (latest->frame() >= checkpoints.back().frame() + spacing) checkpoints.push_back(*latest);
  }
  return latest->pose();
}

void Playback::show(Scene& scene, double frame) {
  play_frame(scene, frame);
  const auto remembers = [](const Handle& handle) { return handle.enabled && handle.solver->has_memory(); };
  const Clip* const clip = scene.active_clip();
  if (clip == nullptr || clip->tracks.empty() || std::ranges::none_of(scene.document().handles, remembers)) {
    run_.reset();
  } else if (prepare(scene)) {
    scene.take_solution(simulate(frame));
  }
}

}  // namespace limber::viewer
