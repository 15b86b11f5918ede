#pragma once

#include "scene/keys.h"

namespace limber {

struct AutoKey {
  double frame = 0;
  /// A channel's first key also keys its old value here, so that earlier frames keep their pose.
  double start_frame = 0;
  Interpolation interpolation = Interpolation::Smooth;
};

/// Keys the channels of joints, handles, morphs and props in which the scene differs from `before`, if that is all that
/// has changed. Every other keyed pose stays as it was.
void key_changes(Scene& scene, const Document& before, const AutoKey& key);

/// For a scene that differs from `before` by keys at one frame, or over `frames` from there. Wherever those have
/// changed the pose at another frame that has keys, this keys the old values. The keys of a capture or a bake, which
/// are on every frame, do not count; nor do those inside a long turn.
void keep_keyed_poses(Scene& scene, const Document& before, const AutoKey& key, double frames = 0);

/// The channels that have a say in this handle.
HandleChannels channels_in_use(const Handle& handle);

}  // namespace limber
