#include "viewer/editor/key_lanes.h"

#include "rig/limbs.h"
#include "viewer/editor/editor.h"

namespace limber::viewer {
namespace {

KeyOwners owners_in(const Editor& editor, Lane lane) {
  if (lane == Lane::All) return {};
  if (editor.selection().handle() >= 0) return {.handles = std::vector{editor.selection().handle()}};
  // Dragging a hand keys the arm that carries it.
  const Skeleton& skeleton = editor.scene().skeleton();
  std::vector<int> moved = editor.selection().joints();
  std::optional<int> picked_prop;
  if (const Prop* const prop = editor.picked_prop()) {
    picked_prop = prop->id;
    for (const limber::Grip& grip : prop->grips) moved.push_back(grip.joint);
  }
  std::vector<int> joints;
  for (const int picked : moved) {
    const int end = chain_end_for(skeleton, -1, picked);
    if (end != picked) joints.push_back(picked);
    for (int joint = end, top = limb_root(skeleton, end); joint >= top; joint = skeleton.parent(joint))
      joints.push_back(joint);
  }
  return {.joints = std::move(joints), .prop = picked_prop};
}

std::vector<double> frames_among(std::span<const double> wanted, std::span<const double> frames) {
  std::vector<double> found;
  for (const double frame : wanted) {
    const std::optional<double> near = frame_near(frames, frame, frame_slack(frame));
    if (near && (found.empty() || *near > found.back())) found.push_back(*near);
  }
  return found;
}

}  // namespace

const std::vector<double>& KeyLanes::frames(const Editor& editor, Lane lane) {
  const Document& document = editor.scene().document();
  Cache wanted{.owners = owners_in(editor, lane), .fps = document.fps};
  if (document.active_clip >= 0) wanted.clip = document.clips[document.active_clip];
  Cache& cache = caches_[static_cast<size_t>(lane)];
  const bool means_the_same = cache.fps == wanted.fps && cache.owners == wanted.owners;
  if (means_the_same && cache.clip == wanted.clip) return cache.frames;
  cache = std::move(wanted);
  if (cache.clip) cache.frames = key_frames_of(**cache.clip, cache.owners, cache.fps);
  if (lane == selected_lane_)
    selection_.frames = means_the_same ? frames_among(selection_.frames, cache.frames) : std::vector<double>();
  return cache.frames;
}

const KeySelection& KeyLanes::selection(const Editor& editor) {
  if (!selection_.frames.empty()) frames(editor, selected_lane_);
  return selection_;
}

void KeyLanes::select(const Editor& editor, Lane lane, std::span<const double> wanted) {
  selection_ = {owners_in(editor, lane), frames_among(wanted, frames(editor, lane))};
  selected_lane_ = lane;
}

std::optional<double> frame_near(std::span<const double> frames, double frame, double reach) {
  auto nearest = std::ranges::lower_bound(frames, frame);
  if (nearest != frames.begin() && (nearest == frames.end() || frame - nearest[-1] < *nearest - frame)) --nearest;
  return nearest != frames.end() && std::abs(*nearest - frame) <= reach ? std::optional(*nearest) : std::nullopt;
}

}  // namespace limber::viewer
