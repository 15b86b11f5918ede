#pragma once

#include "io/json.h"
#include "scene/document.h"

// The extensions that make a glTF file a VRM 0.x or 1.0.
namespace limber {

/// Each node's VRM 1.0 humanoid name, or nothing.
std::vector<std::string> vrm_bone_names(const Field& root);

/// A half turn for VRM 0.x, which faces -Z. The identity for any other file.
Quat upright_of_vrm(const Field& root);

/// VRM 0.x's settings of a material for Unity's shaders, which may be missing. `material` may be -1.
Field unity_settings_of(const Field& root, int material);

/// Whether any figure came from a VRM.
bool has_vrm(const Document& document);

/// A VRM's nodes are its T-pose, so an export is one only if it has one figure, which stands as its file does.
bool can_stay_vrm(const Document& document);

/// Makes a VRM a plain glTF that looks the same, and has its author and licence in `asset.copyright`.
void drop_vrm(Json& file);

}  // namespace limber
