#pragma once

#include "scene/scene.h"

// How much room props take up, for what frames them, picks them and places them.
namespace limber {

inline Transform shown_transform(const Scene& scene, const Prop& prop) {
  return transform_world(prop, scene.world_matrices());
}

/// The box around its meshes, in its own space.
Box3 extent_local(const Prop& prop);

/// Appends each vertex, moved by `transform`.
void append_prop_vertices(const Prop& prop, const Transform& transform, std::vector<Vec3>& points);
/// The same for every prop, as it is shown.
void append_prop_vertices(const Scene& scene, std::vector<Vec3>& points_world);

/// Around the boxes of all the props. Its cost does not grow with their meshes.
Box3 extent_of_props(const Scene& scene);

}  // namespace limber
