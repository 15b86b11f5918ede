#pragma once

#include "io/gltf/file.h"
#include "io/gltf/tree.h"
#include "scene/document.h"

// Reading a glTF file that has been packed, and whose Draco meshes have been decoded.
namespace limber {

/// The meshes of the file's default scene. The model takes the file's bytes, so the file can be read further only
/// while the model lives.
std::shared_ptr<const Model> read_model(GltfFile& file, const NodeTree& tree);

/// The same for a prop: every mesh stands where its node, or its skin, has it.
std::shared_ptr<const Model> read_static_model(GltfFile& file);

/// Adds the tracks of a clip's morph weights, from the animation that it came from. The face is the file's, and its
/// morphs start at `first_morph` in the clip's document.
void read_morph_tracks(GltfFile& file, const Face& face, int first_morph, Clip& clip);

/// Chooses which nodes are joints, and notes them in the tree. Each rests as its node stands.
std::vector<Joint> read_joints(const Field& root, NodeTree& tree);

/// The file's clips and model, on a skeleton whose joints the tree notes.
Document read_figure(GltfFile& file, const NodeTree& tree, Skeleton skeleton);

}  // namespace limber
