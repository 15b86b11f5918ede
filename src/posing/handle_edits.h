#pragma once

#include "scene/scene.h"

// Edits of a handle that reach beyond it, to its keys or to the FK pose.
namespace limber {

/// Keeps what this handle does to its own chain as FK values, and removes it.
void apply_handle(Scene& scene, int id);

/// Scene::update_handle(), with the handle's keys made to suit. A pole that is taken away takes its keys with it, and a
/// spline that gets another root gets, at each key of its curve, the one through its joints.
void update_keyed_handle(Scene& scene, int id, const HandleChange& change);

inline constexpr double kDefaultEaseFrames = 4;

/// Keeps a foot, a hand or any limb's end from `start_frame` to `end_frame` as the active clip has it at the first of
/// those. It is a new handle, whose IK weight is keyed to ease in before and out after. Returns its id.
int hold_joint(Scene& scene, int joint, double start_frame, double end_frame, double ease_frames = kDefaultEaseFrames);

}  // namespace limber
