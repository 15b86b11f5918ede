#include "rigging/layers.h"

#include <numeric>

#include "base/error.h"
#include "math/checks.h"
#include "rigging/brush_work.h"
#include "rigging/keyed.h"
#include "rigging/layer_edit.h"
#include "scene/mirror.h"

namespace limber {
namespace {

using rigging::BindPose;
using rigging::BrushWork;
using rigging::LayerEdit;
using rigging::own_joints_of;

std::vector<int> all_layers(const Model& model) {
  std::vector<int> layers(model.layers.size());
  std::iota(layers.begin(), layers.end(), 0);
  return layers;
}

BindPose rest_pose_of(const Document& document, int figure) {
  return {document, figure, document.skeleton->rest_pose()};
}

/// For each of a figure's joints in one document, the joint in the other that has its node or, failing that, the node
/// of its nearest ancestor; or else the first.
std::vector<int> matching_joints(const Document& from, const Document& to, int figure) {
  const std::span<const Joint> theirs = own_joints_of(to, figure);
  std::vector<int> matches;
  for (const Joint& joint : own_joints_of(from, figure)) {
    const auto same = joint.node < 0 ? theirs.end() : std::ranges::find(theirs, joint.node, &Joint::node);
    const int inherited = joint.parent < 0 ? 0 : matches[joint.parent - from.figures[figure].first_joint];
    matches.push_back(same == theirs.end() ? inherited : static_cast<int>(same - theirs.begin()));
  }
  return matches;
}

/// Binds a layer again at rest, once `change` has had it. A static model's layers go together.
void rebind_layer(Document& document, int figure, int layer, FunctionRef<void(Model&)> change) {
  LayerEdit edit(document, figure, layer);
  const BindPose rest = rest_pose_of(document, figure);
  std::vector<int> layers = all_layers(edit.model);
  const auto is_of_static_model = [&](int index) { return edit.model.layers[index].kind == LayerKind::Model; };
  std::erase_if(layers, [&](int l) { return l != layer && !(is_of_static_model(l) && is_of_static_model(layer)); });
  for (const int index : layers) edit.freeze(index, rest);
  const BrushWork brush_work(edit, layers, rest);
  change(edit.model);
  edit.bind(layers, rest);
  brush_work.restore(edit.model, matching_joints(document, document, figure));
  edit.give_back(document);
}

}  // namespace

std::span<const Layer> layers_of(const Document& document, int figure) {
  check_between(figure, 0, count(document.figures) - 1, "figure");
  const Model* const model = document.figures[figure].model.get();
  return model == nullptr ? std::span<const Layer>() : model->layers;
}

void edit_bones(Document& document, int figure, FunctionRef<void(Document&)> change) {
  if (layers_of(document, figure).empty()) return change(document);
  LayerEdit edit(document, figure);
  const std::vector<int> layers = all_layers(edit.model);
  const BindPose old_rest = rest_pose_of(document, figure);
  for (const int layer : layers) edit.freeze(layer, old_rest);
  const BrushWork brush_work(edit, layers, old_rest);

  Document changed = document;
  changed.figures[figure].model = nullptr;
  change(changed);
  if (figure >= count(changed.figures)) refuse({"A figure with a picture or a mesh needs at least one joint."});
  std::vector<int> new_joints = matching_joints(document, changed, figure);
  const std::vector<int> old_joints = matching_joints(changed, document, figure);
  for (Layer& layer : edit.model.layers) {
    if (layer.rigid_joint >= 0) layer.rigid_joint = new_joints[layer.rigid_joint];
    const std::vector<int> ranks = std::exchange(layer.limb_ranks, {});
    for (int j = 0; j < count(old_joints) && !ranks.empty(); ++j) layer.limb_ranks.push_back(ranks[old_joints[j]]);
  }
  edit.bind(layers, rest_pose_of(changed, figure));
  for (int j = 0; j < count(new_joints); ++j) {
    const bool is_kept = own_joints_of(changed, figure)[new_joints[j]].node == own_joints_of(document, figure)[j].node;
    if (!is_kept) new_joints[j] = -1;
  }
  brush_work.restore(edit.model, new_joints);
  edit.give_back(changed);
  document = std::move(changed);
}

void attach_layer(Document& document, int figure, int layer, std::optional<int> rigid_joint) {
  rebind_layer(document, figure, layer, [&](Model& model) {
    const int joint = rigging::joint_in_figure(document, figure, rigid_joint);
    model.layers[layer].rigid_joint = joint;
    for (Layer& other : model.layers) {
      if (other.kind == LayerKind::Model && model.layers[layer].kind == LayerKind::Model) other.rigid_joint = joint;
    }
  });
}

void transform_layer(Document& document, int figure, int layer, const Mat4& change_world) {
  rebind_layer(document, figure, layer,
               [&](Model& model) { rigging::transform_geometry(model.geometries[layer], change_world); });
}

void reorder_layer(Document& document, int figure, int layer, int place) {
  LayerEdit edit(document, figure, layer);
  std::vector<int> order = all_layers(edit.model);
  check_between(place, 0, count(order) - 1, "the layer's place");
  order.erase(order.begin() + layer);
  order.insert(order.begin() + place, layer);
  edit.arrange(order);
  edit.give_back(document);
}

void rename_layer(Document& document, int figure, int layer, std::string name) {
  LayerEdit edit(document, figure, layer);
  edit.model.layers[layer].name = std::move(name);
  edit.give_back(document);
}

void remove_layer(Document& document, int figure, int layer) {
  LayerEdit edit(document, figure, layer);
  std::vector<int> kept = all_layers(edit.model);
  kept.erase(kept.begin() + layer);
  edit.arrange(kept);
  edit.give_back(document);
}

void order_limb(Document& document, int joint, bool is_in_front) {
  const int figure = figure_of(document, joint);
  const Figure& own = document.figures[figure];
  LayerEdit edit(document, figure);
  for (Layer& layer : edit.model.layers) {
    if (layer.kind != LayerKind::Picture) continue;
    if (layer.limb_ranks.empty()) layer.limb_ranks = rigging::usual_limb_ranks(own_joints_of(document, figure));
    std::vector<rigging::Keyed> order(own.joint_count);
    for (int j = 0; j < own.joint_count; ++j) {
      const bool goes_last = document.skeleton->is_within(own.first_joint + j, joint) == is_in_front;
      order[j] = {(std::uint64_t{goes_last} << 32U) + layer.limb_ranks[j], j};
    }
    rigging::sort_by_key(order);
    for (int rank = 0; rank < own.joint_count; ++rank) layer.limb_ranks[order[rank].index] = rank;
  }
  edit.give_back(document);
}

std::array<Vec3, 2> picture_corners_world(const Document& document, int figure, int layer) {
  LayerEdit edit(document, figure, layer);
  if (edit.model.layers[layer].kind != LayerKind::Picture) refuse({"layer ", layer, " is not a picture"});
  edit.freeze(layer, rest_pose_of(document, figure));
  const Geometry& geometry = edit.model.geometries[layer];
  // X is a linear function of U, and Y of V, so the vertices that are farthest apart in each give the corners.
  const float z = geometry.positions[0].z() - edit.model.layers[layer].lift;
  std::array corners = {Vec3(0, 0, z), Vec3(0, 0, z)};
  for (const int axis : {0, 1}) {
    const auto [least, most] = std::ranges::minmax_element(geometry.uvs, {}, [&](const Vec2& uv) { return uv[axis]; });
    const float start = geometry.positions[least - geometry.uvs.begin()][axis];
    const float end = geometry.positions[most - geometry.uvs.begin()][axis];
    const float size = (end - start) / std::max((*most)[axis] - (*least)[axis], 1e-9F);
    corners[axis][axis] = start - (size * (*least)[axis]);
    corners[1 - axis][axis] = corners[axis][axis] + size;
  }
  return corners;
}

}  // namespace limber
