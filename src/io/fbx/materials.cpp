#include "io/fbx/materials.h"

#include "io/gltf/constants.h"

namespace limber::fbx {
namespace {

/// Of a texture in layers, this is the bottom one.
const ufbx_texture* file_texture_of(const ufbx_material_map& map) {
  if (map.texture == nullptr || map.texture->file_textures.count == 0) return nullptr;
  const ufbx_texture* const texture = map.texture->file_textures[0];
  return texture->has_file || texture->content.size > 0 ? texture : nullptr;
}

/// A path that is absolute, or climbs far, tells only of its author's disk, so just the file's name is kept.
std::string path_of(const ufbx_texture& texture) {
  std::string path(
      view_of(texture.relative_filename.length > 0 ? texture.relative_filename : texture.absolute_filename));
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with('/') || path.find(':') != std::string::npos || path.find("..", 1) != std::string::npos)
    path.erase(0, path.find_last_of("/:") + 1);
  return path;
}

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view kPlain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string uri;
  for (const char letter : path) {
    const auto byte = static_cast<std::uint8_t>(letter);
    if (kPlain.find(letter) == std::string_view::npos) {
      uri += {'%', kHex[byte >> 4U], kHex[byte & 15U]};
    } else {
      uri += letter;
    }
  }
  return uri;
}

/// NaN counts as 1.
double fraction(double number) { return number < 1 ? std::max(number, 0.0) : 1; }

double opacity_of(const ufbx_material& material) {
  if (material.pbr.opacity.has_value) return fraction(material.pbr.opacity.value_real);
  const ufbx_vec3 tint = material.fbx.transparency_color.value_vec3;
  const double clearness = material.fbx.transparency_factor.value_real * (tint.x + tint.y + tint.z) / 3;
  const double opacity = fraction(ufbx_find_real(&material.props, "Opacity", 1 - clearness));
  // Exporters disagree on which way transparency runs, and nobody means a surface to be wholly unseen.
  return opacity > 0 ? opacity : 1;
}

bool has_opacity_texture(const ufbx_material& material) {
  return material.pbr.opacity.texture != nullptr || material.fbx.transparency_color.texture != nullptr ||
         material.fbx.transparency_factor.texture != nullptr;
}

int wrap_of(ufbx_wrap_mode mode) { return mode == UFBX_WRAP_CLAMP ? gltf::kClampToEdge : gltf::kRepeat; }

}  // namespace

const ufbx_texture* color_texture_of(const ufbx_material* material) {
  if (material == nullptr) return nullptr;
  const ufbx_texture* const texture = file_texture_of(material->pbr.base_color);
  return texture != nullptr ? texture : file_texture_of(material->fbx.diffuse_color);
}

int Materials::image_of(const ufbx_texture& texture) {
  const int key = texture.has_file ? static_cast<int>(texture.file_index) : -1 - static_cast<int>(texture.typed_id);
  const auto [known, is_new] = images_.try_emplace(key, -1);
  if (!is_new) return known->second;

  // Of the textures that share an image, only one need hold it.
  const ufbx_blob content = texture.has_file ? texture.element.scene->texture_files[key].content : texture.content;
  const ByteSpan bytes(static_cast<const std::uint8_t*>(content.data), content.size);
  const std::string_view type = image_type_of(bytes);
  const std::string path = path_of(texture);
  Json image;
  if (type == "image/png" || type == "image/jpeg") {
    out_.count_numbers(bytes.size() / sizeof(float));
    image["bufferView"] = out_.add_view(bytes);
    image["mimeType"] = type;
  } else {
    if (!bytes.empty())
      out_.warn({"The embedded texture ", in_quotes(path), " is left out, as it is not a PNG or a JPEG."});
    if (path.empty()) return -1;
    image["uri"] = percent_encoded(path);
  }
  return known->second = add_to(out_.json(), "images", std::move(image));
}

void Materials::set_texture(Json& owner, const char* slot, const ufbx_texture* texture) {
  const int image = texture == nullptr ? -1 : image_of(*texture);
  if (image < 0) return;
  Json sampler;
  sampler["wrapS"] = wrap_of(texture->wrap_u);
  sampler["wrapT"] = wrap_of(texture->wrap_v);
  Json entry;
  entry["source"] = image;
  entry["sampler"] = add_to(out_.json(), "samplers", std::move(sampler));
  owner[slot]["index"] = add_to(out_.json(), "textures", std::move(entry));
}

Json Materials::written(const ufbx_material& material, bool has_uvs) {
  Json entry;
  entry["name"] = view_of(material.name);
  Json& surface = entry["pbrMetallicRoughness"];
  if (has_uvs) {
    set_texture(surface, "baseColorTexture", color_texture_of(&material));
    set_texture(entry, "normalTexture", file_texture_of(material.pbr.normal_map));
    set_texture(entry, "emissiveTexture", file_texture_of(material.pbr.emission_color));
  }
  if (entry.contains("emissiveTexture")) entry["emissiveFactor"] = list_of(std::array{1.0, 1.0, 1.0});

  // In FBX a texture takes the place of the colour, where in glTF it is tinted by it.
  const bool is_textured = surface.contains("baseColorTexture");
  std::array color = {1.0, 1.0, 1.0, opacity_of(material)};
  if (!is_textured && material.pbr.base_color.has_value)
    std::ranges::transform(material.pbr.base_color.value_vec3.v, color.begin(), fraction);
  surface["baseColorFactor"] = list_of(color);
  if (color[3] < 1) {
    entry["alphaMode"] = "BLEND";
  } else if (is_textured && has_opacity_texture(material)) {
    entry["alphaMode"] = "MASK";  // Whole bodies are marked so for their lashes, and blended would hide nothing behind.
  }
  if (material.features.pbr.enabled) {
    if (material.pbr.metalness.has_value) surface["metallicFactor"] = fraction(material.pbr.metalness.value_real);
    if (material.pbr.roughness.has_value) surface["roughnessFactor"] = fraction(material.pbr.roughness.value_real);
  }
  return entry;
}

int Materials::index_of(const ufbx_material* material, bool has_uvs) {
  const auto [known, is_new] = materials_.try_emplace({material, has_uvs});
  if (!is_new) return known->second;
  Json entry = material == nullptr ? Json() : written(*material, has_uvs);
  // glTF's default is rough metal, seen from one side.
  entry["doubleSided"] = true;
  Json& surface = entry["pbrMetallicRoughness"];
  if (!surface.contains("metallicFactor")) surface["metallicFactor"] = 0;
  if (!surface.contains("roughnessFactor")) surface["roughnessFactor"] = 0.7;
  return known->second = add_to(out_.json(), "materials", std::move(entry));
}

}  // namespace limber::fbx
