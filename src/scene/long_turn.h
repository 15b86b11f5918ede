#pragma once

#include "scene/keys.h"

// Turns of more than half a circle. Every player takes the short way from one rotation key to the next, so a long turn
// is a run of ordinary keys, which any file can hold.
namespace limber {

inline constexpr float kMostTurnDegrees = 36'000;

struct LongTurn {
  /// In the joint's own space, of any length.
  Vec3 axis_local = kUnitZ;
  int joint = 0;
  /// The joint must have a rotation key here.
  double from_frame = 0;
  float degrees = 0;
};

/// Keys the shown pose as key_pose() does, and replaces the turning joint's rotation keys since the turn's start. It
/// ends in the shown pose, by the number of whole turns that comes nearest to the turn's degrees.
void key_pose(Scene& scene, double frame, const std::optional<std::vector<int>>& joints, Interpolation interpolation,
              const LongTurn& turn);

/// Makes the joint turn by just that much on the way to its rotation key at `to_frame`, which changes to suit.
void set_turn(Scene& scene, const LongTurn& turn, double to_frame);

/// For each key of a rotation curve, whether it only marks the way of a long turn, as those that key_pose() lays do.
std::vector<bool> find_waypoints(const Curve& curve);

/// How far a rotation curve turns about a unit axis from one of its keys to a later one.
float degrees_turned(const Curve& curve, int from_key, int to_key, const Vec3& axis_local);

}  // namespace limber
