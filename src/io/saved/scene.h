#pragma once

#include "io/gltf/file.h"
#include "scene/document.h"

// Limber's own file, which docs/formats.md describes. Every later release must open every earlier version.
namespace limber {

/// The newest that can be read.
inline constexpr int kSavedSceneVersion = 2;

bool is_saved_scene(const Field& root);

/// For each figure, its model's file, or null; then the props' files. Throws NewerVersion before it reads anything
/// else.
std::vector<std::unique_ptr<GltfFile>> open_saved_models(const ParsedJson& scene);

/// The files must be packed, and their Draco meshes decoded. With none, what came from a file is left without a model.
Document read_saved_scene(const ParsedJson& scene, std::span<const std::unique_ptr<GltfFile>> files);

Bytes write_saved_scene(Document document);
/// For a document with no clips, and no models or picture from files.
Json saved_scene_without_buffers(Document document);

// The steps of writing, which SceneSplitter takes too.

/// Writes all but the clips and the buffers. Returns the buffers that it names, which the clips' keys are to follow.
/// They are the document's own bytes. Its new pins get their places.
std::vector<ByteSpan> write_saved_head(Json& json, Document& document);
/// With the format and the version first.
std::string saved_head_text(const Json& json);
/// How many bytes of the file a buffer takes.
std::uint64_t saved_size_of(ByteSpan buffer);
/// Throws TooLarge if a file of this size could not be opened again.
void check_saved_size(std::uint64_t file_bytes);

}  // namespace limber
