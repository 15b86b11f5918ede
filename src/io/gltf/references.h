#pragma once

#include <functional>

#include "io/json.h"

// Where the parts of a glTF file point to each other.
namespace limber {

/// The lists that indices point into. The items of each point only into it, or into later ones.
inline constexpr std::array kIndexedLists = {"nodes",    "skins",    "cameras", "meshes",    "materials",
                                             "textures", "samplers", "images",  "accessors", "bufferViews"};

/// Replaces every index into one of those lists, but for the scenes' roots.
void renumber_references(Json& file, std::string_view list, const std::function<int(const Field& index)>& renumbered);

}  // namespace limber
