#pragma once

#include "viewer/editor/shortcuts.h"
#include "viewer/panels/ui.h"
#include "viewer/render/shot.h"

namespace limber::viewer {

enum class PointerPhase : std::uint8_t { Down, Move, Up, Cancel, Leave };

/// A part of a picture, in its pixels.
struct Tile {
  int left, top, width, height;
};

/// One element's editor and panels. It sends each input to whichever of the two it is for.
class Viewer {
 public:
  Viewer();
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer();

  /// Up to date with whatever the page has done to the scene.
  Editor& editor();
  std::vector<Event> take_events() { return editor_.take_events(); }
  UiState& ui_state() { return ui_state_; }
  /// Ends any gesture, and gives the editor for something to be opened in it.
  Editor& interrupt();
  /// Opens the other's scene as it is seen there, so that both draw the same pictures.
  void show_copy_of(Viewer& source);

  /// In CSS pixels.
  void resize(float width, float height, float pixel_ratio);
  void pointer(PointerPhase phase, const PointerEvent& event);
  void wheel(float x, float y, float pixels);
  /// Returns whether the key was used.
  bool key(const KeyEvent& event, bool is_down);
  void lose_focus();
  /// Does at once what the keyboard or assistive technology has asked of a control.
  void operate(const ControlRequest& request);
  /// Since this last returned true.
  bool have_controls_changed();

  /// Whether anything has changed since the last frame, or is still settling.
  bool needs_frame();
  void request_frames();
  /// Leaves the canvas alone if it would look the same; request_frames() overrides that.
  void draw();
  /// One pass of the scene as it is now, with no skeleton or panels. The canvas takes the tile's size.
  void draw_picture(const PictureOptions& options, const Tile& tile);
  View view_for(const PictureOptions& options, const Tile& tile);

  /// As CSS names it.
  std::string cursor() const;

 private:
  ImGuiIO& enter();
  Layout lay_out();
  /// Returns whether the finger is one of two on the timeline.
  bool pinch_timeline(PointerPhase phase, const PointerEvent& finger);
  void run_panels(float seconds);
  void draw_viewport(const Shot& shot);
  Shot shot_for(const PictureOptions& options, const Tile& tile);
  /// Draws the picture as it would be exported, at the size of its frame on screen, for the panels to show there.
  void draw_framed_picture();
  /// Between frames, and without drawing.
  void run_panels_now();

  Editor editor_;
  Pointers pointers_;
  UiState ui_state_;
  ImGuiContext* context_;
  Vec2 size_{300, 150};
  float pixel_ratio_ = 1;
  /// The press that is down began on a panel.
  bool is_pressing_panel_ = false;
  bool is_hovering_panel_ = false;
  int passes_left_ = 0;
  /// The picture must be drawn even if the scene and the overlay are as they were.
  bool is_stale_ = true;
  std::string announced_;
  std::vector<Control> mirrored_controls_;
  double mirrored_seconds_ = 0;
  std::uint32_t drawn_overlay_ = 0;
  double last_frame_seconds_ = 0;
  std::uint32_t drawn_revision_ = 0;
};

}  // namespace limber::viewer
