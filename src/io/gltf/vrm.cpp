#include "io/gltf/vrm.h"

#include "io/gltf/glb.h"
#include "io/gltf/read_material.h"
#include "io/gltf/tree.h"

namespace limber {
namespace {

/// In the `extras` of a material that was a VRM 0.x's.
constexpr const char* kUnitySettings = "vrmMaterialProperties";

/// VRM 0.x names a thumb's bones as it does a finger's.
std::string name_in_vrm_1(std::string name) {
  const size_t thumb = name.find("Thumb");
  if (thumb == std::string::npos || name.ends_with("Distal")) return name;
  return text({name.substr(0, thumb), name.ends_with("Intermediate") ? "ThumbProximal" : "ThumbMetacarpal"});
}

Field vrm_of(const Field& root) {
  return root.extension("VRMC_vrm") ? root.extension("VRMC_vrm") : root.extension("VRM");
}

/// Null unless the figure came from a VRM.
Json vrm_source_of(const Figure& figure) {
  if (!figure.model || figure.model->source_glb.empty()) return nullptr;
  const std::string_view source = split_glb(figure.model->source_glb).json;
  if (source.find("\"VRM") == std::string_view::npos) return nullptr;  // which spares parsing most files
  Json file = parse_json(source).root;
  if (!vrm_of(Field(file))) return nullptr;
  return file;
}

std::string words_in(const Field& value) {
  if (!value) return "";
  if (value.json().is_string()) return std::string(value.string());
  if (!value.json().is_array()) return json_text(value.json());
  std::string words;
  for (const Field& item : value.items()) words += text({words.empty() ? "" : " and ", words_in(item)});
  return words;
}

/// All of `meta` goes in, as what a VRM's licence allows depends on its other settings.
std::string credit_for(const Field& meta) {
  std::string terms;
  for (const std::string& key : meta.keys()) {
    const std::string value = words_in(meta[key.c_str()]);
    if (!value.empty() && key != "texture" && key != "thumbnailImage")
      terms += text({terms.empty() ? "" : ", ", key, ": ", value});
  }
  return text({"VRM avatar (", terms, ")"});
}

/// Only VRM's readers know that MToon ignores vertex colours, and where version 0.x says how a material blends.
void keep_looks(const Field& root) {
  for (const Field& mesh : root["meshes"].items()) {
    for (const Field& primitive : mesh["primitives"].items()) {
      const bool is_compressed = static_cast<bool>(primitive.extension("KHR_draco_mesh_compression"));
      if (primitive["attributes"] && !is_compressed && !uses_vertex_colors(primitive["material"]))
        editable(primitive["attributes"]).erase("COLOR_0");
    }
  }
  for (int m = 0; m < root["materials"].size(); ++m) {
    const Field settings = unity_settings_of(root, m);
    const Field material = root["materials"].at(m);
    if (!settings || (material["extras"] && !material["extras"].json().is_object())) continue;
    Json kept = settings.json();
    kept.erase("textureProperties");  // Its indices would go stale.
    editable(material)["extras"][kUnitySettings] = std::move(kept);
  }
}

}  // namespace

std::vector<std::string> vrm_bone_names(const Field& root) {
  std::vector<std::string> names(root["nodes"].size());
  const auto note = [&](const Field& bone, std::string_view name) {
    if (bone["node"].number_or(-1) >= 0) names[bone["node"].index_in("nodes")] = name;
  };
  for (const Field& bone : root.extension("VRM")["humanoid"]["humanBones"].items())
    note(bone, name_in_vrm_1(std::string(bone["bone"].string())));
  for (const char* extension : {"VRMC_vrm_animation", "VRMC_vrm"}) {
    const Field bones = root.extension(extension)["humanoid"]["humanBones"];
    for (const std::string& name : bones.keys()) note(bones[name.c_str()], name);
  }
  return names;
}

Quat upright_of_vrm(const Field& root) {
  return root.extension("VRM") && !root.extension("VRMC_vrm") ? Quat(0, 0, 1, 0) : Quat::Identity();
}

Field unity_settings_of(const Field& root, int material) {
  const Field all = root.extension("VRM")["materialProperties"];
  if (material >= 0 && material < all.size()) return all.at(material);
  if (material >= 0) {
    const Field extras = root["materials"].at(material)["extras"];
    if (extras && extras.json().is_object()) return extras[kUnitySettings];
  }
  return root[kUnitySettings];  // a field that is missing
}

bool has_vrm(const Document& document) {
  return std::ranges::any_of(document.figures, [](const Figure& figure) { return !vrm_source_of(figure).is_null(); });
}

bool can_stay_vrm(const Document& document) {
  if (document.figures.size() > 1 || !document.props->empty() || !is_unposed(document)) return false;
  const Json file = vrm_source_of(document.figures[0]);
  return file.is_null() || std::ranges::all_of(document.skeleton->joints(), [&](const Joint& joint) {
           return joint.standing() == transform_of_node(Field(file)["nodes"].at(joint.node));
         });
}

void drop_vrm(Json& file) {
  const Field root(file);
  if (!vrm_of(root)) return;
  add_credit(file, credit_for(vrm_of(root)["meta"]));
  keep_looks(root);
  const auto is_dropped = [](std::string_view name) {
    return name == "VRM" || name == "VRMC_vrm" || name.starts_with("VRMC_springBone");
  };
  for (const std::string& name : root["extensions"].keys()) {
    if (is_dropped(name)) file["extensions"].erase(name);
  }
  if (file["extensions"].empty()) file.erase("extensions");
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    if (!root[list]) continue;
    const Json names = root[list].json();
    file.erase(list);
    for (const Field& name : Field(names).items()) {
      if (!is_dropped(name.string())) list_extension(file, list, name.string());
    }
  }
}

}  // namespace limber
