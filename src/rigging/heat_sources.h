#pragma once

#include "mesh/distance_field.h"
#include "rigging/surface.h"

namespace limber::rigging {

/// The bone that a point of a surface takes its heat from.
struct HeatSource {
  /// -1: none, so that the point only passes heat on.
  int joint = -1;
  /// In the surface's units.
  float distance = 0;
};

/// For each point, the nearest bone that it can reach without leaving the shape. A part with no bone in it takes the
/// nearest ones. Throws if the bones all miss the shape.
std::vector<HeatSource> find_heat_sources(const Surface& surface, std::span<const BoneSegment> bones_world);

}  // namespace limber::rigging
