#include "scene/clips.h"

#include "base/error.h"
#include "scene/keys.h"

namespace limber {

void check_clip_name(const Document& document, const std::string& name) {
  if (name.find_first_not_of(" \t\r\n") == std::string::npos) refuse({"a clip's name cannot be blank"});
  if (has_clip_named(document, name)) refuse({"there is already a clip named ", in_quotes(name)});
}

int append_clip(Scene& scene, Clip clip) {
  check_clip_name(scene.document(), clip.name);
  scene.edit([&](Document& document) { document.clips.emplace_back(std::move(clip)); });
  return count(scene.document().clips) - 1;
}

const Clip& clip_at(const Document& document, int clip) {
  if (clip < 0 || clip >= count(document.clips))
    refuse({"there is no clip ", clip, ", as the scene has ", count(document.clips)});
  return *document.clips[clip];
}

int find_clip(const Document& document, std::string_view name) {
  int found = -1;
  for (int clip = 0; clip < count(document.clips); ++clip) {
    if (document.clips[clip]->name != name) continue;
    if (found >= 0) refuse({"several clips are named ", in_quotes(name), ", so give an index"});
    found = clip;
  }
  if (found < 0) refuse({"there is no clip named ", in_quotes(name)});
  return found;
}

int add_clip(Scene& scene, const std::string& name) { return append_clip(scene, {.name = name}); }

int copy_clip(Scene& scene, int clip, const std::optional<std::string>& name) {
  Clip copy = clip_at(scene.document(), clip);
  const std::string stem = text({copy.name.empty() ? "Clip" : copy.name, " copy"});
  copy.name = name.value_or(stem);
  for (int number = 2; !name && has_clip_named(scene.document(), copy.name); ++number)
    copy.name = text({stem, " ", number});
  return append_clip(scene, std::move(copy));
}

void rename_clip(Scene& scene, int clip, const std::string& name) {
  if (clip_at(scene.document(), clip).name == name) return;
  check_clip_name(scene.document(), name);
  scene.edit([&](Document& document) { document.clips[clip].edit().name = name; });
}

void remove_clip(Scene& scene, int clip) {
  clip_at(scene.document(), clip);
  if (clip == scene.document().active_clip) scene.set_active_clip(-1);
  scene.edit([&](Document& document) {
    document.clips.erase(document.clips.begin() + clip);
    if (document.active_clip > clip) --document.active_clip;
  });
}

}  // namespace limber
