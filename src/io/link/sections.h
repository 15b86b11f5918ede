#pragma once

#include "io/link/coder.h"
#include "scene/document.h"

// What links have gained since version 1. Each section has a tag and a length, so that a reader can pass over one
// that it does not know. See docs/links.md.
namespace limber::link {

struct Section {
  int tag = 0;
  /// Without it, the link would show something other than what was sent.
  bool is_required = false;
  Bits bits;
};

/// Those that the document has a use for, in order of tag. Its pins must have their places.
std::vector<Section> write_sections(Document& document, bool is_exact);

/// Their tags and bits. Throws NewerVersion if one is required and unknown.
void code_section_list(Coder& coder, std::vector<Section>& sections);

/// These are needed before the rest of the link, as its skeletons are coded from them.
std::vector<BodyShape> read_shapes(std::span<const Section> sections);

/// Into a document that has the rest of its link. Those that are unknown leave a warning.
void read_sections(std::span<const Section> sections, Document& document);

}  // namespace limber::link
