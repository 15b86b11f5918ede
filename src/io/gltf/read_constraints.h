#pragma once

#include "io/gltf/file.h"
#include "io/gltf/tree.h"

// VRM 1.0's node constraints.
namespace limber {

/// The nodes that constraints turn, and those that they follow.
std::vector<int> constraint_nodes(const Field& root);

/// Of the tree's joints, each after those that it depends on. What cannot be evaluated gets a warning.
std::vector<JointConstraint> read_constraints(GltfFile& file, const NodeTree& tree);

}  // namespace limber
