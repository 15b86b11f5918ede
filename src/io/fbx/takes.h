#pragma once

#include "io/fbx/nodes.h"

namespace limber::fbx {

/// Each take that has keys becomes an animation.
void add_takes(Output& out, const ufbx_scene& scene, const NodePlaces& places);

}  // namespace limber::fbx
