#include "io/gltf/file.h"

#include <meshoptimizer.h>

#include <set>

#include "base/capacity.h"
#include "base/error.h"

namespace limber {
namespace {

void check_version_and_extensions(const Field& root) {
  const Field version = root["asset"]["version"];
  if (version && version.json().is_string() && !version.string().starts_with('2')) {
    fail(ErrorCode::Unsupported,
         {"this file is glTF ", in_quotes(version.string()), ". Export it again as glTF 2.0, and open that"});
  }
  if (const std::string_view least = root["asset"]["minVersion"].string(); least > "2.0")
    fail(ErrorCode::Unsupported, {"this file needs glTF ", in_quotes(least), ", and Limber reads 2.0"});
  // Those that Limber reads, and those that bear only on how the model looks.
  constexpr std::array kKnown = {"KHR_draco_mesh_compression",
                                 "EXT_meshopt_compression",
                                 "KHR_meshopt_compression",
                                 "KHR_mesh_quantization",
                                 "KHR_materials_",
                                 "KHR_texture_",
                                 "EXT_texture_",
                                 "MSFT_texture_",
                                 "KHR_lights_",
                                 "KHR_animation_pointer",
                                 "EXT_mesh_gpu_instancing",
                                 "VRM"};
  for (const Field& required : root["extensionsRequired"].items()) {
    const std::string_view name = required.string();
    if (std::ranges::any_of(kKnown, [&](const char* known) { return name.starts_with(known); })) continue;
    fail(ErrorCode::Unsupported, {"the file requires the extension ", in_quotes(name),
                                  ", which Limber cannot read. Export it again without that"});
  }
}

bool is_stand_in(const Field& buffer) { return meshopt_of(buffer)["fallback"].flag_or(false); }

bool names_a_file(const Field& uri) {
  return uri && !uri.json().is_number() && lower_case(uri.string().substr(0, 5)) != "data:";
}

/// Checks that a buffer view, or its compressed form, lies within its buffer.
void check_extent(const Field& range) {
  const std::uint64_t end = range["byteOffset"].amount() + range["byteLength"].amount();
  const std::uint64_t size = range.root()["buffers"].at(range["buffer"].index_in("buffers"))["byteLength"].amount();
  if (end > size) range.reject({"runs to byte ", end, ", but its buffer has only ", size});
}

/// What KHR_meshopt_compression adds to EXT_meshopt_compression: version 1 of the codec, and a filter for colours.
bool is_newer_meshopt(const Field& meshopt, ByteSpan stored) {
  return meshopt["mode"].string() == "ATTRIBUTES" &&
         (meshopt["filter"].string() == "COLOR" || (!stored.empty() && stored[0] == 0xA1));
}

void decompress_meshopt(const Field& meshopt, ByteSpan from, Bytes& out) {
  const auto elements = static_cast<size_t>(meshopt["count"].amount());
  const auto stride = static_cast<size_t>(meshopt["byteStride"].amount());
  const std::string_view mode = meshopt["mode"].string();
  const std::string_view filter = meshopt["filter"].string();
  const bool is_for_indices = stride == 2 || stride == 4;
  int failure = -1;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    failure = meshopt_decodeVertexBuffer(out.data(), elements, stride, from.data(), from.size());
  } else if (mode == "TRIANGLES" && is_for_indices && elements % 3 == 0) {
    failure = meshopt_decodeIndexBuffer(out.data(), elements, stride, from.data(), from.size());
  } else if (mode == "INDICES" && is_for_indices) {
    failure = meshopt_decodeIndexSequence(out.data(), elements, stride, from.data(), from.size());
  }
  if (failure != 0) meshopt.reject({"is damaged, and cannot be decompressed"});

  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(out.data(), elements, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(out.data(), elements, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(out.data(), elements, stride);
  } else if (!filter.empty() && filter != "NONE") {
    meshopt["filter"].reject({"does not suit a stride of ", stride});
  }
}

}  // namespace

GltfFile::GltfFile(Bytes file, ParsedJson parsed) : file_(std::move(file)), parsed_(std::move(parsed)) {
  check_version_and_extensions(root());
  if (const size_t nodes = root()["nodes"].size(); nodes > capacity::kNodes)
    fail(ErrorCode::TooLarge, {"the file has ", nodes, " nodes, but it may have ", capacity::kNodes});
  if (is_glb(file_)) binary_ = split_glb(file_).binary;
  std::set<std::string_view> names;
  for (const char* list : {"buffers", "images"}) {
    for (const Field& item : root()[list].items()) {
      if (names_a_file(item["uri"]) && !is_stand_in(item)) names.insert(item["uri"].string());
    }
  }
  if (names.size() > capacity::kSideFiles)
    fail(ErrorCode::TooLarge, {"the model has ", names.size(), " side files, but it may have ", capacity::kSideFiles});
  side_files_.assign(names.begin(), names.end());
  supplied_.resize(side_files_.size());
}

std::unique_ptr<GltfFile> GltfFile::from_glb(Bytes file) {
  ParsedJson parsed = parse_json(split_glb(file).json);
  return std::make_unique<GltfFile>(std::move(file), std::move(parsed));
}

void GltfFile::supply(int side_file, Bytes bytes) { supplied_.at(side_file) = std::move(bytes); }

void GltfFile::warn(std::initializer_list<TextPart> warning) {
  constexpr size_t kMostWarnings = 100;
  std::string words = text(warning);
  if (warnings_.size() < kMostWarnings && std::ranges::find(warnings_, words) == warnings_.end())
    warnings_.push_back(std::move(words));
}

std::optional<ByteSpan> GltfFile::data_of(const Field& uri, std::vector<Bytes>& decoded) {
  if (std::optional<Bytes> data = data_in(uri, parsed_)) return decoded.emplace_back(std::move(*data));
  const auto& file = supplied_[std::ranges::lower_bound(side_files_, uri.string()) - side_files_.begin()];
  return file ? std::optional<ByteSpan>(*file) : std::nullopt;
}

std::vector<std::optional<ByteSpan>> GltfFile::buffer_data(std::vector<Bytes>& decoded) {
  std::vector<std::optional<ByteSpan>> data(root()["buffers"].size());
  for (int b = 0; b < count(data); ++b) {
    const Field buffer = root()["buffers"].at(b);
    const Field uri = buffer["uri"];
    if (is_stand_in(buffer) || (!uri && b > 0)) continue;
    const std::string name = names_a_file(uri) ? in_quotes(percent_decoded(uri.string())) : "its data";
    data[b] = uri ? data_of(uri, decoded) : binary_;
    if (!data[b]) fail(ErrorCode::MissingResource, {"the model needs the file ", name, ", which was not found"});
    const std::uint64_t claimed = buffer["byteLength"].amount();
    if (claimed > data[b]->size()) buffer.reject({"claims ", claimed, " bytes, but ", name, " has ", data[b]->size()});
    data[b] = data[b]->first(static_cast<size_t>(claimed));
  }
  return data;
}

std::vector<DracoMesh*> GltfFile::pack() {
  std::vector<Bytes> decoded;
  const std::vector<std::optional<ByteSpan>> data = buffer_data(decoded);
  for (const Field& view : root()["bufferViews"].items()) {
    check_extent(view);
    if (meshopt_of(view)) check_extent(meshopt_of(view));
  }

  bool is_whole = is_glb(file_);
  for (const Field& buffer : root()["buffers"].items()) {
    if (!buffer["uri"]) continue;
    is_whole = false;
    if (!is_stand_in(buffer)) continue;
    // Its uncompressed twin is not kept.
    for (const std::string& name : buffer["extensions"].keys())
      list_extension(parsed_.root, "extensionsRequired", name);
  }
  GlbBuilder glb(parsed_.root);
  glb.take_buffers(parsed_.root, data);
  for (const Field& image : root()["images"].items()) {
    const Field uri = image["uri"];
    if (!uri) continue;
    const std::optional<ByteSpan> bytes = data_of(uri, decoded);
    if (names_a_file(uri) && (!bytes || *image_type_of(*bytes) == 0)) {
      warn({"The texture ", in_quotes(percent_decoded(uri.string())), bytes ? " cannot be read." : " was not found."});
      continue;
    }
    Json& embedded = editable(image);
    embedded.erase("uri");
    embedded["bufferView"] = glb.add_view(*bytes);
    if (*image_type_of(*bytes) != 0) embedded["mimeType"] = image_type_of(*bytes);
    is_whole = false;
  }
  if (!is_whole) {
    parsed_.data_uris.clear();
    file_ = glb.write();
    binary_ = split_glb(file_).binary;
  }
  supplied_.clear();
  decompressed_views_.resize(root()["bufferViews"].size());

  // The GLB is complete, so the JSON may now be changed to describe what Draco's decoder will make.
  find_draco_meshes();
  find_newer_meshopt_views();
  std::vector<DracoMesh*> meshes;
  meshes.reserve(draco_meshes_.size() + newer_meshopt_views_.size());
  for (auto& [index, request] : newer_meshopt_views_) meshes.push_back(&request);
  for (DracoMesh& mesh : draco_meshes_) meshes.push_back(&mesh);
  return meshes;
}

void GltfFile::count_as_read(std::uint64_t numbers) {
  numbers_read_ += numbers;
  if (numbers_read_ > capacity::kNumbersRead)
    fail(ErrorCode::TooLarge, {"the file's meshes and clips use more than ", capacity::kNumbersRead, " numbers"});
}

size_t GltfFile::count_as_decompressed(const Field& meshopt) {
  const std::uint64_t length = meshopt["byteLength"].amount();
  const std::uint64_t size = meshopt["count"].amount() * meshopt["byteStride"].integer(2, 256);
  constexpr std::uint64_t kBestRatio = 1024;
  if (size == 0 || size > length * kBestRatio) meshopt.reject({"claims ", size, " bytes from only ", length});
  decompressed_bytes_ += size;
  if (decompressed_bytes_ > capacity::kFileBytes)
    fail(ErrorCode::TooLarge, {"the file decompresses to more than ", capacity::kFileBytes >> 20U, " MB"});
  return static_cast<size_t>(size);
}

ByteSpan GltfFile::view(int index) {
  const Field plain = root()["bufferViews"].at(index);
  const Field meshopt = meshopt_of(plain);
  if (!meshopt) return bytes_in(binary_, plain);
  if (const auto newer = newer_meshopt_views_.find(index); newer != newer_meshopt_views_.end()) {
    const Bytes& decoded = newer->second.arrays[0].decoded;
    if (decoded.empty())
      fail(ErrorCode::Unsupported, {"the file uses KHR_meshopt_compression, which the host has not decoded"});
    return decoded;
  }
  Bytes& out = decompressed_views_[index];
  if (!out.empty()) return out;
  const ByteSpan stored = bytes_in(binary_, meshopt);
  out.resize(count_as_decompressed(meshopt));
  decompress_meshopt(meshopt, stored, out);
  return out;
}

void GltfFile::find_newer_meshopt_views() {
  const Field views = root()["bufferViews"];
  for (int index = 0; index < views.size(); ++index) {
    const Field meshopt = meshopt_of(views.at(index));
    if (!meshopt || !is_newer_meshopt(meshopt, bytes_in(binary_, meshopt))) continue;
    const int stride = meshopt["byteStride"].integer(4, 256);
    if (stride % 4 != 0) meshopt["byteStride"].reject({"must be a multiple of 4"});
    const auto elements = static_cast<int>(count_as_decompressed(meshopt) / stride);
    newer_meshopt_views_[index] = {
        bytes_in(binary_, meshopt), {{}}, {{elements, stride, std::string(meshopt["filter"].string())}}};
  }
}

void GltfFile::find_draco_meshes() {
  std::uint64_t vertices = 0;
  for (const Field& mesh : root()["meshes"].items()) {
    for (const Field& primitive : mesh["primitives"].items()) {
      const Field draco = primitive.extension("KHR_draco_mesh_compression");
      if (!draco) continue;
      vertices += primitive["attributes"]["POSITION"].item_of("accessors")["count"].amount();
      if (vertices > capacity::kVertices)
        fail(ErrorCode::TooLarge, {"the file has more than the ", capacity::kVertices, " vertices that it may have"});
      add_draco_mesh(primitive, draco);
    }
  }
  for (const DracoMesh& mesh : draco_meshes_) {
    for (const DracoArray& array : mesh.arrays) draco_outputs_.push_back(&array.decoded);
  }
}

/// Gives each of its arrays a new accessor, as two primitives may share one that only describes their data.
void GltfFile::add_draco_mesh(const Field& primitive, const Field& draco) {
  DracoMesh& mesh = draco_meshes_.emplace_back();
  mesh.encoded = view(draco["bufferView"].index_in("bufferViews"));
  count_as_read(mesh.encoded.size());
  const auto add_array = [&](const Field& index, DracoArray array) {
    Json accessor;
    accessor["type"] = index.item_of("accessors")["type"].string();
    accessor["normalized"] = index.item_of("accessors")["normalized"].flag_or(false);
    accessor["count"] = index.item_of("accessors")["count"].amount();
    accessor["componentType"] = static_cast<int>(array.component);
    editable(index) = add_to(parsed_.root, "accessors", std::move(accessor));
    mesh.arrays.push_back(std::move(array));
  };
  editable(primitive).erase("mode");  // the decoder gives a list of triangles
  if (primitive["indices"]) add_array(primitive["indices"], {});
  for (const std::string& name : draco["attributes"].keys()) {
    const Field index = primitive["attributes"][name.c_str()];
    if (!index) continue;
    add_array(index, {draco["attributes"][name.c_str()].integer(0, INT32_MAX),
                      static_cast<Component>(index.item_of("accessors")["componentType"].integer(5120, 5126))});
  }
}

const Bytes* GltfFile::draco_output(int accessor) const {
  const int first = root()["accessors"].size() - count(draco_outputs_);
  return accessor < first ? nullptr : draco_outputs_[accessor - first];
}

}  // namespace limber
