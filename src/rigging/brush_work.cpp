#include "rigging/brush_work.h"

namespace limber::rigging {
namespace {

/// Less than this is rounding, or the very edge of a stroke.
constexpr float kLeastPaintedChange = 0.01F;

bool weigh_alike(const Influences& one, const Influences& other) {
  const auto agree_on = [&](int joint) {
    return std::abs(weight_in(one, joint) - weight_in(other, joint)) < kLeastPaintedChange;
  };
  return std::ranges::all_of(one.bones, agree_on) && std::ranges::all_of(other.bones, agree_on);
}

}  // namespace

BrushWork::BrushWork(LayerEdit edit, std::span<const int> layers, const BindPose& pose) {
  if (std::ranges::none_of(layers, [&](int layer) { return edit.model.layers[layer].is_painted; })) return;
  const Model painted = edit.model;
  edit.bind(layers, pose);
  for (const int layer : layers) {
    if (!painted.layers[layer].is_painted) continue;
    const std::vector<Influences>& influences = painted.geometries[layer].influences;
    for (int v = 0; v < count(influences); ++v) {
      if (!weigh_alike(influences[v], edit.model.geometries[layer].influences[v]))
        vertices_.push_back({layer, v, influences[v]});
    }
  }
}

void BrushWork::restore(Model& model, std::span<const int> new_joints) const {
  for (auto [layer, index, influences] : vertices_) {
    bool fits = model.layers[layer].rigid_joint < 0;
    for (int k = 0; k < 4; ++k) {
      const int joint = influences.weights[k] > 0 ? new_joints[influences.bones[k]] : 0;
      fits &= joint >= 0;
      influences.bones[k] = static_cast<std::uint16_t>(joint);
    }
    if (!fits) continue;
    model.geometries[layer].influences[index] = influences;
    model.layers[layer].is_painted = true;
  }
}

}  // namespace limber::rigging
