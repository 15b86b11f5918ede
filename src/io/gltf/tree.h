#pragma once

#include "anim/clip.h"
#include "io/json.h"

// Questions that both reading and patching ask of a glTF file's JSON.
namespace limber {

/// A file's nodes, by their index in it.
struct NodeTree {
  /// -1 for a root.
  std::vector<int> parents;
  /// Parents come first.
  std::vector<int> order;
  /// Each node's joint, or -1.
  std::vector<int> joints;
  /// False if nothing marks any node as a joint, so that all are taken.
  bool has_skeleton = true;
};

/// With no joints yet. Throws if a node has two parents, or the nodes form a cycle.
NodeTree read_node_tree(const Field& root);

Transform transform_of_node(const Field& node);

/// Missing if the file has no scenes.
Field default_scene(const Field& root);

/// The default scene's nodes or, if it has none, every root.
std::vector<int> shown_roots(const Field& root);

/// As glTF spells a joint's channels, in Channel's order.
inline constexpr std::array<const char*, 3> kChannelPaths = {"rotation", "translation", "scale"};

/// The part of a node's transform that an animation channel drives, if it drives one.
std::optional<Channel> driven_channel(const Field& channel);

Field sampler_of_channel(const Field& animation, const Field& channel);

}  // namespace limber
