#include "mesh/morphing.h"

namespace limber {
namespace {

std::vector<Vec3> morphed(std::vector<Vec3> vectors, const Geometry& geometry, std::span<const float> weights,
                          std::shared_ptr<const VertexOffsets> MorphShape::* attribute) {
  for (int s = 0; s < count(weights) && !vectors.empty(); ++s) {
    const VertexOffsets* const shape = (geometry.shapes[s].*attribute).get();
    const float weight = weights[s] - geometry.shapes[s].applied_weight;
    if (shape == nullptr || weight == 0) continue;
    for (size_t i = 0; i < shape->offsets.size(); ++i) {
      float* const vector = vectors[shape->vertices.empty() ? i : shape->vertices[i]].data();
      for (int k = 0; k < 3; ++k) vector[k] += shape->offsets[i].data()[k] * weight;
    }
  }
  return vectors;
}

}  // namespace

std::vector<float> shown_weights(const Face& face, std::span<const float> weights) {
  std::vector<float> shown(weights.begin(), weights.end());
  if (shown.empty()) return shown;
  std::array<float, 4> shares_by_group = {1, 1, 1, 1};
  for (int e = 0; e < count(face.expressions); ++e) {
    const Expression& expression = face.expressions[e];
    float& weight = shown[e];
    weight = expression.is_binary ? static_cast<float>(weight > 0.5F) : std::clamp(weight, 0.0F, 1.0F);
    for (int group = 0; group < count(expression.overrides); ++group) {
      if (expression.overrides[group] == ExpressionOverride::Blend) shares_by_group[group] -= weight;
      if (expression.overrides[group] == ExpressionOverride::Block && weight > 0) shares_by_group[group] = 0;
    }
  }
  for (int e = 0; e < count(face.expressions); ++e) {
    const Expression& expression = face.expressions[e];
    float& weight = shown[e];
    weight *= std::max(shares_by_group[static_cast<int>(expression.group)], 0.0F);
    if (expression.is_binary && weight < 1) weight = 0;
    for (const MorphBind& bind : expression.morph_binds) shown[bind.morph] += bind.weight * weight;
  }
  return shown;
}

std::span<const float> weights_of_mesh(const Model& model, const Mesh& mesh, std::span<const float> shown) {
  if (shown.empty() || mesh.first_morph < 0) return {};
  return shown.subspan(mesh.first_morph, model.geometries[mesh.geometry].shapes.size());
}

std::vector<Vec3> morphed_positions(const Geometry& geometry, std::span<const float> weights) {
  return morphed(geometry.positions, geometry, weights, &MorphShape::positions);
}

std::vector<Vec3> morphed_normals(const Geometry& geometry, std::span<const float> weights) {
  return morphed(geometry.normals, geometry, weights, &MorphShape::normals);
}

MaterialBind material_change(const Face& face, int material, std::span<const float> shown) {
  MaterialBind sum{material};
  for (int e = 0; e < count(face.expressions) && !shown.empty(); ++e) {
    if (shown[e] == 0) continue;
    for (const MaterialBind& bind : face.expressions[e].material_binds) {
      if (bind.material != material) continue;
      sum.color += bind.color * shown[e];
      sum.uv_transform += bind.uv_transform * shown[e];
    }
  }
  return sum;
}

}  // namespace limber
