#include "io/bvh/sliders.h"

namespace limber {
namespace {

bool never_turns(const MotionTrack& track) {
  for (size_t at = 0; at < track.values.size(); at += 4) {
    if (Vec3(&track.values[at]) != kZeroVector) return false;
  }
  return true;
}

/// For each joint. A slider's child comes straight after it.
std::vector<bool> find_sliders(std::span<const Joint> joints, std::span<const MotionTrack> tracks) {
  std::vector<bool> is_slider(joints.size());
  for (int j = 1; j < count(joints); ++j) {
    const int parent = joints[j].parent;
    if (parent < 0) continue;
    is_slider[parent] = parent == j - 1 && joints[parent].rest.translation == kZeroVector &&
                        joints[parent].name == joints[j].name + kSliderEnding;
  }
  for (const MotionTrack& track : tracks) {
    const auto [joint, channel] = track.id;
    if (channel == Channel::Translation) {
      if (joint > 0) is_slider[joint - 1] = false;
    } else if (is_slider[joint]) {
      is_slider[joint] = channel == Channel::Rotation && never_turns(track);
    }
  }
  return is_slider;
}

}  // namespace

bool fold_sliders(std::vector<Joint>& joints, std::vector<MotionTrack>& tracks) {
  const std::vector<bool> is_slider = find_sliders(joints, tracks);
  std::vector<Joint> kept;
  std::vector<int> places(joints.size());
  for (int j = 0; j < count(joints); ++j) {
    places[j] = count(kept);
    if (is_slider[j]) continue;
    int parent = joints[j].parent;
    while (parent >= 0 && is_slider[parent]) parent = joints[parent].parent;
    kept.emplace_back(joints[j]).parent = parent < 0 ? -1 : places[parent];
  }
  if (kept.size() == joints.size()) return false;
  std::erase_if(tracks, [&](const MotionTrack& track) {
    return is_slider[track.id.owner] && track.id.channel == Channel::Rotation;
  });
  for (MotionTrack& track : tracks) {
    const int joint = places[track.id.owner];
    for (size_t at = 0; is_slider[track.id.owner] && at < track.values.size(); at += 3)
      Vec3::Map(&track.values[at]) += kept[joint].rest.translation;
    track.id.owner = joint;
  }
  joints = std::move(kept);
  return true;
}

}  // namespace limber
