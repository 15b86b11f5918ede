#pragma once

#include "io/gltf/file.h"
#include "io/saved/archive.h"
#include "scene/document.h"

// A saved scene's props. Their section has all but the models of those that came from files, which `propModels` lists.
namespace limber {

void describe_props(const Archive& section, Document& document);

/// Lists the models, and adds each to the buffers once.
void write_prop_models(const Archive& scene, const Document& document, std::vector<ByteSpan>& buffers);

/// `files` has one for each entry of `propModels`: null where an earlier entry has the same buffer.
void read_prop_models(const Field& listed, std::span<const std::unique_ptr<GltfFile>> files, Document& document);

/// The index of the first entry of `propModels` that has the same buffer as this one.
int first_with_same_buffer(const Field& listed, int entry);

}  // namespace limber
