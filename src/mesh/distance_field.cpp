#include "mesh/distance_field.h"

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// The lesser, rounded off by a parabola where the two are within `width` of each other.
float smooth_least(float a, float b, float width) {
  const float overlap = width - std::abs(a - b);
  return std::min(a, b) - (overlap > 0 ? squared(overlap) / (4 * width) : 0);
}

}  // namespace

std::vector<BoneSegment> bone_segments(const Skeleton& skeleton, std::span<const Mat4> world) {
  std::vector<BoneSegment> segments;
  std::vector<int> nearest_posable(skeleton.size());
  std::vector<bool> is_joined(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const int above = skeleton.parent(j) < 0 ? -1 : nearest_posable[skeleton.parent(j)];
    nearest_posable[j] = skeleton[j].posable ? j : above;
    if (!skeleton[j].posable || above < 0) continue;
    segments.push_back({origin_of(world[above]), origin_of(world[j]), above, j});
    is_joined[above] = is_joined[j] = true;
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (!skeleton[j].posable || (is_joined[j] && !skeleton[j].tip)) continue;
    segments.push_back({origin_of(world[j]), transform_point(world[j], skeleton[j].tip.value_or(kZeroVector)), j, j});
  }
  return segments;
}

float default_field_radius(const Skeleton& skeleton) {
  const float size = joint_bounds(skeleton, skeleton.rest_pose()).sizes().maxCoeff();
  return 0.03F * (size > 0 ? size : 1);
}

std::vector<float> distance_field(const Skeleton& skeleton, std::span<const Mat4> world, Dimensions dimensions,
                                  std::span<const float> points_world, const FieldOptions& options) {
  if (points_world.size() % 3 != 0) refuse({"points needs 3 numbers for each point, but has ", points_world.size()});
  const float radius = options.radius ? *options.radius : default_field_radius(skeleton);
  check_between(radius, 0, capacity::kMagnitude, "radius");
  const std::vector<float> radii = options.radii.empty() ? std::vector(skeleton.size(), radius) : options.radii;
  if (count(radii) != skeleton.size())
    refuse({"radius needs one number for each of the ", skeleton.size(), " joints, but has ", radii.size()});
  double total = 0;
  for (const float own : radii) {
    check_between(own, 0, capacity::kMagnitude, "each radius");
    total += own;
  }
  const float smoothness = options.smoothness.value_or(kDefaultSmoothness * static_cast<float>(total / count(radii)));
  check_between(smoothness, 0, capacity::kMagnitude, "smoothness");

  const Vec3 kept(1, 1, dimensions == Dimensions::Two ? 0 : 1);
  std::vector<BoneSegment> segments = bone_segments(skeleton, world);
  for (BoneSegment& segment : segments)
    segment = {segment.from.cwiseProduct(kept), segment.to.cwiseProduct(kept), segment.joint};
  std::vector<float> distances(points_world.size() / 3);
  for (size_t i = 0; i < distances.size(); ++i) {
    check_vector(Vec3(&points_world[3 * i]), "each of points");
    const Vec3 point = Vec3(&points_world[3 * i]).cwiseProduct(kept);
    float least = kInfinity;
    for (const BoneSegment& segment : segments) {
      const float distance = distance_to_segment(point, segment.from, segment.to) - radii[segment.joint];
      least = smooth_least(least, distance, smoothness);
    }
    distances[i] = least;
  }
  return distances;
}

}  // namespace limber
