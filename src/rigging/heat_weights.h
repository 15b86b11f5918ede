#pragma once

#include "mesh/distance_field.h"
#include "mesh/model.h"

namespace limber::rigging {

inline constexpr size_t kMostVertices = 500'000;
inline constexpr size_t kMostTriangles = 1'000'000;
/// The vertices times the bones.
inline constexpr size_t kMostWeights = 50'000'000;

/// Throws TooLarge past the first two.
void check_mesh_size(size_t vertices, size_t indices);

/// Each vertex's four heaviest joints, by bone heat: Baran and Popović, "Automatic Rigging and Animation of 3D
/// Characters", 2007. The indices must be in range. Throws if the bones all miss the shape.
std::vector<Influences> heat_weights(std::span<const Vec3> positions_world, std::span<const std::uint32_t> indices,
                                     std::span<const BoneSegment> bones_world);

/// Puts a joint in the place of the lightest, if it is heavier.
void offer_influence(Influences& influences, int joint, float weight);

}  // namespace limber::rigging
