#pragma once

#include "anim/curve.h"

namespace limber {

/// A curve as a glTF sampler holds it: with one kind of interpolation, and times that are increasing floats.
struct GltfKeys {
  /// Step, Linear or Cubic.
  Interpolation mode = Interpolation::Linear;
  std::vector<float> times;
  /// For Cubic, each key has its arriving tangent, its value and its leaving tangent.
  std::vector<float> values;
};

/// Adds a time, as a float that is later than the last.
void add_key_time(GltfKeys& keys, double seconds);

/// Where a curve mixes kinds of interpolation, keys are added so that it plays the same.
GltfKeys gltf_keys_of(const Curve& curve);

}  // namespace limber
