#pragma once

#include "base/function_ref.h"
#include "scene/document.h"

// Editing the meshes that rigging/bind.h gave a figure. Layers count from the back, and layer i is the model's mesh,
// geometry and skin i. Joints go by their indices in the document, but inside a Layer from the figure's first. Each
// call gives the figure a new model, which shares the old one's pictures, and throws before it changes anything.
namespace limber {

/// Empty for a bare skeleton, a built-in figure, or a model that was rigged elsewhere.
std::span<const Layer> layers_of(const Document& document, int figure);

/// The way to move, add, delete or mirror the bones of a figure with layers, which posing/skeleton_edits.h refuses.
/// `change` gets the document with that figure bare, and must keep the figure at its index. Each layer then stays where
/// it was at rest, and is bound again to the new rest pose, but for what the brush has painted. It throws if the bones
/// now all miss a layer that bends. For a figure with no layers, it only calls `change`.
void edit_bones(Document& document, int figure, FunctionRef<void(Document&)> change);

/// With no joint, it bends with the skeleton. A layer that becomes rigid loses the brush's work. A static model's
/// layers all go together.
void attach_layer(Document& document, int figure, int layer, std::optional<int> rigid_joint);
/// Gives it the index `place`.
void reorder_layer(Document& document, int figure, int layer, int place);
/// Moves, turns or scales it, as it lies at rest, and binds it again.
void transform_layer(Document& document, int figure, int layer, const Mat4& change_world);
void rename_layer(Document& document, int figure, int layer, std::string name);
/// Without its last layer, the figure is a bare skeleton again.
void remove_layer(Document& document, int figure, int layer);

/// In each of its figure's pictures, draws what follows the joint and those below it in front of the rest, or behind.
void order_limb(Document& document, int joint, bool is_in_front);

/// The outer corners of a picture at rest, for PictureBinding: bottom left, then top right.
std::array<Vec3, 2> picture_corners_world(const Document& document, int figure, int layer);

struct WeightBrush {
  int joint = 0;
  /// On the figure as it is shown, in any pose. Depth does not count for a picture.
  Vec3 centre_world = kZeroVector;
  float radius_world = 1;
  /// From -1 to 1: how much of the way to full weight, or to none, the middle of the dab goes. It fades to the rim.
  float strength = 0.25F;
  /// Default: every layer of the joint's figure that bends.
  std::optional<int> layer;
};

/// One dab. Returns whether it changed any weight; if not, the document is untouched.
bool paint_weights(Document& document, const WeightBrush& brush);

/// The joint's weight at each of the layer's vertices.
std::vector<float> weights_of_joint(const Document& document, int layer, int joint);

}  // namespace limber
