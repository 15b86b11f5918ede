#pragma once

#include <cgltf.h>

#include "io/gltf/file.h"
#include "mesh/face.h"

namespace limber {

/// A glTF accessor, checked to lie within the file. Nothing is allocated until it is read, which cgltf does.
class Accessor {
 public:
  Accessor(GltfFile& file, int index);

  size_t size() const { return layout_.count; }
  size_t width() const { return cgltf_num_components(layout_.type); }
  /// Throws unless it has this shape. Comes before each reading, which it counts against the file.
  const Accessor& expect(size_t size, size_t width) const;

  /// Into room for all of them. Throws if one is not finite.
  void read(float* out) const;
  std::vector<float> floats() const;
  /// As the file has them, finite or not.
  std::vector<float> raw_floats() const;
  std::vector<std::uint32_t> integers() const;
  /// Of one that is three numbers wide: its elements, at a cost that follows what the file stores. It is
  /// not counted against the file, as morphs have a limit of their own.
  VertexOffsets offsets() const;

 private:
  /// The elements that `sparse` replaces.
  struct Replacements {
    std::vector<std::uint32_t> places;
    std::vector<float> numbers;
  };

  void unpack_all(float* out) const;
  Replacements unpack_sparse() const;
  void check_usable(std::span<const float> numbers) const;

  GltfFile* file_;
  Field field_;
  /// The shape of its elements, with no buffer view.
  cgltf_accessor layout_;
  /// Null if it is all zeros but for its sparse values.
  const std::uint8_t* first_ = nullptr;
};

}  // namespace limber
