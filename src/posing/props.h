#pragma once

#include "figures/built_in_props.h"
#include "scene/scene.h"

// Props in a scene, and hands that hold them or each other. A call that throws changes nothing.
namespace limber {

/// Returns its id. Where `world` has no rotation the prop is stood upright, and where it has no scale a built-in one is
/// sized for the first figure, whatever its units. With no translation it is on the floor, at the origin.
int add_prop(Scene& scene, Prop prop, const LocalChange& world = {});

/// Throws if there is none.
const Prop& find_prop(const Document& document, int id);

/// The hands that hold the prop go with it, and it stops where they cannot reach. On any other joint, it is carried
/// from its new place.
void move_prop(Scene& scene, int id, const LocalChange& world);

/// Its keys go too.
void remove_prop(Scene& scene, int id);

/// The first joint to hold a prop carries it: a hand takes it by its grip and closes, and any other joint carries it
/// where it is. A later hand goes to the prop's next grip, and follows the prop.
void hold(Scene& scene, int id, int joint);

/// With no joint, all let go. The prop stays where it is.
void release(Scene& scene, int id, std::optional<int> joint = std::nullopt);

/// Two hands meet and close on each other.
void hold_hands(Scene& scene, int a, int b);

/// After a figure has taken a whole new pose, its hands meet those of other figures afresh, where the arms hang easily.
/// Any pin or handle in the scene leaves them as they are.
void renew_clasps(Scene& scene, int figure);

/// Parts the hands of which this is one.
void release_hands(Scene& scene, int joint);

/// Keys where the prop is, in the active clip, which is made if there is none.
void key_prop(Scene& scene, int id, double seconds, Interpolation mode = Interpolation::Smooth);

/// Brings every following hand back to its prop, or to the hand that it holds. A Scene does this itself after
/// every change to its pose, but for restore().
void keep_grips(Scene& scene);

}  // namespace limber
