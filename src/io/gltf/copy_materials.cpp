#include "io/gltf/copy_materials.h"

#include "io/gltf/read_material.h"
#include "io/gltf/references.h"

namespace limber {
namespace {

int uv_set_of(const Field& map) {
  const Field moved = map.extension("KHR_texture_transform")["texCoord"];
  return static_cast<int>((moved ? moved : map["texCoord"]).amount());
}

/// In a material, or any object in one. With a set of -1, it keeps none.
void keep_maps_of_uv_set(const Field& owner, int uv_set) {
  for (const std::string& key : owner.keys()) {
    const Field member = owner[key.c_str()];
    if (!member || !member.json().is_object() || key == "extras") continue;
    if (!key.ends_with("Texture")) {
      keep_maps_of_uv_set(member, uv_set);
    } else if (uv_set_of(member) != uv_set) {
      editable(owner).erase(key);
    } else {
      editable(member).erase("texCoord");
      editable(member).erase("extensions");
    }
  }
}

/// Where each item of one of the source's lists has gone in the target's.
class ListCopier {
 public:
  ListCopier(const Field& source, const Field& target, const char* list)
      : items_(source[list]), list_(list), first_(target[list].size()), places_(items_.size(), -1) {}

  /// Puts it in `staged`, whose items are to follow the target's own.
  int place_of(int index, Json& staged) {
    if (places_[index] < 0) places_[index] = first_ + add_to(staged, list_, items_.at(index).json());
    return places_[index];
  }

 private:
  Field items_;
  const char* list_;
  int first_;
  std::vector<int> places_;
};

}  // namespace

void copy_materials(GlbBuilder& glb, const Bytes& file, const Model& model, std::span<int> places) {
  const GlbChunks chunks = split_glb(file);
  const ParsedJson parsed = parse_json(chunks.json);
  const Field source(parsed.root);
  const Field target(glb.json());
  Json staged = Json::object();
  const Field copies(staged);
  ListCopier materials(source, target, "materials");
  for (int l = 0; l < count(model.layers); ++l) {
    const Geometry& geometry = model.geometries[l];
    if (model.layers[l].materials_file.get() != &file || geometry.source_material < 0) continue;
    const int known = copies["materials"].size();
    const int uv_set = uv_set_of(color_texture_of(source["materials"].at(geometry.source_material)));
    places[l] = materials.place_of(geometry.source_material, staged);
    const int copy = places[l] - target["materials"].size();
    if (copy == known || geometry.uvs.empty())
      keep_maps_of_uv_set(copies["materials"].at(copy), geometry.uvs.empty() ? -1 : uv_set);
  }
  if (staged.empty()) return;
  for (const char* list : {"textures", "samplers", "images"}) {
    ListCopier copier(source, target, list);
    renumber_references(staged, list, [&](const Field& index) {
      return copier.place_of(index.integer(0, source[list].size() - 1), staged);
    });
  }
  for (const Field& image : copies["images"].items()) {
    if (!image["bufferView"]) continue;
    const Field view = source["bufferViews"].at(image["bufferView"].integer(0, source["bufferViews"].size() - 1));
    editable(image)["bufferView"] = glb.add_view(bytes_in(chunks.binary, view));
  }
  const std::string copied_text = json_text(staged);
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    for (const Field& name : source[list].items()) {
      if (copied_text.find(name.string()) != std::string::npos) list_extension(glb.json(), list, name.string());
    }
  }
  for (const char* list : {"materials", "textures", "samplers", "images"}) {
    for (const Field& item : copies[list].items()) add_to(glb.json(), list, item.json());
  }
  add_credit(glb.json(), source["asset"]["copyright"].string());
}

}  // namespace limber
