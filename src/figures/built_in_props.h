#pragma once

#include "scene/prop.h"

// Props that are made in code: in metres, Y up, facing +Z, and standing on their origin. Links name them, so their
// sizes and grips are permanent.
namespace limber {

std::span<const char* const> built_in_props();

/// Throws, listing the names, if there is no such prop. Props of one name share a model, in which each convex part is
/// a connected piece of mesh.
Prop make_prop(std::string_view name);

}  // namespace limber
