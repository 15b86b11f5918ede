#pragma once

#include "rigging/layer_edit.h"

namespace limber::rigging {

/// The vertices whose weights the brush has changed, to put back once their layers have been bound again.
class BrushWork {
 public:
  /// These layers must be frozen in `pose`. The brush's vertices are those that binding there would weigh otherwise.
  BrushWork(LayerEdit edit, std::span<const int> layers, const BindPose& pose);

  /// `new_joints` has each old joint's index now, or -1. A vertex that followed a joint which is gone is left as bound.
  void restore(Model& model, std::span<const int> new_joints) const;

 private:
  struct Vertex {
    int layer;
    int index;
    Influences influences;
  };

  std::vector<Vertex> vertices_;
};

}  // namespace limber::rigging
