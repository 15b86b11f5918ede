#include "viewer/editor/timeline.h"

#include "posing/props.h"
#include "scene/props.h"
#include "viewer/editor/editor.h"

namespace limber::viewer {
namespace {

constexpr double kEmptyRangeSeconds = 2;
constexpr double kLastFrame = 1e8;
constexpr std::array kJointChannels = {Channel::Rotation, Channel::Translation, Channel::Scale};

}  // namespace

bool Timeline::follow(const Document& document) {
  const Clip* const clip = document.active_clip < 0 ? nullptr : &*document.clips[document.active_clip];
  const double seconds = clip == nullptr ? 0 : clip->duration();
  const std::string_view name = clip == nullptr ? std::string_view() : clip->name;
  const bool has_new_figures = figures_ != document.figures;
  const bool has_new_index = clip_ != document.active_clip;
  // The view must hold still for a clip that a key has just made, or whose making was undone, and for an edit of the
  // rig, which changes the figures but not the clip.
  const bool has_other_clip = figures_.empty() || (has_new_figures && (has_new_index || name != clip_name_)) ||
                              (has_new_index && clip_count_ == document.clips.size());
  if (has_other_clip) {
    fitted_seconds_ = seconds > 0 ? seconds : kEmptyRangeSeconds;
    window.show_all();
  }
  if (has_other_clip || has_new_index) lanes.select_none();
  if (has_new_figures) figures_ = document.figures;
  fitted_seconds_ = std::max(fitted_seconds_, seconds);
  range_ = document.play_range.value_or(PlayRange{0, std::min(fitted_seconds_, kLastFrame / document.fps)});
  is_playing_ &= !has_new_figures;
  clip_ = document.active_clip;
  clip_name_ = name;
  clip_count_ = document.clips.size();
  fps_ = document.fps;
  window.set_range(start_frame(), end_frame());
  return has_other_clip;
}

void Timeline::start_over(const Document& document) {
  figures_.clear();
  is_open_ |= may_unfold_itself && document.active_clip >= 0 && document.clips[document.active_clip]->duration() > 0;
}

void Timeline::refit() { fitted_seconds_ = std::min(fitted_seconds_, kEmptyRangeSeconds); }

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
  if (lanes.selection(editor).frames.size() == 1) lanes.select_none();
  editor.playback.show(editor.scene(), std::clamp(frame, 0.0, kLastFrame));
  window.reveal(frame);
  editor.emit("input");
}

void Timeline::scrub(Editor& editor, double frame) {
  seek(editor, std::clamp(std::nearbyint(frame), std::ceil(window.start_frame()), std::floor(window.end_frame())));
}

void Timeline::set_playing(Editor& editor, bool plays) {
  if (plays == is_playing_ || editor.baker.is_running()) return;
  is_playing_ = plays;
  if (plays && !loops && editor.scene().document().frame >= end_frame()) seek(editor, start_frame());
  if (plays) return;
  seek(editor, std::nearbyint(editor.scene().document().frame));
  editor.emit("change");
}

void Timeline::tick(Editor& editor, double seconds) {
  if (!is_playing_ || editor.history().is_open()) return;
  const double since_start = std::max(editor.scene().document().frame - start_frame(), 0.0) + (seconds * fps_);
  const double length = end_frame() - start_frame();
  seek(editor, start_frame() + (loops ? std::fmod(since_start, length) : std::min(since_start, length)));
  if (!loops && since_start >= length) set_playing(editor, false);
}

void Timeline::set_key(Editor& editor) {
  editor.edit_once([&](Scene& scene) {
    const Document& document = scene.document();
    const double frame = std::max(is_playing_ ? std::nearbyint(document.frame) : document.frame, 0.0);
    const int picked = editor.selection().handle();
    const Document before = document;
    // One that is held goes where the pose takes it.
    if (const Prop* const prop = editor.picked_prop(); prop != nullptr && prop->grips.empty()) {
      key_prop(scene, prop->id, frame / document.fps, interpolation);
      return keep_keyed_poses(scene, before, {frame, frame, interpolation});
    }
    for (const Handle& handle : document.handles) {
      if (picked < 0 ? handle.enabled : handle.id == picked)
        key_handle(scene, handle.id, frame, channels_in_use(handle), interpolation);
    }
    if (picked >= 0) return keep_keyed_poses(scene, before, {frame, frame, interpolation});
    // The FK pose, so that what the handles do stays theirs until it is baked.
    std::vector<KeyValue> keys;
    for (int joint = 0; joint < scene.skeleton().size(); ++joint) {
      if (!scene.skeleton()[joint].posable) continue;
      for (const Channel channel : kJointChannels)
        keys.push_back({{joint, channel}, values_of(document.fk_pose[joint], channel)});
    }
    add_morph_keys(document, keys);
    add_prop_keys(before, keys);
    scene.set_keys(frame / document.fps, keys, interpolation);
    keep_keyed_poses(scene, before, {frame, frame, interpolation});
  });
}

std::optional<AutoKey> Timeline::auto_key(const Document& document) const {
  if (!keys_automatically || !is_open_) return std::nullopt;
  const double frame = std::max(is_playing_ ? std::nearbyint(document.frame) : document.frame, 0.0);
  return AutoKey{frame, start_frame(), interpolation};
}

}  // namespace limber::viewer
