#pragma once

#include "posing/body_edits.h"
#include "viewer/editor/editor.h"

// What menus, panels and keys do to the picked figure. Each is one undo step, unless it says otherwise.
namespace limber::viewer {

void edit_figure(Editor& editor, const std::function<void(Scene&, int figure)>& change);
/// As part of the open step: an edit of the joint's limb, which symmetry mirrors.
bool edit_limb(Editor& editor, int joint, const std::function<void(Scene&)>& change);

bool is_pinned(const Scene& scene, int joint);
void toggle_pin(Editor& editor, int joint);
/// Picks every pinned joint and takes up the Move tool, so that they can be dragged together without a keyboard.
void pick_pins(Editor& editor);
/// From the first picked joint to the last or, with one picked, over its limb.
void add_handle(Editor& editor, const Solver& solver);

void apply_preset(Editor& editor, const BodyPreset& preset);
void mirror_figure(Editor& editor, Mirroring how);
void ground_figure(Editor& editor);
/// The picked joint alone, or its whole limb.
void reset_picked(Editor& editor, bool whole_limb);
void reset_active_figure(Editor& editor);

/// Stands a document's figures beside those that are there, and frames them all.
void add_figures(Editor& editor, const Document& more);
/// Starts a scene of one joint, with the tool for drawing more.
void start_skeleton(Editor& editor);
/// At a pixel, from the picked joint, which the new one then takes the place of.
void draw_joint_at(Editor& editor, const Vec2& pixel);
void delete_picked_joint(Editor& editor);
/// Refuses a name that another joint of its figure has.
void rename_picked_joint(Editor& editor, const std::string& name);

/// Takes up the Map tool.
void start_mapping(Editor& editor);
/// Takes a joint as the next landmark. The last one makes the map, and puts the tool down.
void point_out(Editor& editor, int joint);
/// What the Map tool asks for, in Landmarks' order.
inline constexpr std::array kLandmarkNames = {"Hips", "Head", "Hand", "Foot"};

struct StandardView {
  const char* label;
  const char* key;
  /// Towards the camera, in the upright world.
  std::array<float, 3> back;
};
std::span<const StandardView> standard_views();
void frame_figures(Editor& editor);
void look_from(Editor& editor, const StandardView& view);
/// Moves the camera as well, so that the figures keep their size on screen.
void set_focal_length(Editor& editor, float millimetres);

}  // namespace limber::viewer
