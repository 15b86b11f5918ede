#pragma once

#include "viewer/editor/editor.h"

namespace limber::viewer {

/// The joint or tip of the picked figure that the Rig tool would take hold of at a pixel, as it shows the figure.
std::optional<RestPoint> rig_point_at(const Editor& editor, const Vec2& pixel, float reach_pixels);
/// What a click with the Rig tool does: picks a joint or a picture, adds a bone, or paints one dab.
void click_with_rig_tool(Editor& editor, const Vec2& pixel, float reach_pixels);

/// A drag with the Rig tool: of a joint's rest place, of the brush, or of a picture. Binding takes a moment, so a joint
/// or a picture only seems to move, by the editor's `rigging`, until it is let go.
class RiggingDrag {
 public:
  /// Null if there is nothing to take hold of there.
  static std::unique_ptr<RiggingDrag> start(Editor& editor, const Vec2& pixel, float reach_pixels);
  /// Does at once what a drag of the picked joint or picture by so many pixels would.
  static void nudge(Editor& editor, const Vec2& by_pixels);

  /// `held` is a point of the picture, for a drag of one.
  RiggingDrag(const Editor& editor, const RestPoint& held, const Vec2& pixel);

  void move(Editor& editor, const Vec2& pixel);
  /// Call once, as the pointer is let go after moving. The editor's open step is the caller's to commit.
  void finish(Editor& editor);

 private:
  /// Whether the page has left the figure and the tool as they were.
  bool is_current(const Editor& editor) const;

  RestPoint held_;
  /// From the pointer to what it holds.
  Vec2 offset_;
  Vec2 last_dab_pixel_;
  RiggingMode mode_;
  std::uint32_t skeleton_revision_;
  bool has_dabbed_ = false;
};

}  // namespace limber::viewer
