#include "io/refusals.h"

#include "base/error.h"

namespace limber {
namespace {

constexpr const char* kWhatOpens = "Limber opens glTF, GLB, VRM, BVH, FBX and its own saved scenes";
constexpr const char* kConvert = "Import it into Blender, export it as glTF Binary (.glb), and open that";
constexpr const char* kRebuild =
    "Rebuild its bones with createScene(), or rig the art in Blender and export it as glTF";
constexpr const char* kFromBlender = "In Blender, choose File > Export > glTF 2.0, and open the .glb";

[[noreturn]] void refuse_format(const char* kind, const char* advice) {
  fail(ErrorCode::Unsupported, {"this is ", kind, ", which Limber does not open. ", advice});
}

/// limber.load() unpacks zips and converts FBX before the core sees them, so this is for C++ programs.
[[noreturn]] void refuse_fbx() { fail(ErrorCode::Unsupported, {"this is an FBX file. Give it to fbx_to_glb() first"}); }

}  // namespace

void refuse_other_binary(ByteSpan file) {
  const std::string_view start = as_text(file);
  if (start.starts_with("Kaydara FBX")) refuse_fbx();
  if (start.starts_with("BLENDER")) refuse_format("a Blender (.blend) file", kFromBlender);
  if (start.starts_with("DBDT")) refuse_format("a DragonBones file", kRebuild);
  if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6"))
    fail(ErrorCode::Unsupported, {"this is a zip archive. Unzip it, and open the model in it"});
  if (start.starts_with("\x1F\x8B") || start.starts_with("\x28\xB5\x2F\xFD")) {
    refuse_format("a gzip or Zstandard file, such as a compressed .blend",
                  "Decompress it, or export it from Blender as glTF Binary (.glb)");
  }
  if (*image_type_of(file) != 0) refuse_format("an image", "Open the model, together with its textures");
  // Spine's binary form has no signature: eight bytes of hash, then its version as a counted string.
  if (file.size() > 16 && file[8] >= 6 && file[8] <= 16 && start[9] == '4' && start[10] == '.' && start[12] == '.')
    refuse_format("a Spine skeleton", kRebuild);
}

void refuse_other_text(std::string_view source) {
  const std::string start = text({"\n", lower_case(source.substr(0, size_t{1} << 16U))});
  const auto has = [&](const char* words) { return start.find(words) != std::string::npos; };
  if (start.find_first_not_of(" \t\r\n") == std::string::npos) fail(ErrorCode::InvalidFile, {"the file is empty"});
  if (has("\n; fbx") || has("fbxheaderextension")) refuse_fbx();
  if (has("<collada")) refuse_format("a COLLADA file", kConvert);
  if (has("\nv ") || has("\nv\t") || has("\rv ") || has("\nmtllib ")) {
    refuse_format("an OBJ file",
                  "OBJ has no skeleton: rig the model in Blender or Mixamo, and export it as glTF Binary (.glb)");
  }
  if (has("<!doctype html") || has("<html"))
    fail(ErrorCode::InvalidFile, {"this is a web page, not a model. Use the address of the file itself"});
  if (has("\nversion https://git-lfs"))
    fail(ErrorCode::InvalidFile, {"this is a Git LFS pointer, not the model itself. Fetch it with git lfs pull"});
  fail(ErrorCode::InvalidFile, {"this file is of no format that Limber knows. ", kWhatOpens});
}

void refuse_other_json(const Field& root) {
  if (root["armature"]) refuse_format("a DragonBones file", kRebuild);
  if (root["bones"] && (root["skeleton"] || root["slots"])) refuse_format("a Spine skeleton", kRebuild);
  if (root["joints"]) refuse_format("pose data or a list of joints", "Give it to setPoseData() or createScene()");
  fail(ErrorCode::InvalidFile, {"this JSON is not glTF: it has no \"asset\". ", kWhatOpens});
}

}  // namespace limber
