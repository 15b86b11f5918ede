#pragma once

#include "viewer/editor/movie_plan.h"
#include "viewer/editor/pointers.h"
#include "viewer/editor/thumbnails.h"
#include "viewer/panels/animation_state.h"
#include "viewer/panels/host_colors.h"
#include "viewer/panels/library_state.h"
#include "viewer/panels/number_fields.h"

namespace limber::viewer {

/// How much is drawn besides the viewport.
enum class Chrome : std::uint8_t { None, Compact, Full };

/// Which set of tabs the side panel has.
enum class SidePanel : std::uint8_t { Closed, Studio, Technical, Picture, Rigging };

inline constexpr int kRigTab = 4;

/// What the panels remember. None of it is part of the document.
struct UiState {
  Chrome chrome = Chrome::Compact;
  bool is_light = false;
  HostColors host_colors;
  /// The page has put a toolbar of its own in the place of the compact one.
  bool has_host_toolbar = false;
  /// The last pointer was a finger.
  bool is_touched = false;
  SidePanel side = SidePanel::Closed;
  int studio_tab = 0;
  int technical_tab = 0;
  /// The left, both, or the right.
  int hands = 1;
  /// The picked joint that last chose it.
  int hands_joint = -1;
  /// The Face panel lists only the morphs whose names have this in them.
  std::string morph_filter;
  /// Gives the GL texture with a picture, bottom row first; or 0, and then has it drawn for a later frame.
  unsigned (*find_thumbnail)(const Thumbnail&) = nullptr;
  LibraryUi library;
  bool shows_skeleton = true;
  /// In this frame. The viewport then draws the picked joint's limits.
  bool is_joint_panel_shown = false;
  /// The same, for the humanoid map.
  bool is_rig_panel_shown = false;
  /// As of the last pass.
  bool has_rig_tool = false;
  bool needs_rig_framing = false;
  Channel table_channel = Channel::Rotation;
  /// The joint that the table last scrolled to.
  int table_joint = -1;
  /// The numbers being dragged or typed: Euler angles read back from a rotation would jump.
  std::optional<Vec3> held_numbers;
  int held_joint = -1;
  Channel held_channel = Channel::Rotation;
  /// The labels of the items that the host page has added to the menu.
  std::vector<std::string> host_items;
  /// How long the next hold is to last.
  double hold_frames = 15;
  AnimationUi animation;
  Controls controls;
  Press press;
  PictureFrame frame;
  /// Otherwise the frame's Export makes a still picture.
  bool exports_movie = false;
  MovieOptions movie;
  /// The GL texture with what the frame shows, bottom row first.
  unsigned frame_texture = 0;

  /// Its settings close with it.
  void show_frame(bool is_shown) {
    frame.is_shown = is_shown;
    if (!is_shown && side == SidePanel::Picture) side = SidePanel::Closed;
  }
};

/// Where things go, for the element's size.
struct Layout {
  Layout(const UiState& state, const Vec2& size, bool is_timeline_open);

  static bool is_phone(const Vec2& size) { return size.x() < 720; }

  /// What the camera looks through: the frame, while there is one.
  Viewport camera_viewport() const { return frame.isEmpty() ? viewport : Viewport{viewport.size, frame, frame}; }

  Viewport viewport;
  /// Of the picture to be exported. Empty while it is not shown.
  Eigen::AlignedBox2f frame;
  Eigen::AlignedBox2f side_panel;
  /// Empty while it is folded away.
  Eigen::AlignedBox2f timeline;
  bool is_narrow;
  /// The toolbar is centred in this much, from the left.
  float toolbar_width;
  bool has_side_panel;
  /// On a phone, the tools are in a bar of their own at the bottom, where a thumb reaches.
  bool has_bottom_bar;
};

/// What every part of the interface draws from.
struct Ui {
  Editor& editor;
  const Pointers& pointers;
  UiState& state;
  const Layout& layout;

  Scene& scene() const { return editor.scene(); }
  const Skeleton& skeleton() const { return editor.scene().skeleton(); }
  /// For vector_fields(): the axes that a position has in this mode.
  unsigned position_axes() const { return scene().dimensions() == Dimensions::Two ? 3 : 7; }
};

/// Everything ImGui draws, between NewFrame() and Render().
void draw_ui(const Ui& ui);

/// Whether a panel or an open menu, rather than the viewport, would get a press here.
bool is_over_panel(const Vec2& pixel);

void draw_overlay(const Ui& ui);
void draw_prop_overlay(const Ui& ui);
/// What the tool does to the picked prop; null if it does nothing, or none is picked.
const char* prop_hint(const Ui& ui);
void draw_toolbar(const Ui& ui);
void draw_main_menu(const Ui& ui);
void draw_open_items(const Ui& ui);
void draw_export_items(const Ui& ui);
void draw_clipboard_items(const Ui& ui);
void draw_display_items(const Ui& ui);
const char* figure_icon(std::string_view built_in);
/// Takes up the Map tool, or puts it down.
void draw_map_button(const Ui& ui);
void draw_status(const Ui& ui);
void draw_reference_rows(const Ui& ui);
void draw_tracing_card(const Ui& ui);
/// The Rig tool and its panel come and go together, and the figure is then framed afresh.
void follow_rig_tool(const Ui& ui);
void draw_rigging_panel(const Ui& ui);
void draw_rigging_overlay(const Ui& ui);
/// The way back to the Rig tool, for a figure with layers.
void draw_rigging_card(const Ui& ui);
const char* rigging_hint(const Ui& ui);
void draw_picture_panel(const Ui& ui);
/// Before the overlay, which goes over it.
void draw_picture_frame(const Ui& ui);

/// The fields of one of a joint's channels.
void channel_fields(const Ui& ui, int joint, Channel channel, const char* label, std::string_view name = "");
/// A button with a picture, in a grid that fills the panel's width. `name` may be users' text. The picture is asked for
/// only while the button is in sight.
bool thumbnail_button(const Ui& ui, int id, std::string_view name, bool is_first,
                      const std::function<Thumbnail()>& picture);
void dimension_switch(const Ui& ui, float width = 0);
void result_line(const Ui& ui, const SolveResult& result);

}  // namespace limber::viewer
