#pragma once

#include "io/gltf/file.h"

namespace limber {

/// Reads a file's materials, and adds the images that they use to `images`, each once.
class MaterialReader {
 public:
  MaterialReader(GltfFile& file, std::vector<Image>& images)
      : file_(file), images_(images), places_(file.root()["images"].size(), -1) {}

  /// `index` is a primitive's `material`, and may be missing.
  Material read(const Field& index);

 private:
  int image_for(const Field& texture);

  GltfFile& file_;
  std::vector<Image>& images_;
  /// For each of the file's images, its index in `images_`; -1 until read.
  std::vector<int> places_;
};

/// False for VRM's MToon, whose models often carry black ones. `index` is as for MaterialReader::read().
bool uses_vertex_colors(const Field& index);

/// The `textureInfo` that gives a material its colour. It may be missing.
Field color_texture_of(const Field& material);

}  // namespace limber
