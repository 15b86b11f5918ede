#include "scene/key_selection.h"

#include "base/error.h"
#include "scene/stored.h"

namespace limber {
namespace {

/// Stretching or squeezing may not bring keys nearer than this, in frames.
constexpr double kLeastGap = 0.01;

/// Calls `change(curve)` for each of the owners' curves that has a selected key, and takes what it returns.
void change_selected(Scene& scene, const KeySelection& selection, FunctionRef<Curve(const Curve&)> change) {
  const Clip* const original = scene.active_clip();
  if (original == nullptr) return;
  Clip clip = *original;
  const auto is_matched = [](int match) { return match >= 0; };
  for (const auto& [id, curve] : original->tracks) {
    if (selection.owners.includes(id) &&
        std::ranges::any_of(match_frames(*curve, selection.frames, scene.document().fps), is_matched))
      clip.replace(id, change(*curve));
  }
  scene.replace_active_clip(std::move(clip));
}

void check_landing(std::span<const double> frames) {
  if (frames.front() < 0) refuse({"keys cannot go before frame 0, but one would land at ", frames.front()});
  check_frame(frames.front());
  check_frame(frames.back());
}

bool have_same_joints(const Skeleton& a, const Skeleton& b) {
  return std::ranges::equal(a.joints(), b.joints(), [](const Joint& one, const Joint& other) {
    return one.parent == other.parent && one.name == other.name;
  });
}

bool is_still_there(const Document& document, const CopiedKeys& copied, TrackId id) {
  if (id.is_of_joint() || id.is_of_prop()) return has_owner(id, document);
  if (id.is_of_morph())
    return id.owner < count(*document.morphs) && (*document.morphs)[id.owner].name == (*copied.morphs)[id.owner].name;
  const auto now = std::ranges::find(document.handles, id.owner, &Handle::id);
  return now != document.handles.end() && now->end == std::ranges::find(copied.handles, id.owner, &Handle::id)->end;
}

}  // namespace

std::vector<double> key_frames_of(const Clip& clip, const KeyOwners& owners, double fps) {
  std::vector<double> frames;
  const Curve* previous = nullptr;
  for (const auto& [id, curve] : clip.tracks) {
    if (!owners.includes(id)) continue;
    const bool is_known = previous != nullptr && (previous->times == curve->times || *previous->times == *curve->times);
    if (!is_known) add_key_frames(*curve->times, fps, frames);
    previous = &*curve;
  }
  return frames;
}

std::vector<double> spread_frames(std::span<const double> frames, double first, double last) {
  std::vector<double> spread;
  for (const double frame : frames) {
    const double stretch = frames.size() > 1 ? (last - first) / (frames.back() - frames.front()) : 1;
    const double landing = first + ((frame - frames.front()) * stretch);
    const double whole = std::nearbyint(landing);
    spread.push_back(std::abs(landing - whole) <= frame_slack(whole) ? whole : landing);
  }
  return spread;
}

std::vector<double> retime_keys(Scene& scene, const KeySelection& selection, double first_frame, double last_frame) {
  const std::vector<double>& from = selection.frames;
  std::vector<double> to = spread_frames(from, first_frame, last_frame);
  if (to == from) return to;
  check_landing(to);
  for (int i = 1; i < count(to); ++i) {
    if (!(to[i] - to[i - 1] >= std::min(kLeastGap, 0.99 * (from[i] - from[i - 1]))))
      refuse({"the keys do not fit between frames ", first_frame, " and ", last_frame});
  }
  const double fps = scene.document().fps;
  change_selected(scene, selection, [&](const Curve& curve) {
    return with_keys(keys_not_at(curve, from, fps), retimed_keys(curve, from, to, fps), fps);
  });
  return to;
}

void delete_keys(Scene& scene, const KeySelection& selection) {
  change_selected(scene, selection,
                  [&](const Curve& curve) { return keys_not_at(curve, selection.frames, scene.document().fps); });
}

void set_key_interpolation(Scene& scene, const KeySelection& selection, Interpolation interpolation) {
  change_selected(scene, selection, [&](Curve curve) {
    const std::vector<int> matches = match_frames(curve, selection.frames, scene.document().fps);
    for (int key = 0; key < curve.size(); ++key) {
      if (matches[key] >= 0) curve.modes[key] = interpolation;
    }
    return curve;
  });
}

CopiedKeys copy_keys(const Scene& scene, const KeySelection& selection) {
  const Document& document = scene.document();
  CopiedKeys copied{selection, {}, document.fps, document.skeleton, document.handles, document.morphs};
  if (scene.active_clip() == nullptr) return copied;
  for (const auto& [id, curve] : scene.active_clip()->tracks) {
    if (!selection.owners.includes(id)) continue;
    if (Curve keys = keys_at(*curve, selection.frames, document.fps); keys.size() > 0)
      copied.tracks.push_back({id, std::move(keys)});
  }
  return copied;
}

std::vector<double> paste_keys(Scene& scene, const CopiedKeys& copied, double frame) {
  const Document& document = scene.document();
  if (!have_same_joints(*copied.skeleton, scene.skeleton())) refuse({"the keys were copied from another skeleton"});
  const auto can_be_pasted = [&](const Track& track) { return is_still_there(document, copied, track.id); };
  if (std::ranges::none_of(copied.tracks, can_be_pasted)) refuse({"none of the copied keys has an owner here"});
  // Keys keep their distances in seconds, whatever the frame rate is now.
  std::vector<double> from = copied.selection.frames;
  for (double& copied_frame : from) copied_frame *= document.fps / copied.fps;
  std::vector<double> to = spread_frames(from, frame, frame + (from.back() - from.front()));
  check_landing(to);

  Clip clip = clip_to_edit(document);
  for (const Track& track : copied.tracks) {
    if (!can_be_pasted(track)) continue;
    Curve keys = retimed_keys(*track.curve, from, to, document.fps);
    const Curve* const curve = clip.find(track.id);
    if (curve != nullptr && curve->width != keys.width)
      refuse({"the copied curve has ", keys.width / 3, " points, but the handle's keys have ", curve->width / 3});
    clip.replace(track.id, curve == nullptr ? std::move(keys) : with_keys(*curve, keys, document.fps));
  }
  scene.replace_active_clip(std::move(clip));
  return to;
}

}  // namespace limber
