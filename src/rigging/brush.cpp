// The weight brush of rigging/layers.h.
#include "math/checks.h"
#include "mesh/skinning.h"
#include "rigging/heat_weights.h"
#include "rigging/layer_edit.h"
#include "rigging/layers.h"
#include "scene/mirror.h"

namespace limber {
namespace {

using rigging::weight_in;

/// The other joints share the rest as they did. If there are none, `heir` takes it.
Influences with_weight(const Influences& before, int joint, float weight, int heir) {
  Influences others;
  for (int k = 0; k < 4; ++k) {
    if (before.bones[k] != joint) rigging::offer_influence(others, before.bones[k], before.weights[k]);
  }
  if (std::ranges::max(others.weights) == 0) rigging::offer_influence(others, heir, 1);
  if (weight > 0) *std::ranges::min_element(others.weights) = 0;
  const float total = Vec4(others.weights.data()).sum();
  Influences after;
  rigging::offer_influence(after, joint, weight);
  for (int k = 0; k < 4; ++k)
    rigging::offer_influence(after, others.bones[k], others.weights[k] / total * (1 - weight));
  return after;
}

}  // namespace

bool paint_weights(Document& document, const WeightBrush& brush) {
  check_vector(brush.centre_world, "the brush's centre");
  check_between(brush.radius_world, 0, capacity::kMagnitude, "the brush's radius");
  check_between(brush.strength, -1, 1, "the brush's strength");
  const Skeleton& skeleton = *document.skeleton;
  const int figure = figure_of(document, brush.joint);
  const int first = document.figures[figure].first_joint;
  rigging::LayerEdit edit(document, figure, brush.layer.value_or(0));
  const int parent = skeleton.posable_parent(brush.joint);
  const int heir = parent >= 0 ? parent : skeleton.main_child(brush.joint);
  if (heir < 0 && brush.strength < 0) return false;
  const rigging::BindPose shown(document, figure, document.shown_pose);

  bool has_changed = false;
  std::vector<Mat4> matrices;
  for (int index = 0; index < count(edit.model.layers); ++index) {
    Layer& layer = edit.model.layers[index];
    if (layer.rigid_joint >= 0 || brush.layer.value_or(index) != index) continue;
    skin_matrices(edit.model.skins[index], shown.joints_world(), matrices);
    Geometry& geometry = edit.model.geometries[index];
    for (int v = 0; v < count(geometry.positions); ++v) {
      Influences& influences = geometry.influences[v];
      Vec3 offset =
          transform_point(rigging::blended_matrix(influences, matrices), geometry.positions[v]) - brush.centre_world;
      if (layer.kind == LayerKind::Picture) offset.z() = 0;
      if (offset.norm() >= brush.radius_world) continue;
      const float share = brush.strength * squared(1 - squared(offset.norm() / brush.radius_world));
      const float old_weight = weight_in(influences, brush.joint - first);
      const float weight = std::clamp(old_weight + (share * (share > 0 ? 1 - old_weight : old_weight)), 0.0F, 1.0F);
      if (std::abs(weight - old_weight) < 1e-5F) continue;
      influences = with_weight(influences, brush.joint - first, weight, std::max(heir - first, 0));
      has_changed = layer.is_painted = true;
    }
  }
  if (has_changed) edit.give_back(document);
  return has_changed;
}

std::vector<float> weights_of_joint(const Document& document, int layer, int joint) {
  const int figure = figure_of(document, joint);
  check_between(layer, 0, count(layers_of(document, figure)) - 1, "layer");
  const Figure& own = document.figures[figure];
  const std::vector<Influences>& influences = own.model->geometries[layer].influences;
  std::vector<float> weights(influences.size());
  for (int v = 0; v < count(weights); ++v) weights[v] = weight_in(influences[v], joint - own.first_joint);
  return weights;
}

}  // namespace limber
