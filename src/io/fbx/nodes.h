#pragma once

#include "io/fbx/output.h"

namespace limber::fbx {

/// What one of the FBX file's nodes became. Each index is of a glTF node, or -1.
struct NodePlace {
  /// Has its transform and its children.
  int node = -1;
  /// Shows its mesh. A skinned mesh gets a root of its own, as glTF ignores that node's transform.
  int mesh_node = -1;
  /// The node at the top of its tree.
  int root = -1;
  bool is_bone = false;
};

/// By each node's `typed_id`.
using NodePlaces = std::vector<NodePlace>;

/// Null if the mesh is rigid.
const ufbx_skin_deformer* skin_of(const ufbx_mesh& mesh);

/// Writes the hierarchy, without cameras and lights.
NodePlaces add_nodes(Output& out, const ufbx_scene& scene);

/// Only a skin marks nodes as joints, so bones that move no mesh get one without a mesh, for each root.
void add_skins_for_other_bones(Output& out, const NodePlaces& places);

}  // namespace limber::fbx
