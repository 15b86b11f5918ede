#pragma once

#include "viewer/editor/drags.h"
#include "viewer/editor/prop_rays.h"

namespace limber::viewer {

/// Turns a pointer's pixels into calls of move_prop(). Its changes are part of the editor's open undo step.
class PropDrag {
 public:
  /// Null unless the pick is of the picked prop, or of one of its handles or rings.
  static std::unique_ptr<PropDrag> start(const Editor& editor, const Pick& pick, const Vec2& pixel);

  PropDrag(const Editor& editor, const Pick& pick, const Vec2& pixel);

  /// Does nothing once the prop has gone.
  void move(Editor& editor, const Vec2& pixel);

 private:
  Transform wanted_at(const Editor& editor, const Vec2& pixel);
  Vec3 slide_to(const Editor& editor, const Vec2& pixel);
  /// Of the props that this one can be set on, the one that is seen through a pixel, if its top is.
  std::optional<RayHit> top_through(const Editor& editor, const Vec2& pixel) const;
  Vec3 level_shift(const Editor& editor, const Vec2& by_pixels) const;
  /// If it was resting, at the height at which it still does.
  Transform settled(const Editor& editor, Transform world) const;
  Transform turned_by(const Editor& editor, const Quat& turn_world) const;
  Transform scaled_to(const Editor& editor, const Vec2& pixel) const;

  /// As it was at the press.
  Prop prop_;
  Transform start_world_;
  Box3 bounds_upright_;
  Vec3 foot_world_;
  Vec3 pivot_world_;
  Vec2 start_pixel_;
  PropPick grip_;
  std::optional<Ring> ring_;
  std::optional<RingAngle> ring_angle_;
  float turned_ = 0;
  /// It stands on the floor, or on another prop.
  bool is_resting_ = false;
  /// Those that it may be slid on to.
  std::vector<int> supports_;
  /// One whose top hides the prop's foot, which it stays under or behind until it has come out.
  int hider_ = -1;
};

}  // namespace limber::viewer
