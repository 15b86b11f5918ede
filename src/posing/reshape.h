#pragma once

#include "scene/scene.h"

namespace limber {

/// Throws unless the figure is a woman, a man or a child.
const BodyShape& shape_of(const Document& document, int figure);

/// Gives one of those another shape. It keeps its pose, its place, what it rests on, its pins and its grips; its
/// handles and keys grow with it. Throws if the figure has no shape or a number is out of range.
void set_shape(Scene& scene, int figure, const BodyShape& shape);

}  // namespace limber
