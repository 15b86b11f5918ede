#pragma once

#include "mesh/model.h"
#include "rigging/pixels.h"

namespace limber::rigging {

/// Even triangles over all of a picture that is not clear: only their UVs and indices. They turn from +U towards +V.
/// Throws if the picture is wholly clear.
Geometry mesh_of_picture(const Pixels& pixels);

}  // namespace limber::rigging
