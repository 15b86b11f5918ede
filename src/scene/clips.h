#pragma once

#include "scene/scene.h"

// Adding, naming, copying and removing a scene's clips. A name that is given must not be blank, nor another clip's.
namespace limber {

/// These throw unless there is exactly one such clip.
const Clip& clip_at(const Document& document, int clip);
int find_clip(const Document& document, std::string_view name);

void check_clip_name(const Document& document, const std::string& name);

/// These return the new clip's index. It comes last, and the active clip stays as it is.
int append_clip(Scene& scene, Clip clip);
int add_clip(Scene& scene, const std::string& name);
/// With no name, the copy of "Walk" is "Walk copy", then "Walk copy 2".
int copy_clip(Scene& scene, int clip, const std::optional<std::string>& name = std::nullopt);

void rename_clip(Scene& scene, int clip, const std::string& name);
/// Later clips move down by one. If it was the active clip, none is, and what it animated goes back to rest.
void remove_clip(Scene& scene, int clip);

}  // namespace limber
