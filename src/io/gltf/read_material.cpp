#include "io/gltf/read_material.h"

#include "io/gltf/constants.h"
#include "io/gltf/vrm.h"

namespace limber {
namespace {

Field specular_glossiness_of(const Field& material) {
  return material.extension("KHR_materials_pbrSpecularGlossiness");
}

/// The index of an image that a browser can decode, or -1.
int decodable_image_of(const Field& texture) {
  for (const Field& owner : {texture, texture.extension("EXT_texture_webp"), texture.extension("EXT_texture_avif")}) {
    if (const int image = owner["source"].optional_index_in("images"); image >= 0) return image;
  }
  return -1;
}

int wrap_mode_in(const Field& wrap) {
  const auto mode = static_cast<int>(wrap.amount());
  return mode == gltf::kClampToEdge || mode == gltf::kMirroredRepeat ? mode : gltf::kRepeat;
}

int min_filter_in(const Field& sampler) {
  const auto filter = static_cast<int>(sampler["minFilter"].amount());
  const bool has_mipmaps = filter >= gltf::kNearestMipmapNearest && filter <= gltf::kLinearMipmapLinear;
  return has_mipmaps || filter == gltf::kNearest || filter == gltf::kLinear ? filter : gltf::kLinearMipmapLinear;
}

/// Queues count from Unity's for what is blended. Its one for what also writes depth comes 499 earlier.
void read_blending(const Field& index, Material& material) {
  constexpr int kBlendedQueue = 3000;
  constexpr int kDepthWritingQueue = 2501;
  const Field mtoon = index.optional_item_of("materials").extension("VRMC_materials_mtoon");
  const Field unity = unity_settings_of(index.root(), index.optional_index_in("materials"));
  material.writes_depth = mtoon["transparentWithZWrite"].flag_or(false) ||
                          unity["floatProperties"]["_ZWrite"].number_or(0) != 0 ||
                          unity["shader"].string() == "VRM/UnlitTransparentZWrite";
  const double usual = material.writes_depth ? kDepthWritingQueue : kBlendedQueue;
  const double stated = unity["renderQueue"].number_or(-1);
  const double queue = stated >= 0 ? stated : usual + mtoon["renderQueueOffsetNumber"].number_or(0);
  material.render_queue = static_cast<int>(std::clamp(queue, 0.0, 1e4)) - kBlendedQueue;
}

}  // namespace

bool uses_vertex_colors(const Field& index) {
  return !index.optional_item_of("materials").extension("VRMC_materials_mtoon") &&
         unity_settings_of(index.root(), index.optional_index_in("materials"))["shader"].string() != "VRM/MToon";
}

Field color_texture_of(const Field& material) {
  const Field diffuse = specular_glossiness_of(material)["diffuseTexture"];
  return diffuse["index"].optional_item_of("textures") ? diffuse : material["pbrMetallicRoughness"]["baseColorTexture"];
}

int MaterialReader::image_for(const Field& texture) {
  const int index = decodable_image_of(texture);
  if (index < 0) {
    file_.warn({"Textures in KTX2 and other GPU formats are kept, but not shown."});
    return -1;
  }
  const int view = file_.root()["images"].at(index)["bufferView"].optional_index_in("bufferViews");
  if (view < 0) return -1;
  int& place = places_[index];
  if (place < 0) {
    const ByteSpan bytes = file_.view(view);
    file_.count_as_read(bytes.size() / sizeof(float));
    place = count(images_);
    images_.push_back({Bytes(bytes.begin(), bytes.end()), image_type_of(bytes)});
  }
  return place;
}

Material MaterialReader::read(const Field& index) {
  const Field source = index.optional_item_of("materials");
  Material material;
  const Field glossy = specular_glossiness_of(source);
  const Field color = glossy ? glossy["diffuseFactor"] : source["pbrMetallicRoughness"]["baseColorFactor"];
  color.read({material.base_color.data(), 4});
  material.is_unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
  material.is_double_sided = source["doubleSided"].flag_or(false);
  if (source["alphaMode"].string() == "MASK") material.alpha_mode = AlphaMode::Mask;
  if (source["alphaMode"].string() == "BLEND") material.alpha_mode = AlphaMode::Blend;
  if (material.alpha_mode == AlphaMode::Blend) read_blending(index, material);
  material.alpha_cutoff = source["alphaCutoff"].real_or(material.alpha_cutoff);

  const Field texture = color_texture_of(source)["index"].optional_item_of("textures");
  if (!texture) return material;
  material.image = image_for(texture);
  const Field sampler = texture["sampler"].optional_item_of("samplers");
  material.wrap_s = wrap_mode_in(sampler["wrapS"]);
  material.wrap_t = wrap_mode_in(sampler["wrapT"]);
  material.is_pixelated = sampler["magFilter"].amount() == gltf::kNearest;
  material.min_filter = min_filter_in(sampler);
  return material;
}

}  // namespace limber
