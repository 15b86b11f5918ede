#include "rigging/bind.h"

#include "base/error.h"
#include "io/gltf/add_meshes.h"
#include "math/checks.h"
#include "mesh/skinning.h"
#include "rigging/bound_model.h"
#include "rigging/heat_weights.h"
#include "rigging/layers.h"
#include "rigging/picture_mesh.h"
#include "rigging/png.h"

namespace limber {
namespace {

using rigging::BindPose;

/// The joints of a file need not share a root, as a skin's must, so its new skins have only those that they use.
std::vector<Bone> used_bones(const std::vector<Bone>& skin, Geometry& geometry) {
  std::vector<Bone> used;
  std::vector<int> places(skin.size(), -1);
  for (Influences& four : geometry.influences) {
    for (int k = 0; k < 4; ++k) {
      if (four.weights[k] == 0) continue;
      int& place = places[four.bones[k]];
      if (place < 0) {
        place = count(used);
        used.push_back(skin[four.bones[k]]);
      }
      four.bones[k] = static_cast<std::uint16_t>(place);
    }
  }
  return used;
}

/// A figure's model while geometries are added to it.
class ModelExtension {
 public:
  ModelExtension(Document& document, const BindOptions& options)
      : document_(document),
        options_(options),
        pose_(document, options.figure, document.shown_pose),
        rigid_joint_(rigging::joint_in_figure(document, options.figure, options.rigid_joint)) {
    const Figure& figure = document.figures[options.figure];
    if (figure.model) model = rigging::editable_copy(*figure.model);
    has_layers_ = !figure.model || !model.layers.empty();
    first_geometry_ = count(model.geometries);
    first_mesh_ = count(model.meshes);
  }

  /// Binds the geometries that have been added, as one shape.
  void bind(LayerKind kind, const std::shared_ptr<const Bytes>& materials_file = nullptr) {
    std::vector<Geometry*> added;
    for (int g = first_geometry_; g < count(model.geometries); ++g) added.push_back(&model.geometries[g]);
    pose_.weigh(added, rigid_joint_);
    const std::vector<Bone> skin = pose_.skin();
    for (int g = first_geometry_; g < count(model.geometries); ++g) {
      model.meshes.push_back({g, count(model.skins), true});
      model.skins.push_back(has_layers_ ? skin : used_bones(skin, model.geometries[g]));
      if (has_layers_) model.layers.push_back({kind, options_.name, materials_file, rigid_joint_});
    }
  }

  void finish() {
    if (!model.source_glb.empty())
      model.source_glb = file_with_new_meshes(model, rigging::own_joints_of(document_, options_.figure), first_mesh_);
    rigging::give_model(document_, options_.figure, std::move(model));
  }

  Model model;

 private:
  Document& document_;
  const BindOptions& options_;
  BindPose pose_;
  int rigid_joint_;
  bool has_layers_ = false;
  int first_geometry_ = 0;
  int first_mesh_ = 0;
};

void check_triangles(size_t vertices, std::span<const std::uint32_t> indices) {
  rigging::check_mesh_size(vertices, indices.size());
  if (indices.empty() || indices.size() % 3 != 0)
    refuse({"indices needs 3 numbers for each triangle, and one triangle at least, but has ", indices.size()});
  for (int i = 0; i < count(indices); ++i) {
    if (indices[i] >= vertices) refuse({"indices[", i, "] is ", indices[i], ", but there are ", vertices, " vertices"});
  }
}

Geometry placed_picture(const Pixels& pixels, const PictureBinding& options) {
  for (const Vec3& corner : {options.bottom_left_world, options.top_right_world}) check_vector(corner, "bounds");
  const Vec3 size = options.top_right_world - options.bottom_left_world;
  if (size.x() == 0 || size.y() == 0) refuse({"the picture's bounds need a width and a height"});
  Geometry geometry = rigging::mesh_of_picture(pixels);
  for (const Vec2& uv : geometry.uvs)
    geometry.positions.emplace_back(options.bottom_left_world + size.cwiseProduct(Vec3(uv.x(), 1 - uv.y(), 0.5F)));
  // Its front is towards +Z.
  for (size_t i = 0; i < geometry.indices.size() && (size.x() > 0) == (size.y() > 0); i += 3)
    std::swap(geometry.indices[i], geometry.indices[i + 1]);
  constexpr int kClampToEdge = 0x812F;
  geometry.material = {
      .wrap_s = kClampToEdge, .wrap_t = kClampToEdge, .is_unlit = true, .alpha_mode = AlphaMode::Blend};
  return geometry;
}

}  // namespace

void check_picture_size(int width, int height) {
  if (width < 1 || height < 1) refuse({"the picture is ", width, " by ", height, " pixels, so it is empty"});
  if (width <= kMostPictureSide && height <= kMostPictureSide) return;
  fail(ErrorCode::TooLarge,
       {"the picture is ", width, " by ", height, " pixels, but a side may be at most ", kMostPictureSide});
}

void bind_mesh(Document& document, std::vector<Vec3> positions_world, std::vector<std::uint32_t> indices,
               const BindOptions& options) {
  check_triangles(positions_world.size(), indices);
  ModelExtension extension(document, options);
  Geometry& geometry = extension.model.geometries.emplace_back();
  geometry.positions = std::move(positions_world);
  geometry.indices = std::move(indices);
  extension.bind(LayerKind::Mesh);
  extension.finish();
}

void bind_picture(Document& document, const Pixels& pixels, PictureBinding options) {
  check_picture_size(pixels.width, pixels.height);
  check_between(options.paper_threshold, 0, 1, "the paper's threshold");
  if (!options.png.empty() && !rigging::is_png_of_size(options.png, pixels.width, pixels.height))
    refuse({"png is not a PNG file of ", pixels.width, " by ", pixels.height, " pixels"});
  Document changed = document;
  ModelExtension extension(changed, options);
  Model& model = extension.model;
  const int layer = count(model.layers);
  const std::optional<int> replaced = options.replaced_layer;
  if (replaced) check_between(*replaced, 0, layer - 1, "the layer to replace");
  model.geometries.push_back(placed_picture(pixels, options));
  extension.bind(LayerKind::Picture);
  std::vector<Image> picture(1);
  picture[0] = {options.png.empty() ? rigging::encode_png(pixels) : std::move(options.png), "image/png"};
  model.geometries.back().material.image = rigging::add_images(model, std::move(picture));
  if (!model.layers.empty()) {
    model.layers[layer].paper_threshold = options.paper_threshold;
    if (replaced) model.layers[layer].limb_ranks = model.layers[*replaced].limb_ranks;
    rigging::stack_picture(model, layer, rigging::own_joints_of(changed, options.figure));
  }
  extension.finish();
  if (replaced) {
    remove_layer(changed, options.figure, *replaced);
    reorder_layer(changed, options.figure, layer - 1, *replaced);
  }
  document = std::move(changed);
}

void bind_static_model(Document& document, const Model& model, const Mat4& placed_world, const BindOptions& options) {
  ModelExtension extension(document, options);
  Model& bound = extension.model;
  const int known = count(bound.geometries);
  const int first_image = rigging::add_images(bound, {model.all_images().begin(), model.all_images().end()});
  std::vector<Vec3> placed;
  append_posed_vertices(model, {}, true, placed);
  auto next = placed.begin();
  for (const Mesh& mesh : model.meshes) {
    Geometry geometry = model.geometries[mesh.geometry];
    rigging::transform_geometry(geometry, placed_world * model.skins[mesh.skin][0].to_joint);
    // A mesh that came with a skin stands as all its bones have it.
    for (Vec3& position : geometry.positions) position = transform_point(placed_world, *next++);
    geometry.shapes.clear();
    geometry.morph_targets.clear();
    if (geometry.material.image >= 0) geometry.material.image += first_image;
    if (!geometry.indices.empty()) bound.geometries.push_back(std::move(geometry));
  }
  if (count(bound.geometries) == known) refuse({"the model has no triangles to bind"});
  extension.bind(LayerKind::Model, model.source_glb.empty() ? nullptr : std::make_shared<Bytes>(model.source_glb));
  extension.finish();
}

}  // namespace limber
