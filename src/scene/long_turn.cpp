#include "scene/long_turn.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"

namespace limber {
namespace {

/// Easing and whole frames each make the longest step half as long again, which is still under half a circle.
constexpr float kEvenStepDegrees = 90;
constexpr float kEasedStepDegrees = 60;
/// A smaller turn goes the right way with no keys between its ends.
constexpr float kLeastLongTurnDegrees = 170;

float eased(float share) { return share * share * (3 - (2 * share)); }

Quat rotation_key(const Curve& curve, int key) { return Quat(curve.value(key).data()).normalized(); }

/// In radians, give or take whole turns.
float twist_between(const Quat& from, const Quat& to, const Vec3& axis_local) {
  const Quat change = from.conjugate() * to;
  return 2 * std::atan2(change.vec().dot(axis_local), change.w());
}

/// The joint's rotation curve, and the index of its key at the frame.
std::pair<const Curve*, int> find_rotation_key(const Scene& scene, int joint, double frame) {
  scene.skeleton().check_index(joint, "turn.joint");
  const double seconds = frame / scene.document().fps;
  const Curve* const curve = scene.active_clip() == nullptr ? nullptr : scene.active_clip()->find({joint});
  const auto [first, last] = curve == nullptr ? std::pair(0, 0) : curve->keys_within(seconds, seconds);
  if (first >= last) refuse({scene.skeleton().describe(joint), " needs a rotation key at frame ", frame, " to turn"});
  return {curve, last - 1};
}

/// The keys from the turn's start to just before `to_frame`, where the joint has the rotation `end`.
Curve turning_keys(const Scene& scene, const LongTurn& turn, double to_frame, const Quat& end) {
  check_frame(turn.from_frame, "turn.from");
  check_between(turn.degrees, -kMostTurnDegrees, kMostTurnDegrees, "turn.degrees");
  check_vector(turn.axis_local, "turn.axis");
  const Vec3 axis = direction_or(turn.axis_local, kZeroVector);
  if (axis.isZero()) refuse({"turn.axis cannot be zero"});
  const auto [curve, first] = find_rotation_key(scene, turn.joint, turn.from_frame);

  const Quat start = rotation_key(*curve, first);
  const float angle = wrapped_near(twist_between(start, end, axis), radians(turn.degrees));
  const Quat untwisted_end = end * rotation_about(axis, -angle);
  const bool eases = curve->modes[first] == Interpolation::Smooth;
  const float step_degrees = eases ? kEasedStepDegrees : kEvenStepDegrees;
  const float turned_degrees = std::abs(degrees(angle));
  const int steps =
      turned_degrees < kLeastLongTurnDegrees ? 1 : static_cast<int>(std::ceil((turned_degrees - 1) / step_degrees));
  const double frames = to_frame - turn.from_frame;
  const double fps = scene.document().fps;
  if (!(frames / fps > 4 * steps * time_slack(to_frame / fps)))
    refuse({"a turn needs time, but runs from frame ", turn.from_frame, " to ", to_frame});

  Curve keys = curve->part(first, first + 1);
  keys.modes[0] = eases ? Interpolation::Smooth : Interpolation::Linear;
  for (int step = 1; step < steps; ++step) {
    double frame = turn.from_frame + (frames * step / steps);
    if (frames >= 2 * steps) frame = std::nearbyint(frame);
    auto share = static_cast<float>((frame - turn.from_frame) / frames);
    if (eases) share = eased(share);
    const Quat rotation = slerp(start, untwisted_end, share) * rotation_about(axis, angle * share);
    keys.set_key(frame / fps, {rotation.coeffs().data(), 4}, keys.modes[0]);
  }
  return keys;
}

/// Puts those keys in place of the joint's, and ends them with a key of its own.
void lay_turn(Scene& scene, int joint, Curve keys, double to_frame, const Quat& end, Interpolation end_mode) {
  const double end_seconds = to_frame / scene.document().fps;
  keys.set_key(end_seconds, {end.coeffs().data(), 4}, end_mode);
  Clip clip = *scene.active_clip();
  Curve& curve = clip.edit({joint});
  const auto [first, last] = curve.keys_within(keys.time(0), end_seconds);
  curve.splice(first, last, keys);
  scene.replace_active_clip(std::move(clip));
}

}  // namespace

void key_pose(Scene& scene, double frame, const std::optional<std::vector<int>>& joints, Interpolation interpolation,
              const LongTurn& turn) {
  check_frame(frame);
  scene.skeleton().check_index(turn.joint, "turn.joint");
  const Quat end = scene.pose()[turn.joint].rotation;
  Curve keys = turning_keys(scene, turn, frame, end);
  key_pose(scene, frame, joints, interpolation);
  lay_turn(scene, turn.joint, std::move(keys), frame, end, interpolation);
}

void set_turn(Scene& scene, const LongTurn& turn, double to_frame) {
  const auto [curve, last] = find_rotation_key(scene, turn.joint, to_frame);
  const Quat start = rotation_key(*curve, find_rotation_key(scene, turn.joint, turn.from_frame).second);
  const Vec3 axis = direction_or(turn.axis_local, kUnitZ);
  Quat end = rotation_key(*curve, last);
  end = (end * rotation_about(axis, radians(turn.degrees) - twist_between(start, end, axis))).normalized();
  // Stored tangents would no longer suit the key.
  const Interpolation mode = std::min(curve->modes[last], Interpolation::Smooth);
  lay_turn(scene, turn.joint, turning_keys(scene, turn, to_frame, end), to_frame, end, mode);
}

std::vector<bool> find_waypoints(const Curve& curve) {
  const auto step_from = [&](int key) {
    return to_rotation_vector(rotation_key(curve, key).conjugate() * rotation_key(curve, key + 1));
  };
  std::vector<bool> is_waypoint(curve.size());
  for (int first = 0, last = 0; first + 1 < curve.size(); first = last) {
    // The angle so far, at each key of a run that keeps turning one way.
    std::vector<float> angles = {0, step_from(first).norm()};
    for (last = first + 1; last + 1 < curve.size(); ++last) {
      const Vec3 step = step_from(last);
      if (step.normalized().dot(step_from(last - 1).normalized()) < 0.9F) break;
      angles.push_back(angles.back() + step.norm());
    }
    bool is_steady = degrees(angles.back()) >= kLeastLongTurnDegrees;
    for (int key = first + 1; key < last; ++key) {
      auto share = static_cast<float>((curve.time(key) - curve.time(first)) / (curve.time(last) - curve.time(first)));
      if (curve.modes[first] == Interpolation::Smooth) share = eased(share);
      is_steady &= std::abs((angles[key - first] / angles.back()) - share) < 0.01F;
    }
    for (int key = first + 1; key < last; ++key) is_waypoint[key] = is_steady;
  }
  return is_waypoint;
}

float degrees_turned(const Curve& curve, int from_key, int to_key, const Vec3& axis_local) {
  float angle = 0;
  for (int key = from_key + 1; key <= to_key; ++key)
    angle = wrapped_near(twist_between(rotation_key(curve, from_key), rotation_key(curve, key), axis_local), angle);
  return degrees(angle);
}

}  // namespace limber
