#include "io/gltf/merge.h"

#include "io/gltf/references.h"
#include "io/gltf/tree.h"
#include "io/gltf/vrm.h"

namespace limber {
namespace {

void append_file(Json& into, Json& file) {
  const Field root(file);
  const Field target(into);
  for (const int node : shown_roots(root)) show_node(into, node + target["nodes"].size());
  for (const Field& node : root["nodes"].items()) {
    // Where other extensions of a node point is not known.
    const Field constraint = node.extension("VRMC_node_constraint");
    Json kept = constraint ? constraint.json() : Json();
    editable(node).erase("extensions");
    if (!kept.is_null()) editable(node)["extensions"]["VRMC_node_constraint"] = std::move(kept);
  }
  for (const Field& mesh : root["meshes"].items()) {
    for (const Field& primitive : mesh["primitives"].items()) {
      if (primitive["extensions"]) editable(primitive["extensions"]).erase("KHR_materials_variants");
    }
  }
  for (const char* list : kIndexedLists)
    renumber_references(file, list, [&](const Field& index) { return index.amount() + target[list].size(); });
  for (const char* list : kIndexedLists) {
    for (const Field& item : root[list].items()) add_to(into, list, std::move(editable(item)));
  }
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    for (const Field& name : root[list].items()) {
      if (!root.extension(std::string(name.string()).c_str())) list_extension(into, list, name.string());
    }
  }
  add_credit(into, root["asset"]["copyright"].string());
}

}  // namespace

void show_node(Json& file, int node) {
  const Field root(file);
  if (!default_scene(root)) {
    Json scene = Json::object();
    for (const int other : shown_roots(root)) {
      if (other != node) add_to(scene, "nodes", other);
    }
    file["scene"] = add_to(file, "scenes", std::move(scene));
  }
  add_to(editable(default_scene(root)), "nodes", node);
}

int merge_glb(GlbBuilder& glb, ByteSpan file, bool drops_vrm, Json& animations) {
  const GlbChunks chunks = split_glb(file);
  Json json = parse_json(chunks.json).root;
  const Field root(json);
  std::vector<std::optional<ByteSpan>> data(root["buffers"].size());
  if (!data.empty()) data[0] = chunks.binary;
  glb.take_buffers(json, data);

  const bool is_first = glb.json().is_null();
  const int first_node = is_first ? 0 : Field(glb.json())["nodes"].size();
  if (drops_vrm) drop_vrm(json);
  if (!is_first) append_file(glb.json(), json);
  animations = std::move(json["animations"]);
  json.erase("animations");
  if (is_first) glb.json() = std::move(json);
  return first_node;
}

}  // namespace limber
