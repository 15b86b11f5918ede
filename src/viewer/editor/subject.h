#pragma once

#include "mesh/distance_field.h"
#include "posing/rig_guide.h"
#include "viewer/editor/rigging_state.h"

namespace limber::viewer {

/// What the Rig tool shows of a figure's layers in the viewport, and no exported picture has.
struct RiggingAids {
  int figure = -1;
  /// The joint whose weights colour the figure, counted from its first; or -1.
  int weighted_joint = -1;
  int shifted_layer = -1;
  Vec3 shift_world = kZeroVector;
  /// Pixels that are at hand, so that their picture need not wait to be decoded.
  const DecodedPicture* decoded = nullptr;
};

/// What the renderer draws. It borrows the scene and its guide.
struct Subject {
  const Scene& scene;
  const RigGuide& guide;
  float floor_height;
  /// The bones to draw a smooth body around.
  std::vector<BoneSegment> body;
  bool has_meshes;
  RiggingAids aids;
};

}  // namespace limber::viewer
