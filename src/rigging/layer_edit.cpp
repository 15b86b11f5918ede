#include "rigging/layer_edit.h"

#include "base/error.h"
#include "math/checks.h"
#include "mesh/skinning.h"
#include "rigging/layers.h"

namespace limber::rigging {

LayerEdit::LayerEdit(const Document& document, int figure, int layer) : figure_(figure) {
  const int layers = count(layers_of(document, figure));
  if (layers == 0) refuse({"the figure has no layers, as Limber did not bind its meshes"});
  check_between(layer, 0, layers - 1, "layer");
  model = editable_copy(*document.figures[figure].model);
}

void LayerEdit::freeze(int layer, const BindPose& pose) {
  std::vector<Mat4> matrices;
  skin_matrices(model.skins[layer], pose.joints_world(), matrices);
  Geometry& geometry = model.geometries[layer];
  for (int v = 0; v < count(geometry.positions); ++v) {
    const Mat4 matrix = blended_matrix(geometry.influences[v], matrices);
    geometry.positions[v] = transform_point(matrix, geometry.positions[v]);
    if (!geometry.normals.empty()) geometry.normals[v] = direction_or(linear_of(matrix) * geometry.normals[v], kUnitZ);
  }
}

void LayerEdit::bind(std::span<const int> layers, const BindPose& pose) {
  std::vector<Geometry*> of_static_models;
  for (const int index : layers) {
    Layer& layer = model.layers[index];
    layer.is_painted = false;
    model.skins[index] = pose.skin();
    Geometry* const geometry = &model.geometries[index];
    if (layer.kind == LayerKind::Model && layer.rigid_joint < 0) {
      of_static_models.push_back(geometry);
    } else {
      pose.weigh({&geometry, 1}, layer.rigid_joint);
    }
  }
  if (!of_static_models.empty()) pose.weigh(of_static_models, -1);
}

void LayerEdit::arrange(std::span<const int> layers) {
  Model arranged;
  std::vector<int> image_places(model.all_images().size(), -1);
  std::vector<Image> images;
  for (const int layer : layers) {
    arranged.meshes.push_back({count(arranged.layers), count(arranged.layers), true});
    arranged.layers.push_back(std::move(model.layers[layer]));
    arranged.skins.push_back(std::move(model.skins[layer]));
    int& image = arranged.geometries.emplace_back(std::move(model.geometries[layer])).material.image;
    if (image < 0) continue;
    if (image_places[image] < 0) {
      image_places[image] = count(images);
      images.push_back(model.all_images()[image]);
    }
    image = image_places[image];
  }
  add_images(arranged, std::move(images));
  model = std::move(arranged);
}

void LayerEdit::give_back(Document& document) {
  for (int layer = 0; layer < count(model.layers); ++layer)
    stack_picture(model, layer, own_joints_of(document, figure_));
  give_model(document, figure_, std::move(model));
}

}  // namespace limber::rigging
