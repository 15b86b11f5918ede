#pragma once

#include "rig/skeleton.h"

// A body for a bare skeleton: capsules around the bones, blended where they meet.
namespace limber {

/// In the world.
struct BoneSegment {
  Vec3 from;
  Vec3 to;
  /// The joint that turns it, and the one at its end; for a tip, the same.
  int joint = 0;
  int end_joint = 0;
};

/// From each posable joint to each posable child, and to its tip. A joint with neither, and no parent, is a point.
std::vector<BoneSegment> bone_segments(const Skeleton& skeleton, std::span<const Mat4> world);

/// As a share of the radius.
inline constexpr float kDefaultSmoothness = 0.5F;

struct FieldOptions {
  /// Default: `default_field_radius`.
  std::optional<float> radius;
  /// How near in distance two bones must be to blend; zero gives the plain union.
  std::optional<float> smoothness;
  /// In place of `radius`, one for each joint: that of the bones which it turns. Empty, for none.
  std::vector<float> radii;
};

/// 3% of the skeleton's largest extent at rest.
float default_field_radius(const Skeleton& skeleton);

/// For each x y z, negative inside. It never overstates a distance, so a ray may safely step by it.
std::vector<float> distance_field(const Skeleton& skeleton, std::span<const Mat4> world, Dimensions dimensions,
                                  std::span<const float> points_world, const FieldOptions& options);

}  // namespace limber
