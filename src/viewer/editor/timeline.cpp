#include "viewer/editor/timeline.h"

#include "viewer/editor/editor.h"

namespace limber::viewer {
namespace {

constexpr double kEmptyRangeSeconds = 2;
constexpr double kLastFrame = 1e8;
/// Keys nearer than this, in frames, show as one.
constexpr double kSameFrame = 1e-3;
constexpr std::array kJointChannels = {Channel::Rotation, Channel::Translation, Channel::Scale};

KeyOwners owners_in(const Editor& editor, Lane lane) {
  if (lane == Lane::All) return {};
  if (editor.selection().handle() >= 0) return {.handles = std::vector{editor.selection().handle()}};
  return {.joints = editor.selection().joints()};
}

}  // namespace

bool Timeline::follow(const Document& document) {
  const double seconds = document.active_clip < 0 ? 0 : document.clips[document.active_clip]->duration();
  const bool has_new_figures = figures_ != document.figures;
  // A clip that a key has just made, or whose making was undone, is not another: the view must hold still.
  const bool has_other_clip =
      has_new_figures || (clip_ != document.active_clip && clip_count_ == document.clips.size());
  if (has_other_clip) {
    figures_ = document.figures;
    fitted_seconds_ = seconds > 0 ? seconds : kEmptyRangeSeconds;
  }
  fitted_seconds_ = std::max(fitted_seconds_, seconds);
  range_ = document.play_range.value_or(PlayRange{0, std::min(fitted_seconds_, kLastFrame / document.fps)});
  is_playing_ &= !has_new_figures;
  clip_ = document.active_clip;
  clip_count_ = document.clips.size();
  fps_ = document.fps;
  return has_other_clip;
}

void Timeline::set_open(Editor& editor, bool opens) {
  is_open_ = opens;
  if (!opens) set_playing(editor, false);
}

void Timeline::set_range(Editor& editor, double start_frame, double end_frame) const {
  editor.edit([&](Scene& scene) { scene.set_play_range({start_frame / fps_, end_frame / fps_}); });
}

void Timeline::seek(Editor& editor, double frame) {
  if (editor.baker.is_running() || frame == editor.scene().document().frame) return;
  editor.commit();
  picked_key_.reset();
  editor.playback.show(editor.scene(), std::clamp(frame, 0.0, kLastFrame));
  editor.emit("input");
}

void Timeline::set_playing(Editor& editor, bool plays) {
  if (plays == is_playing_ || editor.baker.is_running()) return;
  is_playing_ = plays;
  if (plays) return;
  seek(editor, std::nearbyint(editor.scene().document().frame));
  editor.emit("change");
}

void Timeline::tick(Editor& editor, double seconds) {
  if (!is_playing_ || editor.history().is_open()) return;
  const double since_start = std::max(editor.scene().document().frame - start_frame(), 0.0) + (seconds * fps_);
  seek(editor, start_frame() + std::fmod(since_start, end_frame() - start_frame()));
}

const std::vector<double>& Timeline::key_frames(const Editor& editor, Lane lane) {
  const Document& document = editor.scene().document();
  LaneCache wanted{.owners = owners_in(editor, lane), .fps = document.fps};
  if (document.active_clip >= 0) wanted.clip = document.clips[document.active_clip];
  LaneCache& cache = lanes_[static_cast<size_t>(lane)];
  if (cache.clip == wanted.clip && cache.fps == wanted.fps && cache.owners.joints == wanted.owners.joints &&
      cache.owners.handles == wanted.owners.handles) {
    return cache.frames;
  }
  cache = std::move(wanted);
  if (!cache.clip) return cache.frames;
  const std::vector<double>* previous = nullptr;
  for (const auto& [id, curve] : (*cache.clip)->tracks) {
    if (!cache.owners.includes(id) || (previous != nullptr && *previous == *curve->times)) continue;
    previous = &*curve->times;
    for (const double seconds : *previous) {
      const double frame = seconds * cache.fps;
      const double whole = std::nearbyint(frame);
      cache.frames.push_back(std::abs(frame - whole) < kSameFrame ? whole : frame);
    }
  }
  std::ranges::sort(cache.frames);
  const auto repeats = std::ranges::unique(cache.frames, [](double a, double b) { return b - a < kSameFrame; });
  cache.frames.erase(repeats.begin(), repeats.end());
  return cache.frames;
}

void Timeline::pick_key(Editor& editor, PickedKey key) {
  set_playing(editor, false);
  seek(editor, key.frame);
  picked_key_ = key;
}

std::optional<PickedKey> Timeline::picked_key(const Editor& editor) {
  if (!picked_key_ || picked_key_->frame != editor.scene().document().frame) return std::nullopt;
  return std::ranges::binary_search(key_frames(editor, picked_key_->lane), picked_key_->frame) ? picked_key_
                                                                                               : std::nullopt;
}

std::optional<PickedKey> Timeline::key_at_hand(const Editor& editor) {
  if (const auto picked = picked_key(editor)) return picked;
  const PickedKey key{editor.selection().handle() >= 0 ? Lane::Picked : Lane::All, editor.scene().document().frame};
  return std::ranges::binary_search(key_frames(editor, key.lane), key.frame) ? std::optional(key) : std::nullopt;
}

void Timeline::set_key(Editor& editor) {
  editor.edit_once([&](Scene& scene) {
    const Document& document = scene.document();
    const double frame = std::max(is_playing_ ? std::nearbyint(document.frame) : document.frame, 0.0);
    const int picked = editor.selection().handle();
    for (const Handle& handle : document.handles) {
      if (picked < 0 ? handle.enabled : handle.id == picked)
        key_handle(scene, handle.id, frame, channels_in_use(handle), interpolation_);
    }
    if (picked >= 0) return;
    // The FK pose, so that what the handles do stays theirs until it is baked.
    Clip clip = clip_to_edit(document);
    for (int joint = 0; joint < scene.skeleton().size(); ++joint) {
      if (!scene.skeleton()[joint].posable) continue;
      for (const Channel channel : kJointChannels) {
        clip.edit({joint, channel})
            .set_key(frame / document.fps, values_of(document.fk_pose[joint], channel), interpolation_);
      }
    }
    scene.replace_active_clip(std::move(clip));
  });
}

void Timeline::delete_key(Editor& editor) {
  const std::optional<PickedKey> key = key_at_hand(editor);
  if (!key) return;
  editor.edit_once([&](Scene& scene) {
    delete_keys(scene, key->frame - kSameFrame, key->frame + kSameFrame, owners_in(editor, key->lane));
    scene.set_frame(key->frame);
  });
}

void Timeline::move_key(Editor& editor, PickedKey key, double to_frame) {
  if (to_frame == key.frame) return;
  editor.edit_once([&](Scene& scene) {
    move_keys(scene, key.frame - kSameFrame, key.frame + kSameFrame, to_frame - key.frame, owners_in(editor, key.lane));
    scene.set_frame(to_frame);
    picked_key_ = {key.lane, to_frame};
  });
}

void Timeline::set_interpolation(Editor& editor, Interpolation interpolation) {
  interpolation_ = interpolation;
  const std::optional<PickedKey> key = picked_key(editor);
  if (!key) return;
  editor.edit_once([&](Scene& scene) {
    const KeyOwners owners = owners_in(editor, key->lane);
    Clip clip = *scene.active_clip();
    for (const auto& [id, curve] : scene.active_clip()->tracks) {
      const auto [first, last] = curve->keys_within((key->frame - kSameFrame) / fps_, (key->frame + kSameFrame) / fps_);
      for (int k = first; k < last && owners.includes(id); ++k) clip.edit(id).modes[k] = interpolation;
    }
    scene.replace_active_clip(std::move(clip));
  });
}

void Timeline::add_clip(Editor& editor) {
  editor.edit_once([](Scene& scene) {
    scene.set_active_clip(-1);
    scene.replace_active_clip(clip_to_edit(scene.document()));
  });
}

std::optional<AutoKey> Timeline::auto_key(const Document& document) const {
  if (!keys_automatically || !is_open_) return std::nullopt;
  const double frame = std::max(is_playing_ ? std::nearbyint(document.frame) : document.frame, 0.0);
  return AutoKey{frame, start_frame(), interpolation_};
}

}  // namespace limber::viewer
