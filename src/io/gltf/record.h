#pragma once

#include "io/gltf/split.h"
#include "scene/document.h"

// An export's nodes hold its pose, and glTF has no place for a rest pose, a humanoid map, limits or a floor. These go
// in `extras.limber`, as a saved scene that has no models, clips, handles or pins.
namespace limber {

struct SceneRecord {
  /// A joint's `node` counts from the first node of its figure.
  Document document;
  /// For each figure, and then those of the props: see io/gltf/prop_nodes.h.
  std::vector<NodeRange> node_ranges;
};

/// The document with only those morphs that its record needs. The nodes hold the weights that show, which is all there
/// is to say unless the file stays a VRM, whose players set its expressions' targets anew.
Document with_recorded_face(Document document, bool stays_vrm);

/// Whether a lone, unposed figure is not as its own file would open. `root` is of the file that is being written.
bool differs_from_source(const Document& document, const Field& root);

/// False if the file would open as this scene without one, as a model that was not touched does.
bool needs_record(const Document& document, const Field& root);

/// `nodes` is for each joint, and `node_ranges` as in a SceneRecord.
void write_record(const Document& document, std::span<const int> nodes, std::span<const NodeRange> node_ranges,
                  Json& file);

/// Nothing if the file has none; or, with a warning, if it is damaged or the nodes have been changed since.
std::optional<SceneRecord> read_record(GltfFile& file);

/// Gives a record's document the models and clips of its files: one for each range of nodes.
Document read_recorded_scene(Document document, std::span<const std::unique_ptr<GltfFile>> files);

/// By `asset.generator`, which may outlast the `extras`.
bool was_exported_by_limber(const Field& root);

}  // namespace limber
