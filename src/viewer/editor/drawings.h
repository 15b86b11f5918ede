#pragma once

#include "viewer/editor/editor.h"

// Making a figure of pictures or of a static model, and editing the picked figure's pictures.
namespace limber::viewer {

/// At this threshold, which is the least, all of the paper is kept.
inline constexpr float kLeastPaperThreshold = 0.01F;
inline constexpr float kMostPaperThreshold = 0.6F;

/// A 2D scene of one figure, with the ready skeleton fitted. The pictures are stacked by their middles, with the first
/// at the back, and those that have no clear part have their paper cut out. Throws if one cannot be bound.
Document make_drawing(std::vector<DecodedPicture> pictures);
/// A 3D scene of the picked prop alone, as a figure with the ready skeleton fitted, and seen from the front.
Document make_figure_of_prop(const Editor& editor);

/// These are each an undo step. New pictures go in front, at the scale of the picked one.
void add_pictures(Editor& editor, std::vector<DecodedPicture> pictures);
void remove_picked_layer(Editor& editor);
/// Towards the front by so many places.
void raise_picked_layer(Editor& editor, int places);
/// With no joint, it bends with the skeleton.
void attach_picked_layer(Editor& editor, std::optional<int> rigid_joint);

/// As part of the open step, like the next. A picture that is moved off the bones, and is not the only one, goes with
/// the nearest from then on.
void transform_picked_layer(Editor& editor, const Mat4& change_world);
/// Needs has_paper_at_hand().
void cut_out_picked_layer(Editor& editor, float threshold);

/// The picked layer's, or null if it is no picture.
const Image* picked_image(const Editor& editor);
/// Whether the editor has the picked picture's pixels, which the page has to decode for it.
bool has_paper_at_hand(const Editor& editor);

}  // namespace limber::viewer
