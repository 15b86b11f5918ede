#pragma once

#include "viewer/editor/editor.h"

// The steps of putting the motion of a file that has just been opened on the figure whose place it took.
namespace limber::viewer {

/// The picked figure if it is a humanoid, or else the first that is; or -1.
int figure_to_move(const Editor& editor);

/// The clips that last a while, and have keys for a humanoid.
std::vector<int> clips_of_humanoids(const Document& document);

/// Undoes all that has been done since the last file was opened, and the opening too.
void undo_opening(Editor& editor);

/// Adds a clip of `made`, a copy of the editor's scene, as one undo step. Then frames it, and plays it from its start.
/// The figure's handles are turned off, as they would hold its limbs back.
void play_new_clip(Editor& editor, const Document& made, int clip, int figure);

}  // namespace limber::viewer
