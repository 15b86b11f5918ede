#include "posing/landmarks.h"

#include "math/checks.h"
#include "math/rotation.h"

namespace limber {
namespace {

/// The sine of the bend at which it counts as much as the usual pole.
constexpr float kTellingBend = 0.2F;

PoseLandmarks landmarks_of(const PlacedBones& bones) {
  PoseLandmarks landmarks;
  for (int index = 0; index < MarkedLimb::kCount; ++index) {
    const MarkedLimb limb(index);
    for (int step = 0; step < 3; ++step) landmarks.points[limb.landmark(step)] = bones.at[limb.bone(step)];
  }
  return landmarks;
}

}  // namespace

Vec3 PoseLandmarks::span(int from, int to) const {
  return points[from] && points[to] ? Vec3(*points[to] - *points[from]) : kZeroVector;
}

PoseLandmarks landmarks_from(std::span<const float> numbers, bool has_depth) {
  PoseLandmarks landmarks{.has_depth = has_depth};
  for (size_t i = 0; i < landmarks.points.size() && (4 * i) + 3 < numbers.size(); ++i) {
    if (numbers[(4 * i) + 3] == 0) continue;
    const Vec3 point(numbers[4 * i], -numbers[(4 * i) + 1], -numbers[(4 * i) + 2]);
    check_vector(point, "each landmark");
    landmarks.points[i] = point;
  }
  return landmarks;
}

Vec3 MarkedLimb::along() const { return is_arm ? Vec3(side == Side::Left ? 1 : -1, 0, 0) : Vec3(0, -1, 0); }

Segments::Segments(const PoseLandmarks& landmarks) {
  using landmark::kHip, landmark::kShoulder;
  const Vec3 left = landmarks.span(kHip, kShoulder);
  const Vec3 right = landmarks.span(kHip + 1, kShoulder + 1);
  spans[kHips] = landmarks.span(kHip + 1, kHip);
  spans[kShoulders] = landmarks.span(kShoulder + 1, kShoulder);
  // One side alone slants outwards, as the shoulders are wider than the hips.
  spans[kTrunk] = left != kZeroVector && right != kZeroVector
                      ? Vec3((left + right) / 2)
                      : across(left + right, direction_or(spans[kHips] + spans[kShoulders], kZeroVector));
  for (int index = 0; index < MarkedLimb::kCount; ++index) {
    const MarkedLimb limb(index);
    for (int step = 0; step < 2; ++step)
      spans[upper_of(index) + step] = landmarks.span(limb.landmark(step), limb.landmark(step + 1));
  }
}

Segments::Segments(const PlacedBones& bones) : Segments(landmarks_of(bones)) {}

Quat Segments::bearing_of(int line) const { return aimed(kUnitX, spans[line], kUnitY, spans[kTrunk]); }

Quat aimed(const Vec3& axis, const Vec3& direction, const Vec3& other_axis, const Vec3& other_direction) {
  const Vec3 way = direction_or(direction, axis);
  const Quat swing = arc(axis, way);
  return rotation_about(way, angle_about(way, swing * other_axis, other_direction)) * swing;
}

Quat upper_bearing(const MarkedLimb& limb, const Vec3& upper, const Vec3& lower, const Vec3& usual_pole) {
  const Vec3 bend = upper.cross(lower);
  const Vec3 usual = direction_or(usual_pole.cross(upper + lower), kZeroVector);
  const float doubt = std::max(upper.dot(lower), 0.0F) * squared(kTellingBend);
  return aimed(limb.along(), upper, limb.pole().cross(limb.along()), bend * bend.norm() + usual * doubt);
}

}  // namespace limber
