#pragma once

#include "io/fbx/triangles.h"

namespace limber::fbx {

/// Each becomes one of the mesh's morph targets, in this order.
std::vector<const ufbx_blend_channel*> morph_channels_of(const ufbx_mesh& mesh);

/// A primitive's target, for the triangulator's last part. It is sparse, as most shapes move few vertices.
Json morph_target_of(Output& out, const ufbx_blend_channel& channel, const Triangulator& triangulator, size_t vertices,
                     const ufbx_matrix& geometry_to_output);

}  // namespace limber::fbx
