#include "io/gltf/write_material.h"

#include "io/gltf/constants.h"

namespace limber {
namespace {

/// Null for PNG and JPEG, which need none.
const char* extension_for(std::string_view mime_type) {
  if (mime_type == "image/webp") return "EXT_texture_webp";
  if (mime_type == "image/avif") return "EXT_texture_avif";
  if (mime_type == "image/ktx2") return "KHR_texture_basisu";
  return nullptr;
}

}  // namespace

int MaterialWriter::add_once(const char* list, Json item) {
  const auto [known, is_new] = added_.try_emplace(list + json_text(item));
  if (is_new) known->second = add_to(glb_.json(), list, std::move(item));
  return known->second;
}

[[gnu::noinline]] int MaterialWriter::add_texture(const Material& material) {
  const Bytes& bytes = images_[material.image].bytes;
  const char* const mime_type = image_type_of(bytes);
  int& image = places_[material.image];
  if (image < 0) image = add_to(glb_.json(), "images", {{"bufferView", glb_.add_view(bytes)}, {"mimeType", mime_type}});

  Json sampler = {{"wrapS", material.wrap_s}, {"wrapT", material.wrap_t}};
  if (material.is_pixelated) sampler["magFilter"] = gltf::kNearest;
  if (material.min_filter != gltf::kLinearMipmapLinear) sampler["minFilter"] = material.min_filter;
  Json texture = {{"sampler", add_once("samplers", std::move(sampler))}};
  if (const char* const extension = extension_for(mime_type)) {
    texture["extensions"][extension]["source"] = image;
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) list_extension(glb_.json(), list, extension);
  } else {
    texture["source"] = image;
  }
  return add_once("textures", std::move(texture));
}

int MaterialWriter::add(const Material& material) {
  // A Material has no finish, and glTF's default is rough metal. This is nearer to how Limber draws it.
  Json surface;
  surface["metallicFactor"] = 0;
  surface["roughnessFactor"] = 0.7;
  const Vec4 color = material.base_color.cwiseMax(0).cwiseMin(1);
  if (color != Vec4::Ones()) surface["baseColorFactor"] = json_of(std::span(color.data(), 4));
  if (material.image >= 0) surface["baseColorTexture"]["index"] = add_texture(material);

  Json written = object_of("pbrMetallicRoughness", std::move(surface));
  if (material.is_double_sided) written["doubleSided"] = true;
  if (material.alpha_mode == AlphaMode::Blend) written["alphaMode"] = "BLEND";
  if (material.alpha_mode == AlphaMode::Mask) {
    written["alphaMode"] = "MASK";
    written["alphaCutoff"] = json_of(std::max(material.alpha_cutoff, 0.0F));
  }
  if (material.is_unlit) {
    written["extensions"]["KHR_materials_unlit"] = Json::object();
    list_extension(glb_.json(), "extensionsUsed", "KHR_materials_unlit");
  }
  return add_once("materials", std::move(written));
}

}  // namespace limber
