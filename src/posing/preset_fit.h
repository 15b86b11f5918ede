#pragma once

#include "posing/presets.h"
#include "scene/document.h"

namespace limber {

/// For the original presets. A preset's angles suit a human's build. Big feet, long arms or a big head would reach the
/// floor first, and hold the figure off it, so this bends or tips such a figure until it rests on what the preset means
/// it to.
BodyPreset fitted_to_floor(const Document& document, int figure, const Humanoid& body, BodyPreset preset);

}  // namespace limber
