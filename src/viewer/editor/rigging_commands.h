#pragma once

#include "viewer/editor/editor.h"
#include "viewer/editor/subject.h"

// The Rig tool's edits of the picked figure's bones, which bind its layers again. Each is one undo step.
namespace limber::viewer {

/// The picked figure's. The Rig tool is only for a figure that has some.
std::span<const Layer> picked_layers(const Editor& editor);
bool shows_rest_pose(const Editor& editor);
RiggingAids rigging_aids(const Editor& editor);
/// Takes up the Rig tool, with the settings that suit the figure.
void start_rigging(Editor& editor);
/// Frames the figure as the tool in hand shows it, with room to pose it if that is not the Rig tool.
void frame_for_rigging(Editor& editor);

/// As Editor::edit(), for a change to the picked figure's layers or bones. The camera stays as it is seen.
bool edit_layers(Editor& editor, const std::function<void(Document&, int figure)>& change);
/// Editor::restructure() for a change to the picked figure's bones, whether or not it has layers.
bool restructure_bones(Editor& editor, const std::function<void(Document&)>& change);

/// The picked figure's joints and the tips of its bones, where they rest or are being dragged.
std::vector<RestPoint> rest_points(const Editor& editor);
/// With symmetry, its twin's mirrored place follows it in the list.
std::vector<RestPoint> with_twin(const Editor& editor, const RestPoint& moved);
void move_rest_points(Editor& editor, std::span<const RestPoint> points);
/// From the picked joint, which the new one then takes the place of. With none picked, a lone joint moves there.
void add_bone_at(Editor& editor, const Vec2& pixel);

/// Gives the figure the ready humanoid skeleton, fitted to its shape. Pictures that its bones miss go with the nearest.
void fit_humanoid(Document& document, int figure);
void fit_ready_skeleton(Editor& editor);
/// Leaves one joint, to draw bones from.
void clear_bones(Editor& editor);

/// Makes a layer bend with the skeleton or, if the bones all miss it, go with the nearest. Returns whether it bends.
bool bend_or_carry(Document& document, int figure, int layer);

/// In the picked figure's pictures, the picked joint's whole limb goes in front of the rest, or behind.
void order_picked_limb(Editor& editor, bool is_in_front);

}  // namespace limber::viewer
