#pragma once

#include "io/gltf/split.h"
#include "scene/document.h"

// Props in an exported GLB. After the figures' nodes comes one for each prop, which places it and takes its keys; then,
// for each prop that came from a file, that file's nodes, which hang from the prop's.
namespace limber {

/// Adds the props, and returns the ranges of their nodes in that order; nothing if there are none. `joint_nodes` is for
/// each joint.
std::vector<NodeRange> add_props(GlbBuilder& glb, const Document& document, std::span<const int> joint_nodes);

/// The node of the prop that has a track, or -1 if it is carried, and so does not play its keys.
int node_for_prop_track(const Document& document, std::span<const NodeRange> ranges, TrackId id);

/// Whether the nodes from `first` on are these ranges, and place the props as the document does.
bool fits_prop_nodes(const Document& document, std::span<const NodeRange> ranges, int first, const Field& root,
                     std::span<const int> node_parents, std::span<const int> joint_nodes);

/// Gives a document, which has its clips, its props' keys and models: from a file for each of those ranges.
void read_prop_nodes(Document& document, std::span<const std::unique_ptr<GltfFile>> files);

}  // namespace limber
