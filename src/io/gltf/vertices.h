#pragma once

#include <span>

#include "mesh/model.h"

// Turning glTF's arrays into a Geometry whose positions have been read.
namespace limber {

/// `offsets` holds x y z for each vector.
void add_scaled(std::span<Vec3> vectors, std::span<const float> offsets, float weight);

/// From an offset for each vertex. Those that are zero are left out, if that saves room.
VertexOffsets compact_offsets(std::vector<Vec3> all);

/// As KHR_texture_transform has it.
void place_uvs(Geometry& geometry, const Vec2& offset, float angle, const Vec2& scale);

/// Three or four numbers, from 0 to 1, for each vertex.
void set_colors(Geometry& geometry, std::span<const float> colors);

/// Four of each for each vertex. `influence_sets` must be set first. A weight that is negative, huge or NaN becomes
/// zero.
void set_influences(Geometry& geometry, int set, std::span<const std::uint32_t> bones, std::span<const float> weights);

/// A vertex with no weight at all follows its first bone. Bones with no weight become bone 0.
void normalize_weights(Geometry& geometry);

int highest_bone(const Geometry& geometry);

/// In the order of glTF's modes.
enum class Topology : std::uint8_t { Triangles, Strip, Fan };

/// Leaves a plain list of triangles in `indices`, which if empty stands for every vertex in turn. False if one is
/// out of range.
bool make_triangles(Geometry& geometry, Topology topology);

}  // namespace limber
