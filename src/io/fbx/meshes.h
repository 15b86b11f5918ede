#pragma once

#include "io/fbx/nodes.h"

namespace limber::fbx {

/// Gives each node that shows a mesh that mesh, with its materials, skin and morph targets.
void add_meshes(Output& out, const ufbx_scene& scene, const NodePlaces& places);

}  // namespace limber::fbx
