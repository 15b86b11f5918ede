#pragma once

#include "scene/document.h"

// What a link gives up of a large humanoid's skeleton in order to fit. None of it is posed, and dress() puts it back.
namespace limber::link {

inline constexpr const char* kOmissionWarning = "To fit, this link leaves out some bones' names, or unposed bones.";

/// Takes the names of a humanoid's extra bones, such as hair, or of all its bones. With `omits_extra_bones`, an extra
/// bone that carries nothing posed, pinned or solved keeps only its place in the tree.
void omit_details(Document& document, bool omits_extra_bones, bool omits_all_names);

inline bool is_omitted(const Joint& joint) { return joint.name.empty() && joint.rest == Transform(); }

}  // namespace limber::link
