#pragma once

#include "viewer/editor/editor.h"

// What the timeline's lanes, its menus and the keyboard do to keys and clips. Each edit is one undo step.
namespace limber::viewer {

/// Selects that key alone, and goes to it.
void pick_key(Editor& editor, Lane lane, double frame);
/// Adds it to the selected keys of its lane, or takes it out.
void toggle_key(Editor& editor, Lane lane, double frame);
/// Both ends count. `adds` keeps what is selected in that lane.
void select_keys(Editor& editor, Lane lane, double first_frame, double last_frame, bool adds = false);
void select_all_keys(Editor& editor, Lane lane);
/// The lane of the selected keys or, with none, that of the picked handle or prop, or else of everyone.
Lane lane_at_hand(Editor& editor);
/// Picks that lane's next key after the playhead or, with -1, before it. `adds` keeps what is selected.
void step_to_key(Editor& editor, int direction, bool adds);

/// Whether keys are selected, or the lane at hand has one at the playhead.
bool has_keys_at_hand(Editor& editor);
void delete_keys_at_hand(Editor& editor);

/// Moves and scales them to run between these frames. The playhead goes along with a lone key.
void retime_selected_keys(Editor& editor, double first_frame, double last_frame);
void move_key(Editor& editor, Lane lane, double from_frame, double to_frame);
void copy_selected_keys(Editor& editor);
/// At the playhead.
void paste_copied_keys(Editor& editor);
void mirror_selected_keys(Editor& editor);
/// For new keys, and for the selected ones.
void choose_interpolation(Editor& editor, Interpolation interpolation);

/// How the picked joint turns from its first selected rotation key to its last or, if only one is selected, to that
/// from the one before.
struct SelectedTurn {
  double from_frame;
  double to_frame;
  /// The keys' indices in the joint's curve.
  int from_key;
  int to_key;
};
std::optional<SelectedTurn> selected_turn(Editor& editor);
/// About the joint's own X, Y or Z.
float degrees_of(const Editor& editor, const SelectedTurn& turn, int axis);
/// The one of those that it turns about most; nothing if it stays still.
std::optional<int> main_axis_of(const Editor& editor, const SelectedTurn& turn);
/// Selects the keys of the whole turn, so that it can be changed again.
void set_selected_turn(Editor& editor, int axis, float degrees);

/// These two make the new clip the active one.
void start_clip(Editor& editor);
void copy_active_clip(Editor& editor);
void rename_active_clip(Editor& editor, const std::string& name);
void remove_active_clip(Editor& editor);

}  // namespace limber::viewer
