#pragma once

#include "mesh/model.h"

namespace limber {

/// An approximate convex decomposition of a model with no joints: the corners of a few dozen hulls at most, which
/// between them cover it and leave its hollows free, such as the room above a seat and under a table.
std::vector<std::vector<Vec3>> convex_parts(const Model& model);

}  // namespace limber
