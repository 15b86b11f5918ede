#pragma once

#include "body/proportions.h"

// A person as a detector finds one. All is in the camera's axes: X to the right, Y up, and Z towards the viewer.
namespace limber {

/// MediaPipe's numbers. Each is the left one's, and the right one's is the next, but for the eyes.
namespace landmark {
inline constexpr int kNose = 0;
inline constexpr int kLeftEye = 2;
inline constexpr int kRightEye = 5;
inline constexpr int kEar = 7;
inline constexpr int kShoulder = 11;
inline constexpr int kWrist = 15;
inline constexpr int kLittleKnuckle = 17;
inline constexpr int kIndexKnuckle = 19;
inline constexpr int kHip = 23;
inline constexpr int kAnkle = 27;
inline constexpr int kHeel = 29;
inline constexpr int kToeTip = 31;
inline constexpr int kCount = 33;
}  // namespace landmark

struct PoseLandmarks {
  /// Those that are seen, in any one unit.
  std::array<std::optional<Vec3>, landmark::kCount> points;
  /// Otherwise Z is zero.
  bool has_depth = true;

  /// Zero unless both are seen.
  Vec3 span(int from, int to) const;
};

/// From four numbers for each: X, Y down, Z away, and whether it is seen. Throws if one is bad.
PoseLandmarks landmarks_from(std::span<const float> numbers, bool has_depth);

/// An arm or a leg, as the landmarks and the humanoid number its three joints.
struct MarkedLimb {
  static constexpr int kCount = 4;

  /// The left and the right arm, and then the legs.
  explicit MarkedLimb(int limb) : index(limb), side(kBothSides[limb % 2]), is_arm(limb < 2) {}

  int landmark(int step) const { return (is_arm ? landmark::kShoulder : landmark::kHip) + (index % 2) + (2 * step); }
  int bone(int step) const { return bone_of(is_arm ? Part::UpperArm : Part::UpperLeg, side) + step; }
  /// In the T-pose: the way that it lies, and the way that its elbow or knee points.
  Vec3 along() const;
  Vec3 pole() const { return {0, 0, is_arm ? -1.0F : 1.0F}; }

  int index;
  Side side;
  bool is_arm;
};

/// A stick figure. A segment that is not seen is zero.
struct Segments {
  /// From the hips to the shoulders, from the right hip to the left, and from the right shoulder to the left.
  static constexpr int kTrunk = 0;
  static constexpr int kHips = 1;
  static constexpr int kShoulders = 2;
  static constexpr int kCount = 11;
  /// The limb's lower segment is the next.
  static constexpr int upper_of(int limb) { return 3 + (2 * limb); }

  explicit Segments(const PoseLandmarks& landmarks);
  /// Of a figure.
  explicit Segments(const PlacedBones& bones);

  bool has(int segment) const { return spans[segment] != kZeroVector; }
  /// The bearing of the hips or the shoulders: exact in its X, and with its Y towards the trunk's.
  Quat bearing_of(int line) const;

  std::array<Vec3, kCount> spans;
};

/// The rotation that takes one axis to a direction exactly, and another as near its own as can be.
Quat aimed(const Vec3& axis, const Vec3& direction, const Vec3& other_axis, const Vec3& other_direction);

/// The bearing of a limb's upper bone, from the unit directions of both. The straighter the limb is, the less its
/// bend shows the way that its elbow or knee points, and the more `usual_pole` counts.
Quat upper_bearing(const MarkedLimb& limb, const Vec3& upper, const Vec3& lower, const Vec3& usual_pole);

}  // namespace limber
