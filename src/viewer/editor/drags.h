#pragma once

#include "viewer/editor/picking.h"

namespace limber::viewer {

/// Whether a drag of this joint would move all of the several that are picked.
bool is_in_picked_group(const Editor& editor, int joint);

/// How far a pointer has gone round a ring.
class RingAngle {
 public:
  RingAngle(const View& view, const RingGrip& grip, const Vec2& pixel);

  /// Radians since the last call.
  float step_to(const Vec2& pixel);

 private:
  float angle_at(const Vec2& pixel) const;

  Vec2 centre_;
  Vec2 tangent_;
  Eigen::Matrix2f to_screen_;
  float last_angle_ = 0;
  bool is_edge_on_ = false;
};

/// Turns a pointer's pixels into the world points of a Drag, and notes them in the editor's `last_drags`. Its changes
/// are part of the editor's open undo step.
class PointerDrag {
 public:
  /// The drag that the editor's tool makes of a pick; null if it makes none.
  static std::unique_ptr<PointerDrag> start(Editor& editor, const Pick& pick, const Vec2& pixel, bool is_plain = false);

  PointerDrag(const Editor& editor, const DragOptions& options, const Pick& pick, const Vec2& pixel);

  void move(Editor& editor, const Vec2& pixel);
  /// Call once, as the pointer is let go after moving.
  void finish(Editor& editor);
  /// Makes the chain a bone longer or shorter. Returns false if the drag has no chain to change.
  bool lengthen(Editor& editor, int bones);
  /// Suspends solidity and balance for the rest of the drag, or brings them back.
  void set_plain(Editor& editor, bool is_plain);

  const DragFeedback& feedback() const { return drag_->feedback(); }
  /// The pose is still catching up, so move() should be called again even if the pointer rests.
  bool is_trailing() const { return drag_->is_trailing(); }

 private:
  Vec3 point_at(const Editor& editor, const Vec2& pixel);
  /// Ends the drag where it is, and goes on with another.
  bool go_on_with(Editor& editor, const DragOptions& options);

  std::unique_ptr<Drag> drag_;
  std::optional<RingAngle> ring_angle_;
  float turned_ = 0;
  /// The point moves in the plane of the screen by as much as the pointer has, so that nothing jumps.
  Vec3 anchor_world_;
  Vec2 offset_;
  bool has_moved_ = false;
  bool is_recorded_ = false;
};

}  // namespace limber::viewer
