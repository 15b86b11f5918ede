#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace limber {

struct ConvertedFbx {
  /// For Loader. Textures that were not embedded are its side files.
  std::vector<std::uint8_t> glb;
  /// Sentences for the user, on what was left out.
  std::vector<std::string> warnings;
};

/// Takes binary or ASCII FBX, and keeps its units and axes. This is apart from Loader so that only a program that
/// calls it links ufbx.
ConvertedFbx fbx_to_glb(std::vector<std::uint8_t> file);

}  // namespace limber
