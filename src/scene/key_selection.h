#pragma once

#include "anim/key_frames.h"
#include "scene/keys.h"

// Edits of several of the active clip's keys at once. Keys that are neither selected nor landed on stay as they are.
namespace limber {

/// The keys that these owners have at these frames.
struct KeySelection {
  KeyOwners owners;
  /// In order, without repeats.
  std::vector<double> frames;
};

/// Every frame at which one of the owners has a key.
std::vector<double> key_frames_of(const Clip& clip, const KeyOwners& owners, double fps);

/// The frames shifted and stretched evenly, so that they run from `first` to `last`. A lone one goes to `first`.
std::vector<double> spread_frames(std::span<const double> frames, double first, double last);

/// Moves and scales the keys as spread_frames() does, and returns their new frames. Keys that they land on are
/// replaced.
std::vector<double> retime_keys(Scene& scene, const KeySelection& selection, double first_frame, double last_frame);

void delete_keys(Scene& scene, const KeySelection& selection);

/// Any mode but Cubic, which needs tangents.
void set_key_interpolation(Scene& scene, const KeySelection& selection, Interpolation interpolation);

/// Keys that can be pasted into any clip of the same skeleton.
struct CopiedKeys {
  KeySelection selection;
  std::vector<Track> tracks;
  double fps = 0;
  /// What the tracks' owners were.
  Shared<Skeleton> skeleton;
  std::vector<Handle> handles;
  Shared<std::vector<Morph>> morphs;
};

CopiedKeys copy_keys(const Scene& scene, const KeySelection& selection);

/// With the first at this frame. Keys of handles that have gone are left out. Returns the pasted keys' frames.
std::vector<double> paste_keys(Scene& scene, const CopiedKeys& copied, double frame);

/// Each key goes to the same channel on the figure's other side, as its mirror image, and that side's keys at those
/// frames come back the same way. A channel that would be left with no keys is first keyed as it plays. A handle needs
/// a twin on the other side. Morphs' keys stay as they are.
void mirror_keys(Scene& scene, const KeySelection& selection);

}  // namespace limber
