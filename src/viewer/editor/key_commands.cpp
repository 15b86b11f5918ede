#include "viewer/editor/key_commands.h"

#include "base/text.h"
#include "math/rotation.h"
#include "scene/clips.h"
#include "scene/long_turn.h"

namespace limber::viewer {
namespace {

std::vector<double> selected_in(Editor& editor, Lane lane) {
  KeyLanes& lanes = editor.timeline.lanes;
  return lanes.selected_lane() == lane ? lanes.selection(editor).frames : std::vector<double>();
}

/// An edit of the selected keys, if there are any, after which the pose at the playhead is sampled anew.
bool edit_selected(Editor& editor, const std::function<void(Scene&, const KeySelection&)>& change) {
  editor.commit();
  const KeySelection selection = editor.timeline.lanes.selection(editor);
  return !selection.frames.empty() && editor.edit_once([&](Scene& scene) {
    change(scene, selection);
    editor.playback.show(scene, scene.document().frame);
  });
}

std::optional<double> key_at_playhead(Editor& editor, Lane lane) {
  const double frame = editor.scene().document().frame;
  return frame_near(editor.timeline.key_frames(editor, lane), frame, frame_slack(frame));
}

const Curve& picked_rotations(const Editor& editor) {
  return *editor.scene().active_clip()->find({editor.selection().joint(), Channel::Rotation});
}

/// In the picked joint's space. A whole figure turns about the nearest of its parent's axes, so that hips which are
/// tilted spin about the vertical and do not wobble.
Vec3 axis_of_turn(const Editor& editor, const SelectedTurn& turn, int axis) {
  if (editor.scene().skeleton().posable_parent(editor.selection().joint()) >= 0) return Vec3::Unit(axis);
  const Quat start = Quat(picked_rotations(editor).value(turn.from_key).data()).normalized();
  const Vec3 axis_parent = start * Vec3::Unit(axis);
  int nearest = 0;
  axis_parent.cwiseAbs().maxCoeff(&nearest);
  return start.conjugate() * Vec3(Vec3::Unit(nearest) * (axis_parent[nearest] < 0 ? -1.0F : 1.0F));
}

}  // namespace

void pick_key(Editor& editor, Lane lane, double frame) {
  editor.timeline.set_playing(editor, false);
  editor.timeline.seek(editor, frame);
  editor.timeline.lanes.select(editor, lane, {&frame, 1});
}

void toggle_key(Editor& editor, Lane lane, double frame) {
  std::vector<double> frames = selected_in(editor, lane);
  if (std::erase(frames, frame) == 0) frames.insert(std::ranges::lower_bound(frames, frame), frame);
  editor.timeline.lanes.select(editor, lane, frames);
}

void select_keys(Editor& editor, Lane lane, double first_frame, double last_frame, bool adds) {
  const std::vector<double> kept = adds ? selected_in(editor, lane) : std::vector<double>();
  std::vector<double> frames = editor.timeline.key_frames(editor, lane);
  std::erase_if(frames, [&](double frame) {
    const bool is_within = frame >= first_frame - frame_slack(frame) && frame <= last_frame + frame_slack(frame);
    return !is_within && !std::ranges::binary_search(kept, frame);
  });
  editor.timeline.lanes.select(editor, lane, frames);
}

Lane lane_at_hand(Editor& editor) {
  KeyLanes& lanes = editor.timeline.lanes;
  if (!lanes.selection(editor).frames.empty()) return lanes.selected_lane();
  return editor.selection().handle() >= 0 || editor.selection().prop() >= 0 ? Lane::Picked : Lane::All;
}

void select_all_keys(Editor& editor, Lane lane) {
  editor.timeline.lanes.select(editor, lane, editor.timeline.key_frames(editor, lane));
}

void step_to_key(Editor& editor, int direction, bool adds) {
  const Lane lane = lane_at_hand(editor);
  const double from = editor.scene().document().frame;
  const std::vector<double>& frames = editor.timeline.key_frames(editor, lane);
  const auto next = std::ranges::lower_bound(frames, from + (direction * frame_slack(from)));
  if (next == (direction > 0 ? frames.end() : frames.begin())) return;
  const double to = direction > 0 ? *next : next[-1];
  const std::vector<double> kept = selected_in(editor, lane);
  pick_key(editor, lane, to);
  if (adds) {
    editor.timeline.lanes.select(editor, lane, kept);
    select_keys(editor, lane, std::min(from, to), std::max(from, to), true);
  }
  editor.emit("change");
}

bool has_keys_at_hand(Editor& editor) {
  return !editor.timeline.lanes.selection(editor).frames.empty() || key_at_playhead(editor, lane_at_hand(editor));
}

void delete_keys_at_hand(Editor& editor) {
  const double frame = editor.scene().document().frame;
  if (editor.timeline.lanes.selection(editor).frames.empty()) select_keys(editor, lane_at_hand(editor), frame, frame);
  edit_selected(editor, [](Scene& scene, const KeySelection& selection) { delete_keys(scene, selection); });
}

void retime_selected_keys(Editor& editor, double first_frame, double last_frame) {
  const std::vector<double>& selected = editor.timeline.lanes.selection(editor).frames;
  if (spread_frames(selected, first_frame, last_frame) == selected) return;
  std::vector<double> frames;
  const bool has_worked = edit_selected(editor, [&](Scene& scene, const KeySelection& selection) {
    frames = retime_keys(scene, selection, first_frame, last_frame);
    if (frames.size() == 1) scene.set_frame(frames[0]);
  });
  if (has_worked) editor.timeline.lanes.select(editor, editor.timeline.lanes.selected_lane(), frames);
}

void move_key(Editor& editor, Lane lane, double from_frame, double to_frame) {
  select_keys(editor, lane, from_frame, from_frame);
  retime_selected_keys(editor, to_frame, to_frame);
}

void copy_selected_keys(Editor& editor) {
  const KeySelection& selection = editor.timeline.lanes.selection(editor);
  if (selection.frames.empty()) return;
  editor.timeline.copied_keys = copy_keys(editor.scene(), selection);
  const size_t keys = selection.frames.size();
  editor.notice = {text({"Copied ", keys, keys == 1 ? " key" : " keys", ", to paste at the playhead."}), Tone::Good};
}

void paste_copied_keys(Editor& editor) {
  Timeline& timeline = editor.timeline;
  if (!timeline.copied_keys) return;
  timeline.set_playing(editor, false);
  std::vector<double> frames;
  const bool has_worked = editor.edit_once([&](Scene& scene) {
    const Document before = scene.document();
    frames = paste_keys(scene, *timeline.copied_keys, before.frame);
    keep_keyed_poses(scene, before, {frames[0], frames[0], timeline.interpolation}, frames.back() - frames[0]);
    editor.playback.show(scene, scene.document().frame);
  });
  // They are selected only in a lane of just their owners, as any other would take in other keys.
  const KeyOwners& owners = timeline.copied_keys->selection.owners;
  const Lane lane = owners == KeyOwners() ? Lane::All : Lane::Picked;
  if (!has_worked) return;
  timeline.lanes.select(editor, lane, frames);
  if (timeline.lanes.selection(editor).owners != owners) timeline.lanes.select_none();
}

void mirror_selected_keys(Editor& editor) { edit_selected(editor, mirror_keys); }

void choose_interpolation(Editor& editor, Interpolation interpolation) {
  editor.timeline.interpolation = interpolation;
  edit_selected(editor, [&](Scene& scene, const KeySelection& selection) {
    set_key_interpolation(scene, selection, interpolation);
  });
}

std::optional<SelectedTurn> selected_turn(Editor& editor) {
  const KeySelection& selection = editor.timeline.lanes.selection(editor);
  const TrackId id{editor.selection().joint(), Channel::Rotation};
  if (selection.frames.empty() || id.owner < 0 || !selection.owners.includes(id)) return std::nullopt;
  const Curve* const curve = editor.scene().active_clip()->find(id);
  if (curve == nullptr) return std::nullopt;
  const double fps = editor.scene().document().fps;
  const std::vector<int> matches = match_frames(*curve, selection.frames, fps);
  int first = 0;
  int last = curve->size() - 1;
  while (last >= 0 && matches[last] < 0) --last;
  if (last < 1) return std::nullopt;
  while (first < last - 1 && matches[first] < 0) ++first;
  return SelectedTurn{curve->time(first) * fps, curve->time(last) * fps, first, last};
}

float degrees_of(const Editor& editor, const SelectedTurn& turn, int axis) {
  return degrees_turned(picked_rotations(editor), turn.from_key, turn.to_key, axis_of_turn(editor, turn, axis));
}

std::optional<int> main_axis_of(const Editor& editor, const SelectedTurn& turn) {
  const Curve& curve = picked_rotations(editor);
  Vec3 sum = kZeroVector;
  for (int key = turn.from_key; key < turn.to_key; ++key)
    sum += to_rotation_vector(Quat(curve.value(key).data()).conjugate() * Quat(curve.value(key + 1).data()));
  int axis = 0;
  return sum.cwiseAbs().maxCoeff(&axis) > radians(1) ? std::optional(axis) : std::nullopt;
}

void set_selected_turn(Editor& editor, int axis, float degrees) {
  const std::optional<SelectedTurn> turn = selected_turn(editor);
  if (!turn) return;
  const Vec3 axis_local = axis_of_turn(editor, *turn, axis);
  const bool has_worked = edit_selected(editor, [&](Scene& scene, const KeySelection& /*selection*/) {
    set_turn(scene, {axis_local, editor.selection().joint(), turn->from_frame, degrees}, turn->to_frame);
  });
  if (has_worked) select_keys(editor, editor.timeline.lanes.selected_lane(), turn->from_frame, turn->to_frame);
}

void start_clip(Editor& editor) {
  editor.edit_once([](Scene& scene) { scene.set_active_clip(add_clip(scene, new_clip_name(scene.document()))); });
}

void copy_active_clip(Editor& editor) {
  editor.edit_once([](Scene& scene) {
    const std::optional<PlayRange> range = scene.document().play_range;
    scene.set_active_clip(copy_clip(scene, scene.document().active_clip));
    if (range) scene.set_play_range(*range);
  });
}

void rename_active_clip(Editor& editor, const std::string& name) {
  editor.edit_once([&](Scene& scene) { rename_clip(scene, scene.document().active_clip, name); });
}

void remove_active_clip(Editor& editor) {
  editor.edit_once([](Scene& scene) { remove_clip(scene, scene.document().active_clip); });
}

}  // namespace limber::viewer
