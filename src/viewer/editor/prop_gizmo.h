#pragma once

#include "viewer/editor/picking.h"

// The picked prop's arrows, rings and squares, and which prop a press is on.
namespace limber::viewer {

/// The tools in which props can be picked and dragged.
inline bool handles_props(Tool tool) { return tool == Tool::AutoIk || tool == Tool::Rotate || tool == Tool::Place; }

/// The corners of its box. Bit k of an index is set at the far end of the prop's axis k.
std::array<Vec3, 8> corners_world(const Scene& scene, const Prop& prop);

/// What it turns about: the joint that carries it, or else the middle of its box.
Vec3 pivot_world(const Scene& scene, const Prop& prop);

/// The picked prop's. Move has arrows, and Place has a square for each axis; both have the square that scales all
/// three.
std::vector<PropPick> list_prop_handles(const Editor& editor, const View& view);
/// Rotate has a ring for each axis. In 3D, the other tools have one on the ground.
std::vector<Ring> list_prop_rings(const Editor& editor, const View& view);

/// Whether it covers so much of the view that a drag on it is likelier to be meant for the camera.
bool fills_view(const Editor& editor, int prop);

/// What a press takes hold of, given what it would if there were no props.
Pick pick_among_props(const Editor& editor, const Vec2& pixel, float reach_pixels, const Pick& on_rig);

}  // namespace limber::viewer
