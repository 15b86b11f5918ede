#pragma once

#include "bake/options.h"
#include "scene/scene.h"

// Keyed poses, played through the body's solver. Between two keys of a limb, a foot that is planted at both stays,
// and the limb goes round the body and stays above the floor. Only joints that have rotation keys turn, and the pose at
// a frame does not depend on which frames were shown before.
namespace limber {

/// Scene::set_frame(), through the body if the document says so.
void play_frame(Scene& scene, double frame);

/// Adds what a bake needs, if the document plays through the body or has hands that follow.
BakeOptions with_body_playback(const Scene& scene, BakeOptions options);

}  // namespace limber
