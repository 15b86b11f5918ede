#pragma once

#include "mesh/distance_field.h"
#include "posing/rig_guide.h"

namespace limber::viewer {

/// What the renderer draws. It borrows the scene and its guide.
struct Subject {
  const Scene& scene;
  const RigGuide& guide;
  float floor_height;
  /// The bones to draw a smooth body around.
  std::vector<BoneSegment> body;
  bool has_meshes;
};

}  // namespace limber::viewer
