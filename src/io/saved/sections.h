#pragma once

#include "io/saved/archive.h"
#include "scene/document.h"

// What saved scenes have gained since version 1. Each section has a tag, so that a reader can pass over one that it
// does not know. See docs/formats.md.
namespace limber {

/// Adds those that the document has a use for. Its pins must have their places.
void write_saved_sections(const Archive& scene, Document& document);

/// Throws NewerVersion if one is required and unknown, and InvalidFile if a tag is repeated.
void check_saved_sections(const Field& sections);

/// Into a document that has the rest of its file, but for its clips and models. Those that are unknown leave a warning.
void read_saved_sections(const Field& sections, Document& document);

}  // namespace limber
