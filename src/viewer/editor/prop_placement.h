#pragma once

#include "viewer/editor/editor.h"
#include "viewer/editor/prop_rays.h"

// Where props stand. "Upright" is the world as the view turns it, with Y up.
namespace limber::viewer {

inline Vec3 up_of(const Scene& scene) { return scene.document().upright.conjugate() * kUnitY; }

/// Around the prop's vertices, were it placed so.
Box3 bounds_upright(const Scene& scene, const Prop& prop, const Transform& world);
/// The middle of a box's underside.
inline Vec3 foot_of(const Box3& upright) { return {upright.center().x(), upright.min().y(), upright.center().z()}; }

/// The top of the highest free prop under a point, or else the floor, along the upright Y. `ignored` is a prop's id.
float ground_under(const Editor& editor, const Vec3& point_upright, int ignored = -1);

/// From the upright world's +Z to the way that the figure's hips face. A figure that is no humanoid faces +Z.
Quat heading_of(const Scene& scene, const RigGuide& guide, int figure);

/// Where a prop that has just been added should go: facing as the picked figure does, near it, clear of everything
/// else, and in view if there is room. A small one goes on a table, and a wall behind the figure.
Transform landing_of(const Editor& editor, const Prop& prop);
/// The same for a copy, which stays turned as it is, beside the prop that it is a copy of.
Transform landing_beside(const Editor& editor, const Prop& copy, const Prop& original);

/// Whether all of it is in the part of the viewport that no panel covers.
bool is_in_view(const Editor& editor, const Box3& upright);

}  // namespace limber::viewer
