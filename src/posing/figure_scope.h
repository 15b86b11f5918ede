#pragma once

#include "posing/pose_body.h"

namespace limber {

/// What a call on one figure needs of the rest of its scene.
enum class Needs : std::uint8_t {
  Nothing,
  /// It keeps the figure out of the others.
  OtherBodies,
  /// It changes the figure's keys.
  Clips,
  /// It changes the figure's keys, and keeps it out of the others.
  OtherBodiesAndClips,
};

/// The scene that a call on one figure works on. Wherever that gives the same result, it has only that figure, so that
/// the call costs the same in a crowd. A figure that holds a prop or a hand stays in the whole scene.
class FigureScope {
 public:
  /// `joint` is any of the figure's.
  FigureScope(Scene& whole, int joint, Needs needs);

  Scene& scene() { return alone_ ? *alone_ : whole_; }
  bool is_alone() const { return alone_.has_value(); }
  /// Its index in scene().
  int figure() const { return alone_ ? 0 : figure_; }
  /// With the whole scene's joints in place of scene()'s.
  BodyResult in_whole(BodyResult result) const;

  /// Gives the whole scene what was done. Returns false instead if the figure has come near another body that it must
  /// keep out of: the call must then be made again, and scene() is the whole one.
  bool commit();

 private:
  /// Whether the call must heed a body that `alone_` has not.
  bool misses_a_neighbour() const;

  Scene& whole_;
  std::optional<Scene> alone_;
  /// That of `alone_` as it was made.
  std::uint32_t first_revision_ = 0;
  int figure_;
  Needs needs_;
};

/// Calls `call(scene, figure)` for the figure that `joint` is part of, which by default is the first.
template <class Call>
void on_figure(Scene& scene, std::optional<int> joint, Needs needs, Call call) {
  FigureScope scope(scene, joint.value_or(0), needs);
  do call(scope.scene(), scope.figure());
  while (!scope.commit());
}

/// The same for a call that gives a result.
template <class Call>
BodyResult solve_figure(Scene& scene, std::optional<int> joint, Needs needs, Call call) {
  FigureScope scope(scene, joint.value_or(0), needs);
  BodyResult result;
  do result = scope.in_whole(call(scope.scene(), scope.figure()));
  while (!scope.commit());
  return result;
}

}  // namespace limber
