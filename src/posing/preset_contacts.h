#pragma once

#include "posing/presets.h"
#include "scene/scene.h"

namespace limber {

/// A preset's angles suit the mannequin. This changes them as little as lets a humanoid of another build rest on the
/// floor with the same parts, lay its hands on the same places, and keep its limbs out of itself.
HumanoidPose pose_with_contacts(const Scene& scene, int figure, BodyPreset preset);

}  // namespace limber
