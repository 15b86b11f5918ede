#include "io/fbx/parse.h"

#include "base/capacity.h"
#include "base/error.h"

namespace limber::fbx {
namespace {

/// ufbx holds numbers as doubles, and a key as 48 bytes.
constexpr size_t kMostUnpackedBytes = 2 * capacity::kFileBytes;

[[noreturn]] void fail_as_cut() {
  fail(ErrorCode::InvalidFile, {"the FBX file is cut short. Download it or export it again"});
}

/// Each record at the top of a binary file begins with the offset of its end, and the last one is all zeros.
void check_binary_is_whole(ByteSpan file) {
  constexpr size_t kByteOrderAt = 22;
  constexpr size_t kHeaderBytes = 27;
  const auto number_at = [&](std::uint64_t at, size_t width) {
    if (at > file.size() || width > file.size() - at) fail_as_cut();
    std::uint64_t number = 0;
    for (size_t k = 0; k < width; ++k)
      number = (number << 8U) | file[static_cast<size_t>(at) + (file[kByteOrderAt] != 0 ? k : width - 1 - k)];
    return number;
  };
  const size_t width = number_at(kByteOrderAt + 1, 4) >= 7500 ? 8 : 4;
  for (std::uint64_t start = 0, end = kHeaderBytes; end > start;) start = std::exchange(end, number_at(end, width));
}

/// ufbx opens as much as there is of a text that stops early, which would pass for a model with parts missing.
void check_text_is_whole(std::string_view source) {
  std::int64_t depth = 0;
  for (size_t at = 0; at < source.size(); ++at) {
    const char letter = source[at];
    depth += int{letter == '{'} - int{letter == '}'};
    if (letter == '"' || letter == ';') at = std::min(source.find(letter == '"' ? '"' : '\n', at + 1), source.size());
  }
  if (depth > 0) fail_as_cut();
}

ParsedScene load(ByteSpan file, ufbx_pivot_handling pivot_handling) {
  ufbx_load_opts options{};
  options.temp_allocator = options.result_allocator = bounded_allocator();
  options.file_format = UFBX_FILE_FORMAT_FBX;
  options.geometry_transform_handling = UFBX_GEOMETRY_TRANSFORM_HANDLING_MODIFY_GEOMETRY;
  options.inherit_mode_handling = UFBX_INHERIT_MODE_HANDLING_COMPENSATE;
  options.pivot_handling = pivot_handling;
  options.node_depth_limit = capacity::kJoints;
  options.clean_skin_weights = true;
  options.generate_missing_normals = true;
  options.use_blender_pbr_material = true;
  ufbx_error error;
  ParsedScene scene(ufbx_load_memory(file.data(), file.size(), &options, &error), ufbx_free_scene);
  if (!scene) fail_with(error);
  return scene;
}

bool has_pivot(const ufbx_node* node) {
  const ufbx_vec3 pivot = ufbx_find_vec3(&node->props, "RotationPivot", {});
  return pivot.x != 0 || pivot.y != 0 || pivot.z != 0;
}

}  // namespace

ufbx_allocator_opts bounded_allocator() {
  ufbx_allocator_opts options{};
  options.memory_limit = kMostUnpackedBytes;
  return options;
}

void fail_with(const ufbx_error& error) {
  switch (error.type) {
    case UFBX_ERROR_OUT_OF_MEMORY:
    case UFBX_ERROR_MEMORY_LIMIT:
      fail(ErrorCode::TooLarge, {"the FBX file unpacks to more than ", kMostUnpackedBytes >> 20U,
                                 " MB. Export it with lighter meshes, or fewer takes"});
    case UFBX_ERROR_NODE_DEPTH_LIMIT:
      fail(ErrorCode::TooLarge, {"the FBX file's nodes nest more than ", capacity::kJoints, " deep"});
    case UFBX_ERROR_UNSUPPORTED_VERSION:
      fail(ErrorCode::Unsupported, {"this version of FBX cannot be read. Export it again as FBX 2020 or earlier"});
    default:
      fail(ErrorCode::InvalidFile,
           {"the FBX file is damaged, and cannot be read",
            error.type == UFBX_ERROR_UNKNOWN ? "" : ": " + lower_case(view_of(error.description))});
  }
}

ParsedScene parse(Bytes file) {
  const bool is_binary = as_text(file).starts_with("Kaydara FBX");
  if (is_binary) {
    check_binary_is_whole(file);
  } else {
    file = to_utf8(std::move(file));
    if (as_text(file).find('\n') == std::string_view::npos) std::ranges::replace(file, '\r', '\n');
    check_text_is_whole(as_text(file));
  }
  ParsedScene scene = load(file, UFBX_PIVOT_HANDLING_RETAIN);
  // A text may also stop between two of its sections.
  if (!is_binary && scene->metadata.version >= 6000 && as_text(file).rfind("Connections:") == std::string_view::npos)
    fail_as_cut();
  // With no skeleton the parts themselves are posed, and each must turn about its pivot.
  if (scene->bones.count == 0 && scene->skin_clusters.count == 0 &&
      std::any_of(scene->nodes.begin(), scene->nodes.end(), has_pivot)) {
    scene.reset();
    scene = load(file, UFBX_PIVOT_HANDLING_ADJUST_TO_ROTATION_PIVOT);
  }
  return scene;
}

}  // namespace limber::fbx
