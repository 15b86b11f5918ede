#pragma once

#include "viewer/editor/editor.h"

// What the Props panel and the keys do to props and to hands that hold them. Each is one undo step.
namespace limber::viewer {

/// With a capital.
std::string built_in_label(std::string_view name);
/// Its name as it is shown, with a number if other props have the same.
std::string prop_label(const Document& document, const Prop& prop);
/// For a screen reader: its name, what holds it, and where it is.
std::string describe_prop(const Editor& editor, const Prop& prop);

/// Sets it down near the picked figure, picks it, and frames the scene if it is out of view. Returns whether it could.
bool bring_in_prop(Editor& editor, const Prop& prop);
/// The same for a model from a file, and tells the user.
void bring_in_model(Editor& editor, const Prop& prop, std::span<const std::string> warnings);

/// The longest side of its box, in world units.
float size_of_prop(const Prop& prop);

// These are of the picked prop, and do nothing without one.
/// As part of the open step. It keeps its proportions, and stays standing where it is.
void resize_picked_prop(Editor& editor, float size);
void duplicate_picked_prop(Editor& editor);
void remove_picked_prop(Editor& editor);
/// On to the floor, or the prop that is under it.
void put_down_picked_prop(Editor& editor);
/// As a drag of so many pixels would, with the tool in hand.
void nudge_picked_prop(Editor& editor, const Vec2& by_pixels);
/// In these hands of the picked figure alone, of which the first carries it. What they held is let go.
void hold_picked_prop(Editor& editor, std::initializer_list<Side> sides);
void release_picked_prop(Editor& editor);

/// The hand or, on an arm that has no joint for one, the forearm; or -1.
int holding_joint(const Humanoid& body, Side side);
/// Whether it holds a prop or another hand.
bool is_hand_busy(const Document& document, int joint);
/// The nearest two free hands of which one is the picked figure's and the other another's.
std::optional<std::array<int, 2>> hands_to_join(const Editor& editor);
void join_hands(Editor& editor);
/// The picked figure's hands that hold another hand.
std::vector<int> joined_hands(const Editor& editor);
void part_hands(Editor& editor);

/// A preset knows nothing of what a hand holds, and would spill a cup.
void keep_cups_upright(Scene& scene, int figure);

}  // namespace limber::viewer
