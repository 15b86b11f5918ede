#pragma once

#include <map>

#include "io/fbx/output.h"

namespace limber::fbx {

/// The file texture that gives a material its colour, or null.
const ufbx_texture* color_texture_of(const ufbx_material* material);

/// Writes each material and image once, when it is first used.
class Materials {
 public:
  explicit Materials(Output& out) : out_(out) {}

  /// `material` may be null. glTF allows no texture on a mesh without UVs.
  int index_of(const ufbx_material* material, bool has_uvs);

 private:
  Json written(const ufbx_material& material, bool has_uvs);
  void set_texture(Json& owner, const char* slot, const ufbx_texture* texture);
  int image_of(const ufbx_texture& texture);

  Output& out_;
  std::map<std::pair<const ufbx_material*, bool>, int> materials_;
  /// By the file's index for each image.
  std::map<int, int> images_;
};

}  // namespace limber::fbx
