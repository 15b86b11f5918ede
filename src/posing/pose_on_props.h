#pragma once

#include "scene/scene.h"

namespace limber {

/// Takes a new pose, which is on the floor, to the prop that the humanoid is shown standing or sitting on. One that was
/// seated stays so if the pose is a sitting one, and otherwise gets up in front of its seat.
void keep_on_props(const Scene& scene, int figure, Pose& pose);

}  // namespace limber
