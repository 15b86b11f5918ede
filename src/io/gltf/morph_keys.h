#pragma once

#include "io/gltf/keys.h"
#include "scene/document.h"

namespace limber {

/// A clip's morph tracks of one figure, as glTF needs them: every target has a key at every time, with one kind of
/// interpolation, and expressions have become the weights of their targets.
struct MorphKeys {
  /// A value has a number for each of the morphs of the figure's model.
  GltfKeys keys;
  /// For each of those, whether the clip has a say in it.
  std::vector<bool> are_driven;
};

/// The figure must have a model with morphs. There are no keys if the clip has none for them.
MorphKeys morph_keys_of(const Document& document, const Clip& clip, int figure);

}  // namespace limber
