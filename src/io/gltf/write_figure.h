#pragma once

#include "io/gltf/glb.h"
#include "scene/document.h"

namespace limber {

/// Of the node above a figure's roots, if it has several that one skin joins.
inline constexpr const char* kCommonRootName = "Root";

/// Adds a figure that has no file of its own: a node for each joint, its skins, and its model's meshes. Returns the
/// joints' nodes, which have no names or transforms yet. Throws InvalidArgument if the model is inconsistent.
std::vector<int> add_figure(GlbBuilder& glb, const Skeleton& skeleton, const Figure& figure);

/// Without VRM's map, only a skin marks nodes as joints. This gives a figure's humanoid bones one with no mesh, unless
/// all are in a skin already. `nodes` is for each joint of the skeleton.
void add_skin_for_bones(GlbBuilder& glb, const Skeleton& skeleton, const Figure& figure, std::span<const int> nodes);

}  // namespace limber
