#include "io/gltf/layer_extras.h"

#include "base/error.h"

namespace limber {
namespace {

/// In LayerKind's order.
constexpr std::array<const char*, 3> kLayerKinds = {"mesh", "picture", "model"};

bool is_as_bound(const Model& model, int index, int joint_count) {
  const Mesh& mesh = model.meshes[index];
  if (!mesh.is_skinned || mesh.geometry != index || mesh.skin != index) return false;
  const Geometry& geometry = model.geometries[index];
  const std::vector<Bone>& skin = model.skins[index];
  for (int j = 0; j < count(skin); ++j) {
    if (skin[j].joint != j) return false;
  }
  return count(skin) == joint_count && geometry.influence_sets == 1 && !geometry.indices.empty();
}

Layer layer_in(const Field& node, int joint_count, const Geometry& geometry) {
  const Field stored = node["extras"]["limberLayer"];
  const auto kind = std::ranges::find(kLayerKinds, stored["kind"].string());
  if (kind == kLayerKinds.end()) stored.reject({"is of no known kind"});
  Layer layer{.kind = static_cast<LayerKind>(kind - kLayerKinds.begin()), .name = std::string(node["name"].string())};
  if (layer.kind == LayerKind::Picture && geometry.uvs.empty()) stored.reject({"has lost its picture"});
  if (stored["joint"]) layer.rigid_joint = stored["joint"].integer(0, joint_count - 1);
  for (const Field& rank : stored["limbRanks"].items()) layer.limb_ranks.push_back(rank.integer(0, INT32_MAX));
  if (!layer.limb_ranks.empty()) layer.limb_ranks.resize(joint_count);
  layer.lift = stored["lift"].real_or(0);
  layer.paper_threshold = std::clamp(stored["paperThreshold"].real_or(0), 0.0F, 1.0F);
  layer.is_painted = stored["painted"].flag_or(false);
  return layer;
}

}  // namespace

void write_layer(const Layer& layer, Json& node) {
  node["name"] = layer.name;
  Json& stored = node["extras"]["limberLayer"];
  stored["kind"] = kLayerKinds[static_cast<int>(layer.kind)];
  if (layer.rigid_joint >= 0) stored["joint"] = layer.rigid_joint;
  for (const int rank : layer.limb_ranks) add_to(stored, "limbRanks", rank);
  if (layer.lift != 0) stored["lift"] = json_of(layer.lift);
  if (layer.paper_threshold != 0) stored["paperThreshold"] = json_of(layer.paper_threshold);
  if (layer.is_painted) stored["painted"] = true;
}

void read_layers(std::span<const Field> nodes, int joint_count, Model& model) {
  if (nodes.size() != model.meshes.size() || nodes.size() != model.geometries.size() || !model.face.morphs.empty())
    return;
  std::vector<Layer> layers;
  try {
    for (int m = 0; m < count(nodes); ++m) {
      if (!nodes[m]["extras"] || !is_as_bound(model, m, joint_count)) return;
      layers.push_back(layer_in(nodes[m], joint_count, model.geometries[m]));
    }
  } catch (const Error&) {
    return;  // The model itself is sound.
  }
  for (int m = 0; m < count(layers); ++m) {
    if (layers[m].kind == LayerKind::Picture) model.geometries[m].material.render_queue = m;
  }
  model.layers = std::move(layers);
}

}  // namespace limber
