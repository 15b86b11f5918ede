#pragma once

#include "io/gltf/file.h"
#include "io/gltf/tree.h"
#include "scene/document.h"

namespace limber {

/// A node that shows a mesh, and the model's meshes that it became, as [first_mesh, end_mesh).
struct ShownNode {
  int node = 0;
  int first_geometry = 0;
  int first_mesh = 0;
  int end_mesh = 0;
};

/// Gives a model its face and its geometries their shapes. `shown` is in order of node. Past a limit in
/// base/capacity.h, or where data is damaged, it warns and goes without, as the figure can still be posed.
void read_morphs(GltfFile& file, const NodeTree& tree, std::span<const ShownNode> shown, Model& model);

/// The indices of a node's targets among a face's morphs, as [first, end).
std::pair<int, int> morphs_of_node(const Face& face, int node);

/// The same for the node whose weights an animation's channel drives. There are none if it drives anything else.
std::pair<int, int> morphs_of_channel(const Face& face, const Field& channel);

/// The weight that a node's target has when nothing animates it.
float default_weight(const Field& node, int target);

}  // namespace limber
