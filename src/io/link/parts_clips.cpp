#include "base/capacity.h"
#include "io/link/parts.h"
#include "math/checks.h"
#include "scene/stored.h"

namespace limber::link {
namespace {

void code_times(Coder& coder, std::vector<double>& times, double fps) {
  times.resize(coder.size(count(times), 2));
  int last_frame = -1;
  for (double& seconds : times) {
    const double frame = std::round(seconds * fps);
    if (coder.flag(frame > last_frame && frame < 1e6 && frame / fps == seconds)) {
      last_frame = coder.integer(coder.is_reading() ? 0 : static_cast<int>(frame), last_frame + 1);
      seconds = last_frame / fps;
    } else {
      coder.real(seconds);
    }
  }
}

/// Each key is set against the one before. Rotations that differ from it are measured from `rest`, so that their
/// rounding does not add up.
void code_values(Coder& coder, Curve& curve, const Quat& rest) {
  Interpolation mode = Interpolation::Linear;
  for (int key = 0; key < count(*curve.times); ++key) {
    if (coder.is_reading()) {
      curve.modes.push_back(mode);
      curve.values.resize(curve.values.size() + curve.width);
    }
    if (coder.flag(curve.modes[key] != mode))
      mode = curve.modes[key] = static_cast<Interpolation>(coder.fixed(static_cast<unsigned>(curve.modes[key]), 2));
    float* const value = &curve.values[static_cast<size_t>(key) * curve.width];
    // Tangents are of the very numbers that were stored, sign and all.
    if (curve.is_rotation && curve.tangents.empty()) {
      Quat rotation(value);
      coder.rotation(rotation, rest, kPoseWidth);
      std::copy_n(rotation.coeffs().data(), 4, value);
      continue;
    }
    for (int k = 0; k < curve.width; ++k) coder.real(value[k], key == 0 ? 0 : value[k - curve.width]);
  }
}

void code_track(Coder& coder, Track& track, const Track* before, const Document& document) {
  TrackId& id = track.id;
  const int owner = coder.integer(id.owner, before == nullptr ? 0 : before->id.owner);
  // These are joints' and handles' tracks, which share no channel. Other owners' tracks belong in a section.
  id = {owner, static_cast<Channel>(coder.fixed(static_cast<unsigned>(id.channel), 4))};
  if (!id.is_valid() || !has_owner(id, document) || (before != nullptr && id <= before->id))
    reject("it has keys of a joint or handle that it has not");
  code_curve(coder, track, before, document);
}

}  // namespace

void code_curve(Coder& coder, Track& track, const Track* before, const Document& document) {
  const TrackId id = track.id;
  Curve& curve = track.curve.edit();
  if (coder.is_reading()) curve = empty_curve(id.channel);
  if (id.channel == Channel::CurvePoints)
    curve.width = 3 * std::clamp<int>(coder.size(curve.width / 3, 3), 1, capacity::kCurvePoints);
  if (before != nullptr && coder.flag(*curve.times == *before->curve->times)) {
    curve.times = before->curve->times;
  } else {
    code_times(coder, curve.times.edit(), document.fps);
  }
  curve.tangents.resize(coder.size(count(curve.tangents)));
  for (float& tangent : curve.tangents) coder.real(tangent);
  code_values(coder, curve, id.is_of_joint() ? (*document.skeleton)[id.owner].rest.rotation : Quat::Identity());
  const bool has_right_tangents = curve.tangents.empty() || curve.tangents.size() == 2 * curve.values.size();
  if (curve.size() == 0 || !has_right_tangents || !has_usable_keys(curve)) reject("it has damaged keys");
}

void code_clips(Coder& coder, Document& document) {
  document.clips.resize(coder.size(count(document.clips), 4));
  if (document.clips.empty()) return;
  for (Shared<Clip>& shared : document.clips) {
    Clip& clip = shared.edit();
    coder.words(clip.name);
    coder.real(clip.least_duration);
    check_between(clip.least_duration, 0, 1e9, "a clip's duration");
    // These have sections.
    std::erase_if(clip.tracks, [](const Track& track) { return track.id.is_of_morph() || track.id.is_of_prop(); });
    clip.tracks.resize(coder.size(count(clip.tracks), 8));
    for (int t = 0; t < count(clip.tracks); ++t)
      code_track(coder, clip.tracks[t], t == 0 ? nullptr : &clip.tracks[t - 1], document);
  }
  document.active_clip = coder.integer(document.active_clip);
  check_between(document.active_clip, -1, count(document.clips) - 1, "the active clip");
  if (!coder.has(document.play_range, PlayRange())) return;
  coder.real(document.play_range->start_seconds);
  coder.real(document.play_range->end_seconds);
  check_play_range(*document.play_range);
}

}  // namespace limber::link
