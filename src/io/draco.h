#pragma once

#include <optional>

#include "io/encodings.h"

namespace limber {

/// One of a Draco mesh's arrays: an attribute, or with an `id` of -1, the triangles' corners.
struct DracoArray {
  int id = -1;
  Component component = Component::Uint32;
  /// For the decoder to fill, tightly packed.
  Bytes decoded;
};

/// How a buffer view is laid out once KHR_meshopt_compression is undone.
struct MeshoptLayout {
  int count = 0;
  int stride = 0;
  std::string filter;
};

/// A compressed primitive. Draco's decoder is large, so it is left to the host to fetch and run.
struct DracoMesh {
  ByteSpan encoded;
  std::vector<DracoArray> arrays;
  /// If set, this is instead a buffer view in meshopt's newer encoding, which the host decodes into the one array.
  std::optional<MeshoptLayout> meshopt;
};

}  // namespace limber
