#pragma once

#include "io/gltf/glb.h"

namespace limber {

/// Adds a whole GLB file to the one being built, and returns the index that its first node takes. Its animations
/// are renumbered to suit, but handed back rather than added. The first file is kept whole; later ones lose the
/// extensions that speak for a whole file, such as that for lights.
int merge_glb(GlbBuilder& glb, ByteSpan file, bool drops_vrm, Json& animations);

/// Adds a root node to the default scene.
void show_node(Json& file, int node);

}  // namespace limber
