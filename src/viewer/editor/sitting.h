#pragma once

#include "viewer/editor/editor.h"

namespace limber::viewer {

/// Moves the picked figure, which is a humanoid, to the picked prop, and sits it on that with its feet on the ground.
/// The seat is found from the prop's shape, so a chair from a file has one too. It is one undo step.
void sit_on_picked_prop(Editor& editor);

}  // namespace limber::viewer
