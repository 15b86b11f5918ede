#pragma once

#include <cstdint>

namespace limber {

enum class ExportFormat : std::uint8_t { Glb, Bvh, SavedScene };

/// What a BVH file's frames hold. Auto is the active clip; with none, the shown pose; or the first clip, if nothing is
/// posed.
enum class ExportMotion : std::uint8_t { Auto, Pose, Clip };

/// How a BVH file spells joints' names: as they are, or as three.js renames a glTF's nodes.
enum class ExportNames : std::uint8_t { Own, Three };

/// What the caller decides about a file. Each format heeds those that bear on it.
struct ExportOptions {
  ExportMotion motion = ExportMotion::Auto;
  /// For ExportMotion::Clip. With -1, the active clip or else the first.
  int clip = -1;
  ExportNames names = ExportNames::Own;
};

}  // namespace limber
