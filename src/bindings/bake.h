#pragma once

#include "bake/options.h"
#include "scene/scene.h"

namespace limber::bindings {

/// Set by a module that has the body's solver, to add it to each bake that needs it.
inline BakeOptions (*complete_bake_options)(const Scene& scene, BakeOptions options) = nullptr;

}  // namespace limber::bindings
