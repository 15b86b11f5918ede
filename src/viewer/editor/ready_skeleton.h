#pragma once

#include "rig/joint.h"
#include "viewer/editor/stick_figure.h"

namespace limber::viewer {

/// A humanoid's joints, fitted to a shape that faces +Z, and all unrotated. `corners` are three for each triangle. A
/// flat one's joints lie where Z is 0 and turn only about Z; a solid one's lie inside it, and have no limits yet.
std::vector<Joint> ready_skeleton(std::span<const Vec3> corners, bool is_flat);

}  // namespace limber::viewer
