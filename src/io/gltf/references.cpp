#include "io/gltf/references.h"

namespace limber {
namespace {

using Renumbering = std::function<int(const Field&)>;

/// Everywhere that glTF points into one of its lists, but for materials' textures. A * stands for every member.
constexpr std::array<std::array<const char*, 2>, 24> kReferences = {{
    {"accessors", "meshes/*/primitives/*/attributes/*"},
    {"accessors", "meshes/*/primitives/*/indices"},
    {"accessors", "meshes/*/primitives/*/targets/*/*"},
    {"accessors", "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {"accessors", "skins/*/inverseBindMatrices"},
    {"accessors", "animations/*/samplers/*/input"},
    {"accessors", "animations/*/samplers/*/output"},
    {"bufferViews", "accessors/*/bufferView"},
    {"bufferViews", "accessors/*/sparse/*/bufferView"},
    {"bufferViews", "images/*/bufferView"},
    {"bufferViews", "meshes/*/primitives/*/extensions/*/bufferView"},
    {"cameras", "nodes/*/camera"},
    {"images", "textures/*/source"},
    {"images", "textures/*/extensions/*/source"},
    {"materials", "meshes/*/primitives/*/material"},
    {"materials", "meshes/*/primitives/*/extensions/*/mappings/*/material"},
    {"meshes", "nodes/*/mesh"},
    {"nodes", "nodes/*/children/*"},
    {"nodes", "nodes/*/extensions/VRMC_node_constraint/constraint/*/source"},
    {"nodes", "skins/*/joints/*"},
    {"nodes", "skins/*/skeleton"},
    {"nodes", "animations/*/channels/*/target/node"},
    {"samplers", "textures/*/sampler"},
    {"skins", "nodes/*/skin"},
}};

void renumber_at(Json& at, std::string_view path, const Renumbering& renumbered) {
  // Some VRM exporters write -1 for "none".
  if (path.empty() && at.is_number() && Field(at).number() >= 0) at = renumbered(Field(at));
  if (path.empty() || !at.is_structured()) return;
  const std::string_view step = path.substr(0, path.find('/'));
  for (auto item = at.begin(); item != at.end(); ++item) {
    if (step == "*" || (at.is_object() && item.key() == step))
      renumber_at(*item, path.substr(std::min(step.size() + 1, path.size())), renumbered);
  }
}

/// In a material and in all its extensions, a texture's name ends in "Texture".
void renumber_textures(Json& at, const Renumbering& renumbered) {
  if (!at.is_structured()) return;
  for (auto item = at.begin(); item != at.end(); ++item) {
    if (at.is_object() && item.key().ends_with("Texture")) renumber_at(*item, "index", renumbered);
    renumber_textures(*item, renumbered);
  }
}

}  // namespace

void renumber_references(Json& file, std::string_view list, const Renumbering& renumbered) {
  for (const auto& [into, path] : kReferences) {
    if (list == into) renumber_at(file, path, renumbered);
  }
  if (const Field materials = Field(file)["materials"]; materials && list == "textures")
    renumber_textures(editable(materials), renumbered);
}

}  // namespace limber
