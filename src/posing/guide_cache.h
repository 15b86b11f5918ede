#pragma once

#include "posing/rig_guide.h"

namespace limber {

/// The scene's RigGuide, for callers that keep none. Making one costs as much as skinning the meshes, so the last few
/// are kept. They keep no model alive.
std::shared_ptr<const RigGuide> guide_of(const Scene& scene);

}  // namespace limber
