#pragma once

#include "scene/scene.h"

namespace limber {

/// Whether the figure has eyes' joints, or a VRM's expressions, to look with.
bool can_move_eyes(const Document& document, int figure);

/// Turns a humanoid's eyes towards a point: a VRM's by its own look-at, as three-vrm does, and any other's as far as
/// eyes go. A figure that cannot move its eyes turns its head, as look_at() does.
void gaze_at(Scene& scene, int figure, const Vec3& point_world);

}  // namespace limber
