#include "viewer/editor/drawings.h"

#include "base/error.h"
#include "camera/prop_extent.h"
#include "rigging/bind.h"
#include "rigging/layers.h"
#include "rigging/paper.h"
#include "viewer/editor/layer_shapes.h"
#include "viewer/editor/rigging_commands.h"

namespace limber::viewer {
namespace {

/// In metres, so that props and other figures suit a drawing.
constexpr float kDrawingSize = 1.8F;

Document lone_joint() { return Document(Skeleton({Joint{.name = "bone1"}})); }

Vec2 size_of(const DecodedPicture& picture) { return Eigen::Vector2i(picture.width, picture.height).cast<float>(); }

/// From a PNG's header.
Vec2 size_of(const Image& png) {
  constexpr size_t kWidthAt = 16;
  Vec2 size = Vec2::Zero();
  for (size_t k = 0; k < 8 && kWidthAt + k < png.bytes.size(); ++k) {
    float& side = k < 4 ? size.x() : size.y();
    side = (256 * side) + static_cast<float>(png.bytes[kWidthAt + k]);
  }
  return size.cwiseMax(1);
}

void cut_paper(DecodedPicture& picture, float threshold) {
  picture.png.clear();
  if (threshold > kLeastPaperThreshold) return cut_out_paper(picture.rgba, picture.width, picture.height, threshold);
  for (size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
}

/// Binds it to the figure's first joint, where `placement` puts its unit square in rest_frame(). Returns its layer.
int lay_picture(Document& document, int figure, const DecodedPicture& picture, const Eigen::Affine2f& placement,
                float paper_threshold, std::optional<int> replaced_layer = std::nullopt) {
  // It is bound upright and at its own size, for which its mesh is made, and then turned into place.
  const Vec2 size = placement.linear().colwise().norm();
  PictureBinding options;
  options.figure = figure;
  options.name = picture.name;
  options.rigid_joint = document.figures[figure].first_joint;
  options.top_right_world = {size.x(), size.y(), 0};
  options.png = picture.png;
  options.paper_threshold = paper_threshold;
  options.replaced_layer = replaced_layer;
  const Pose shown = std::exchange(document.shown_pose, document.skeleton->rest_pose());
  bind_picture(document, pixels_in(picture.rgba, picture.width, picture.height), std::move(options));
  document.shown_pose = shown;

  Mat4 to_frame = Mat4::Identity();
  to_frame.topLeftCorner<2, 2>() = placement.linear() * size.cwiseInverse().asDiagonal();
  to_frame.topRightCorner<2, 1>() = placement.translation();
  const int layer = replaced_layer.value_or(count(layers_of(document, figure)) - 1);
  transform_layer(document, figure, layer, rest_frame(document, figure) * to_frame);
  return layer;
}

/// With its middle at the origin of `from_pixels`.
int lay_new_picture(Document& document, int figure, DecodedPicture& picture, const Eigen::Affine2f& from_pixels) {
  check_picture_size(picture.width, picture.height);
  const float threshold = is_on_paper(picture.rgba) ? kUsualPaperThreshold : 0;
  if (threshold > 0) cut_paper(picture, threshold);
  bool has_ink = false;
  for (size_t alpha = 3; alpha < picture.rgba.size() && !has_ink; alpha += 4) has_ink = picture.rgba[alpha] > 0;
  if (!has_ink) {
    refuse({"There is nothing to pose in ", in_quotes(picture.name),
            threshold > 0 ? ": no drawing stands out from its background." : ": it is wholly clear."});
  }
  Eigen::Affine2f placement = from_pixels;
  placement.scale(size_of(picture)).translate(Vec2(-0.5F, -0.5F));
  return lay_picture(document, figure, picture, placement, threshold);
}

void edit_picked_layer(Editor& editor, const std::function<void(Document&, int figure, int layer)>& change) {
  editor.commit();
  edit_layers(editor, [&](Document& document, int figure) { change(document, figure, editor.rigging.layer); });
  editor.commit();
}

}  // namespace

Document make_drawing(std::vector<DecodedPicture> pictures) {
  if (pictures.empty()) refuse({"A drawing needs at least one picture."});
  Vec2 largest = Vec2::Ones();
  for (const DecodedPicture& picture : pictures) largest = largest.cwiseMax(size_of(picture));
  Eigen::Affine2f from_pixels = Eigen::Affine2f::Identity();
  from_pixels.scale(kDrawingSize / largest.maxCoeff()).translate(Vec2(0, largest.y() / 2));

  Document document = lone_joint();
  document.dimensions = Dimensions::Two;
  document.file_name = pictures[0].name;
  for (DecodedPicture& picture : pictures) lay_new_picture(document, 0, picture, from_pixels);
  fit_humanoid(document, 0);
  return document;
}

Document make_figure_of_prop(const Editor& editor) {
  const Prop* const prop = editor.picked_prop();
  if (prop == nullptr) refuse({"Pick the model that is to have bones."});
  // As it was modelled, which is nearly always upright and facing +Z.
  const Box3 box = extent_local(*prop);
  const Vec3 scale = prop->placed_world.scale;
  const Vec3 foot(box.center().x(), box.min().y(), box.center().z());
  Document document = lone_joint();
  bind_static_model(document, *prop->model, to_matrix({.translation = -foot.cwiseProduct(scale), .scale = scale}),
                    {.name = prop->name, .rigid_joint = 0});
  fit_humanoid(document, 0);
  const Vec3 middle = (box.center() - foot).cwiseProduct(scale);
  document.camera = Camera{middle + Vec3(0, 0, 3 * box.sizes().cwiseProduct(scale).norm()), middle};
  document.file_name = prop->name;
  return document;
}

void add_pictures(Editor& editor, std::vector<DecodedPicture> pictures) {
  int added = editor.rigging.layer;
  edit_picked_layer(editor, [&](Document& document, int figure, int picked) {
    const Image* const image = picked_image(editor);
    if (image == nullptr) refuse({"Pictures can be added only to a drawing."});
    Eigen::Affine2f from_pixels = picture_placement(document, figure, picked);
    from_pixels.translate(Vec2(0.5F, 0.5F)).scale(Vec2(size_of(*image).cwiseInverse()));
    for (DecodedPicture& picture : pictures) {
      // One that would dwarf the figure is made to fit it.
      const float size = (from_pixels.linear() * size_of(picture)).norm();
      Eigen::Affine2f fitted = from_pixels;
      if (const float room = editor.guide().figure_sizes[figure];
          size > 2 * room && size_of(picture) != size_of(*image))
        fitted.scale(room / size);
      bend_or_carry(document, figure, lay_new_picture(document, figure, picture, fitted));
    }
    added = count(layers_of(document, figure)) - 1;
  });
  editor.rigging.layer = added;
  editor.rigging.mode = RiggingMode::Pictures;
}

void remove_picked_layer(Editor& editor) { edit_picked_layer(editor, remove_layer); }

void raise_picked_layer(Editor& editor, int places) {
  int place = editor.rigging.layer;
  edit_picked_layer(editor, [&](Document& document, int figure, int layer) {
    place = std::clamp(layer + places, 0, count(layers_of(document, figure)) - 1);
    if (place != layer) reorder_layer(document, figure, layer, place);
  });
  editor.rigging.layer = place;
}

void attach_picked_layer(Editor& editor, std::optional<int> rigid_joint) {
  edit_picked_layer(
      editor, [&](Document& document, int figure, int layer) { attach_layer(document, figure, layer, rigid_joint); });
}

void transform_picked_layer(Editor& editor, const Mat4& change_world) {
  const int layer = editor.rigging.layer;
  bool has_left_bones = false;
  edit_layers(editor, [&](Document& document, int figure) {
    try {
      transform_layer(document, figure, layer, change_world);
    } catch (const Error&) {
      if (layers_of(document, figure).size() == 1) throw;
      attach_layer(document, figure, layer, document.figures[figure].first_joint);
      transform_layer(document, figure, layer, change_world);
      has_left_bones = !bend_or_carry(document, figure, layer);
    }
  });
  if (has_left_bones) editor.notice = {"No bone lies in that picture now, so it goes with the nearest one."};
}

void cut_out_picked_layer(Editor& editor, float threshold) {
  const int layer = editor.rigging.layer;
  DecodedPicture picture = editor.rigging.paper;
  const bool has_worked = edit_layers(editor, [&](Document& document, int figure) {
    const Layer old = layers_of(document, figure)[layer];
    picture.name = old.name;
    cut_paper(picture, threshold);
    lay_picture(document, figure, picture, picture_placement(document, figure, layer), threshold, layer);
    const int carrier = document.figures[figure].first_joint + old.rigid_joint;
    attach_layer(document, figure, layer, old.rigid_joint < 0 ? std::nullopt : std::optional(carrier));
  });
  if (!has_worked) return;
  picture.png = picked_image(editor)->bytes;
  editor.rigging.paper = std::move(picture);
}

const Image* picked_image(const Editor& editor) {
  const std::span<const Layer> layers = picked_layers(editor);
  const int layer = editor.rigging.layer;
  if (layer >= count(layers) || layers[layer].kind != LayerKind::Picture) return nullptr;
  const Model& model = *editor.scene().document().figures[editor.selection().figure()].model;
  const int image = model.geometries[layer].material.image;
  return image < 0 ? nullptr : &model.all_images()[image];
}

bool has_paper_at_hand(const Editor& editor) {
  const Image* const image = picked_image(editor);
  return image != nullptr && !editor.rigging.paper.rgba.empty() && image->bytes == editor.rigging.paper.png;
}

}  // namespace limber::viewer
