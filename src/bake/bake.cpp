#include "bake/bake.h"

#include "base/error.h"
#include "scene/keys.h"

namespace limber {

Bake::Bake(const Scene& scene, BakeOptions options)
    : options_(std::move(options)),
      document_(scene.document()),
      clip_(clip_to_edit(document_)),
      plan_(plan_bake(document_, options_)),
      simulation_(document_, clip_, plan_, options_.range == FrameRange::Current),
      curves_(plan_.curves.size()),
      next_key_(plan_.schedule.start),
      next_subframe_(plan_.schedule.subframe_after(next_key_)) {
  for (int c = 0; c < count(curves_); ++c) {
    curves_[c].id = plan_.curves[c].id;
    curves_[c].samples = curves_[c].subframes = empty_curve(curves_[c].id.channel);
  }
}

Bake::~Bake() = default;

void Bake::stop() { plan_.schedule.end = std::max(key_frame_, plan_.schedule.start); }

void Bake::record(Curve BakedCurve::* which, Shared<std::vector<double>>& times, double frame) {
  times.edit().push_back(frame / document_.fps);
  for (int c = 0; c < count(curves_); ++c) {
    const auto [id, is_compensated] = plan_.curves[c];
    if (which == &BakedCurve::subframes && !is_compensated) continue;
    append_value(curves_[c].*which, values_of(simulation_.pose()[id.owner], id.channel));
  }
}

void Bake::sample() {
  const Schedule& schedule = plan_.schedule;
  if (!simulation_.approach(std::min(next_key_, next_subframe_))) return;
  if (next_subframe_ < next_key_) {
    record(&BakedCurve::subframes, subframe_times_, next_subframe_);
    subframes_.push_back(next_subframe_);
    next_subframe_ = schedule.subframe_after(next_subframe_);
    return;
  }
  record(&BakedCurve::samples, key_times_, next_key_);
  if (simulation_.has_missed()) missed_frames_.push_back(next_key_);
  has_new_key_ = true;
  key_frame_ = next_key_;
  next_key_ = schedule.key_after(next_key_);
}

void Bake::advance() {
  has_new_key_ = false;
  if (is_done_) return;
  const Schedule& schedule = plan_.schedule;
  const float sampling_share = options_.simplifies ? 0.5F : 0.95F;
  float progress = 0;
  if (!is_at_last_key()) {
    sample();
    const double end = options_.range == FrameRange::Current ? plan_.animation_end : schedule.end;
    const double share = (simulation_.frame() - schedule.origin) / std::max(end - schedule.origin, 1e-9);
    progress = sampling_share * static_cast<float>(std::min(share, 1.0));
  } else if (!refinement_) {
    for (BakedCurve& curve : curves_) {
      curve.samples.times = key_times_;
      curve.subframes.times = subframe_times_;
    }
    refinement_.emplace(document_, clip_, plan_, options_, curves_);
  } else {
    is_done_ = refinement_->advance();
    progress = is_done_ ? 1 : sampling_share + ((1 - sampling_share) * refinement_->progress());
  }
  progress_ = std::max(progress_, progress);
}

void Bake::show(Scene& scene) {
  check_fits(scene);
  unshow(scene);
  shown_ = unshown_ = scene.document();
  shown_->frame = key_frame_;
  shown_->shown_pose = simulation_.pose();
  sample_handles(clip_, key_frame_ / document_.fps, shown_->handles);
  scene.restore(*shown_);
}

void Bake::unshow(Scene& scene) {
  if (!shown_) return;
  Document document = scene.document();
  const auto take_back = [](auto& now, const auto& shown, const auto& unshown) {
    for (size_t i = 0; i < std::min(now.size(), shown.size()); ++i) {
      if (now[i] == shown[i]) now[i] = unshown[i];
    }
  };
  if (document.frame == shown_->frame) {
    document.frame = unshown_->frame;
    take_back(document.shown_pose, shown_->shown_pose, unshown_->shown_pose);
    take_back(document.handles, shown_->handles, unshown_->handles);
  }
  shown_.reset();
  scene.restore(std::move(document));
}

void Bake::check_fits(const Scene& scene) const {
  const Document& now = scene.document();
  const int clip = document_.active_clip;
  const char* changed = nullptr;
  if (now.active_clip != clip || (clip >= 0 && now.clips[clip] != document_.clips[clip])) changed = "active clip";
  if (now.fps != document_.fps) changed = "frame rate";
  if (now.skeleton != document_.skeleton) changed = "skeleton";
  if (changed != nullptr) refuse({"the scene's ", changed, " changed during the bake, so nothing was baked"});
}

BakeReport Bake::commit(Scene& scene) {
  unshow(scene);
  check_fits(scene);
  BakeReport report{.worst_error = refinement_->worst_error(), .missed_frames = missed_frames_};
  Clip clip = clip_;
  const Schedule& schedule = plan_.schedule;
  const double first_outside = schedule.start - schedule.slack(schedule.start);
  const double last_outside = schedule.end + schedule.slack(schedule.end);
  Surroundings around{document_.fps, plan_.animation_start<first_outside, plan_.animation_end> last_outside};
  for (const BakedCurve& curve : curves_) {
    // In the other ranges, the first and last baked keys hold, as the handle did.
    if (options_.range == FrameRange::StartEnd)
      around.unkeyed = values_of(document_.fk_pose[curve.id.owner], curve.id.channel);
    report.keys_baked += curve.unsimplified().size();
    report.keys_kept += curve.written().size();
    write_keys(clip, curve.id, curve.written(), around);
  }
  for (int s = 0; s < count(subframes_); ++s) {
    const auto is_set = [s](const BakedCurve& curve) { return !curve.is_set.empty() && curve.is_set[s] != 0; };
    if (std::ranges::any_of(curves_, is_set)) report.compensation_frames.push_back(subframes_[s]);
  }
  if (options_.only_detects) return report;

  Document document = scene.document();
  const auto is_needed = [&](const Handle& handle) {
    const auto is_keyed_outside = [&](const Track& track) {
      return track.id.is_of_handle() && track.id.owner == handle.id &&
             (track.curve->time(0) * document_.fps < first_outside ||
              track.curve->times->back() * document_.fps > last_outside);
    };
    // A chain with no keys of its own would fall back to its FK pose.
    const bool is_unkeyed = options_.range == FrameRange::StartEnd && (around.has_before || around.has_after) &&
                            clip_.find({handle.root, Channel::Rotation}) == nullptr;
    return is_unkeyed || std::ranges::any_of(clip_.tracks, is_keyed_outside);
  };
  for (Handle& handle : document.handles) {
    if (std::ranges::binary_search(plan_.disabled_handles, handle.id))
      handle.enabled &= options_.keeps_needed_handles && is_needed(handle);
  }
  const bool is_whole = !around.has_before && !around.has_after && !options_.joints;
  if (plan_.adjust && is_whole && (options_.disables_multi_chain || options_.bakes_everything))
    document.plays_through_body = false;
  scene.restore(std::move(document));
  scene.replace_active_clip(std::move(clip));
  // Handles that stay on carry on from the new keys, and not from whatever was scrubbed before.
  scene.set_pose(scene.document().fk_pose);
  scene.set_frame(options_.range == FrameRange::Current ? key_frame_ : scene.document().frame);
  return report;
}

BakeReport run_ik(Scene& scene, const BakeOptions& options) {
  Bake bake(scene, options);
  while (!bake.is_done()) bake.advance();
  return bake.commit(scene);
}

}  // namespace limber
