#pragma once

#include "scene/document.h"

// Where a figure stands is part of its rest pose, so that resets, presets and pose data leave it there.
namespace limber {

// `by` has one scale for all axes.
void move_keys(Curve& curve, Channel channel, const Transform& by);
void move_handle(Handle& handle, const Transform& by);

/// Only its pose, its pins and its handles, as a preview of move_figure().
void move_posed_figure(Document& document, int figure, const Transform& by);

/// Moves a figure as a whole, with its handles and its keys. `by` has one scale for all axes.
void move_figure(Document& document, int figure, const Transform& by);

/// `document` with the figures of `more` standing beside its own: upright, on its floor, and of a like size.
Document with_figures_beside(Document document, Document more, float floor_height);

}  // namespace limber
