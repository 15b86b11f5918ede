#pragma once

#include "viewer/editor/prop_drag.h"
#include "viewer/editor/rigging_drag.h"

namespace limber::viewer {

/// How near a mouse has to be to what it takes hold of, in pixels.
inline constexpr float kMouseReach = 13;

struct PointerEvent {
  int id = 0;
  float x = 0;
  float y = 0;
  /// As in the DOM: 0 is the main button, 1 the middle and 2 the other.
  int button = 0;
  bool is_touch = false;
  bool shift = false;
  bool alt = false;

  Vec2 pixel() const { return {x, y}; }
};

/// Turns presses, moves and the wheel in the viewport into picks, drags and camera moves.
class Pointers {
 public:
  void press(Editor& editor, const PointerEvent& event);
  void move(Editor& editor, const PointerEvent& event);
  void release(Editor& editor, const PointerEvent& event);
  /// Gives up the gesture and takes back what it did. Returns whether there was one.
  bool cancel(Editor& editor);
  void leave() { hovered_ = {}; }
  /// `pixels` is positive towards the user, which zooms out, or lengthens the chain that is being dragged.
  void wheel(Editor& editor, const Vec2& at_pixel, float pixels);
  /// Call once a frame. Returns whether another frame is needed.
  bool catch_up(Editor& editor);

  bool is_pressed() const { return !touches_.empty(); }
  /// The wheel is in the middle of an edit, which is to be one undo step.
  bool is_wheeling() const { return wheel_frames_left_ > 0; }
  /// Null until the pointer has really moved.
  const PointerDrag* drag() const { return has_moved_ ? drag_.get() : nullptr; }
  const Pick& hovered() const { return hovered_; }

 private:
  /// Returns whether the press is for a prop.
  bool press_prop(Editor& editor, const PointerEvent& event);
  /// Takes back what the Rig tool's drag has done, if there is one.
  void drop_rigging_drag(Editor& editor);
  void release_rig_tool(Editor& editor, const PointerEvent& event);
  void move_camera(Editor& editor, const PointerEvent& event, PointerEvent& last);

  /// The latest event of each pointer that is down.
  std::vector<PointerEvent> touches_;
  PointerEvent press_;
  Pick hovered_;
  std::unique_ptr<PointerDrag> drag_;
  std::unique_ptr<PropDrag> prop_drag_;
  std::unique_ptr<RiggingDrag> rigging_drag_;
  std::vector<Figure> dragged_figures_;
  int picked_before_ = -1;
  /// From the press.
  float farthest_pixels_ = 0;
  bool has_moved_ = false;
  float wheel_pixels_ = 0;
  int wheel_frames_left_ = 0;
};

}  // namespace limber::viewer
