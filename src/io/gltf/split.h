#pragma once

#include "io/gltf/file.h"

namespace limber {

/// From `first` to just before `end`.
struct NodeRange {
  int first = 0;
  int end = 0;

  bool contains(int node) const { return node >= first && node < end; }
};

/// Undoes merge_glb(): a GLB for each range of a packed file's nodes, which holds only what those use. Each has all the
/// file's animations, in their order, with the channels of its own nodes. This takes the file's bytes. The ranges
/// after the first `figures` are of props, whose nodes are cut from their parents in other ranges.
std::vector<Bytes> split_by_nodes(GltfFile& file, std::span<const NodeRange> ranges, int figures);

}  // namespace limber
