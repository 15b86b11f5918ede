#pragma once

#include "rigging/bound_model.h"

namespace limber::rigging {

/// A copy of a figure's layered model, to change and then give back.
class LayerEdit {
 public:
  /// Throws unless the figure has layers, and `layer` is one of them.
  LayerEdit(const Document& document, int figure, int layer = 0);

  /// Moves a layer's vertices to where they are in a pose, so that it can be bound to that one.
  void freeze(int layer, const BindPose& pose);
  /// Binds layers that were frozen. Those of static models that bend are one shape.
  void bind(std::span<const int> layers, const BindPose& pose);
  /// Keeps only these layers, in this order.
  void arrange(std::span<const int> layers);
  void give_back(Document& document);

  Model model;

 private:
  int figure_;
};

inline float weight_in(const Influences& influences, int joint) {
  float weight = 0;
  for (int k = 0; k < 4; ++k) weight += influences.bones[k] == joint ? influences.weights[k] : 0;
  return weight;
}

inline Mat4 blended_matrix(const Influences& influences, std::span<const Mat4> matrices) {
  Mat4 sum = Mat4::Zero();
  for (int k = 0; k < 4; ++k) sum += matrices[influences.bones[k]] * influences.weights[k];
  return sum;
}

}  // namespace limber::rigging
