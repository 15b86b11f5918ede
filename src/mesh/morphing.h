#pragma once

#include <span>

#include "mesh/model.h"

namespace limber {

/// From a weight for each of a face's morphs, how much of each shows: an expression's after its overrides, and a
/// target's with all that expressions add to it. This follows VRMC_vrm, as three-vrm evaluates it.
std::vector<float> shown_weights(const Face& face, std::span<const float> weights);

/// Those of a mesh's own targets. Empty if it has none, or if `shown` is.
std::span<const float> weights_of_mesh(const Model& model, const Mesh& mesh, std::span<const float> shown);

/// A geometry's positions or normals, with a weight for each of its shapes or for none. Normals are not made units.
std::vector<Vec3> morphed_positions(const Geometry& geometry, std::span<const float> weights);
std::vector<Vec3> morphed_normals(const Geometry& geometry, std::span<const float> weights);

/// All that the expressions add to one of the file's materials.
MaterialBind material_change(const Face& face, int material, std::span<const float> shown);

}  // namespace limber
