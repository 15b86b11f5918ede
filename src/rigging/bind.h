#pragma once

#include "rigging/pixels.h"
#include "scene/document.h"

// Giving a figure meshes, bound as its bones are shown now. Each call adds to what the figure has, and throws before it
// changes anything. Figures and joints go by their indices in the document.
//
// A figure that had no model gets layers, which rigging/layers.h edits. One that is built in, or came from a file, gets
// more meshes in its model, and these stay as they were bound.
namespace limber {

struct BindOptions {
  int figure = 0;
  /// The layer's.
  std::string name;
  /// The joint that alone is to carry it. With none it bends with the skeleton, and some bone must lie in the shape.
  std::optional<int> rigid_joint;
};

/// Flat or solid, open or closed, welded or not. Its vertices keep their order.
void bind_mesh(Document& document, std::vector<Vec3> positions_world, std::vector<std::uint32_t> indices,
               const BindOptions& options);

struct PictureBinding : BindOptions {
  /// The picture's outer corners. It lies in XY, half way between their Zs. Either may be the greater on either axis.
  Vec3 bottom_left_world = kZeroVector;
  Vec3 top_right_world = kZeroVector;
  /// A PNG of exactly these pixels, if the caller has one. Otherwise they are encoded.
  Bytes png;
  /// Only kept, as Layer::paper_threshold.
  float paper_threshold = 0;
  /// The layer whose place it takes in the order. By default it goes in front of all.
  std::optional<int> replaced_layer;
};

/// Makes a mesh that follows the outline of what is not clear, textured with the picture, unlit.
void bind_picture(Document& document, const Pixels& pixels, PictureBinding options);

/// A prop's model, with its materials, where `placed_world` puts it. Each of its meshes becomes a layer.
void bind_static_model(Document& document, const Model& model, const Mat4& placed_world, const BindOptions& options);

}  // namespace limber
