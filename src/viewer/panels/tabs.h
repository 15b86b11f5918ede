#pragma once

#include "viewer/panels/ui.h"

// The tabs of the side panel. Each is drawn by a file of its own.
namespace limber::viewer {

void draw_body_panel(const Ui& ui);
void draw_shape_panel(const Ui& ui);
void draw_hands_panel(const Ui& ui);
void draw_face_panel(const Ui& ui);
void draw_props_panel(const Ui& ui);
void draw_scene_panel(const Ui& ui);
void draw_rig_panel(const Ui& ui);
void draw_pose_panel(const Ui& ui);
void draw_joint_panel(const Ui& ui);
void draw_joint_table(const Ui& ui);
void draw_handle_panel(const Ui& ui);

/// Whether the picked figure is a woman, a man or a child.
bool has_shape(const Ui& ui);
/// Whether the picked figure has morphs.
bool has_face(const Ui& ui);
/// For a humanoid.
void draw_pose_library(const Ui& ui);
void draw_gaze_buttons(const Ui& ui);

struct Panel {
  const char* label;
  void (*draw)(const Ui&);
  /// Null if it always is.
  bool (*is_offered)(const Ui&) = nullptr;
};

/// Behind the toolbar's Poses button.
inline constexpr std::array kStudioPanels = {
    Panel{"Body", draw_body_panel},   Panel{"Shape", draw_shape_panel, has_shape},
    Panel{"Hands", draw_hands_panel}, Panel{"Face", draw_face_panel, has_face},
    Panel{"Props", draw_props_panel}, Panel{"Scene", draw_scene_panel},
};

/// Behind its Panels button.
inline constexpr std::array kPanels = {
    Panel{"Pose", draw_pose_panel},      Panel{"Joint", draw_joint_panel}, Panel{"Table", draw_joint_table},
    Panel{"Handles", draw_handle_panel}, Panel{"Rig", draw_rig_panel},
};

}  // namespace limber::viewer
