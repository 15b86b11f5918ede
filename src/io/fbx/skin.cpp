#include "io/fbx/skin.h"

#include <map>

#include "base/error.h"
#include "io/gltf/constants.h"

namespace limber::fbx {
namespace {

constexpr size_t kMostInfluences = 8;

struct PointInfluences {
  std::array<std::uint16_t, kMostInfluences> joints{};
  std::array<float, kMostInfluences> weights{};
  size_t size = 0;
};

/// The weights sum to one. A point that has none follows the first joint.
PointInfluences influences_of(const Skin& skin, std::uint32_t point) {
  PointInfluences found;
  const ufbx_skin_vertex vertex =
      point < skin.source->vertices.count ? skin.source->vertices[point] : ufbx_skin_vertex{};
  float total = 0;
  // ufbx lists the strongest first.
  for (size_t k = 0; k < std::min<size_t>(vertex.num_weights, kMostInfluences); ++k) {
    const ufbx_skin_weight influence = skin.source->weights[vertex.weight_begin + k];
    if (!(influence.weight > 1e-9)) break;
    const std::uint16_t joint = skin.joints[influence.cluster_index];
    size_t slot = 0;
    while (slot < found.size && found.joints[slot] != joint) ++slot;
    found.size = std::max(found.size, slot + 1);
    found.joints[slot] = joint;
    found.weights[slot] += usable(influence.weight);
    total += usable(influence.weight);
  }
  if (found.size == 0) return {.weights = {1}, .size = 1};
  for (float& weight : found.weights) weight /= total;
  return found;
}

}  // namespace

Skin add_skin(Output& out, const ufbx_skin_deformer& source, const NodePlaces& places) {
  if (const size_t bones = source.clusters.count; bones > capacity::kJoints)
    fail(ErrorCode::TooLarge, {"a skin has ", bones, " joints, but a scene may have ", capacity::kJoints});
  out.count_numbers(16 * source.clusters.count);
  const ufbx_skin_cluster& first = *source.clusters[0];
  Skin skin{.source = &source, .geometry_to_bind = ufbx_matrix_mul(&first.bind_to_world, &first.geometry_to_bone)};
  if (!(std::abs(ufbx_matrix_determinant(&skin.geometry_to_bind)) > 1e-18))
    skin.geometry_to_bind = ufbx_identity_matrix;
  const ufbx_matrix bind_to_geometry = ufbx_matrix_invert(&skin.geometry_to_bind);

  Json entry;
  std::vector<float> matrices;
  std::map<int, int> joints_by_node;
  for (const ufbx_skin_cluster* cluster : source.clusters) {
    const int node = places[cluster->bone_node->typed_id].node;
    const auto [known, is_new] = joints_by_node.try_emplace(node, count(joints_by_node));
    skin.joints.push_back(static_cast<std::uint16_t>(known->second));
    if (!is_new) continue;  // glTF lets a skin list a node only once.
    add_to(entry, "joints", node);
    const ufbx_matrix bind_to_bone = ufbx_matrix_mul(&cluster->geometry_to_bone, &bind_to_geometry);
    for (int column = 0; column < 4; ++column) {
      append(matrices, bind_to_bone.cols[column].v);
      matrices.push_back(column == 3 ? 1 : 0);
    }
  }
  entry["inverseBindMatrices"] = out.add_floats(matrices, 16);
  skin.index = add_to(out.json(), "skins", std::move(entry));
  return skin;
}

void add_influences(Output& out, const Skin& skin, std::span<const std::uint32_t> points, Json& attributes) {
  size_t most = 1;
  for (size_t first = 0; first < most; first += 4) {
    out.count_numbers(6 * std::uint64_t{points.size()});
    std::vector<std::uint16_t> joints(4 * points.size());
    std::vector<float> weights(4 * points.size());
    for (size_t v = 0; v < points.size(); ++v) {
      const PointInfluences influences = influences_of(skin, points[v]);
      most = std::max(most, influences.size);
      std::copy_n(&influences.joints[first], 4, &joints[4 * v]);
      std::copy_n(&influences.weights[first], 4, &weights[4 * v]);
    }
    attributes[text({"JOINTS_", first / 4})] =
        out.add_numbers(bytes_of(joints), 4, Component::Uint16, gltf::kArrayBuffer);
    attributes[text({"WEIGHTS_", first / 4})] = out.add_floats(weights, 4, gltf::kArrayBuffer);
  }
}

}  // namespace limber::fbx
