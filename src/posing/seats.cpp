#include "posing/seats.h"

#include "rig/kinematics.h"

namespace limber {
namespace {

// Shares of a leg's length.
constexpr float kRestingOnSeat = 0.04F;
constexpr float kFarthestSeat = 0.6F;
constexpr float kLowestSeat = 0.15F;
/// Seated hips are this far above a seat, and behind its edge.
constexpr float kHipsAboveSeat = 0.14F;
constexpr float kSeatDepth = 0.25F;
/// Hips that go this far to one side have left the seat.
constexpr float kBesideSeat = 0.4F;
constexpr int kSeatProbes = 40;

}  // namespace

bool sits_on_prop(const Scene& scene, const BodyBuild& build, const Scenery& scenery) {
  return !scenery.parts.empty() && std::ranges::any_of(build.volumes.spheres, [&](const Volumes::Sphere& sphere) {
    if (part_of(sphere.bone) != Part::Hips && part_of(sphere.bone) != Part::UpperLeg) return false;
    const Vec3 centre_world = transform_point(scene.world_matrices()[sphere.joint], sphere.centre_local);
    return scenery.height_above_props(centre_world) - sphere.radius < kRestingOnSeat * build.body.leg_length;
  });
}

float depth_in_seat(const Skeleton& skeleton, const Pose& pose, const BodyBuild& build, const Scenery& scenery) {
  const float lift = kSeatDepth * build.body.leg_length;
  float deepest = 0;
  for (const Volumes::Sphere& sphere : build.volumes.spheres) {
    if (scenery.parts.empty() || part_of(sphere.bone) != Part::Hips) continue;
    const Vec3 centre_world = world_point(skeleton, pose, sphere.joint, sphere.centre_local);
    const float drop = scenery.height_above_props(centre_world + scenery.up_world * lift);
    // A prop that reaches higher than that is no seat.
    if (drop > 0) deepest = std::max(deepest, lift + sphere.radius - drop);
  }
  return deepest;
}

float distance_to_seat(const Scenery& scenery, const Vec3& point_world) {
  float nearest = kInfinity;
  for (const Scenery::Part& part : scenery.parts) {
    if (!part.is_near(point_world, nearest)) continue;
    const auto [normal_world, distance] = part.nearness_of(point_world, 0.05F * part.hull->radius);
    const float upwardness = normal_world.dot(scenery.up_world);
    if (upwardness > 0) nearest = std::min(nearest, std::max(distance, 0.0F) / upwardness);
  }
  return nearest;
}

std::optional<SeatBehind> SeatBehind::find(const Scene& scene, const BodyBuild& build, const Scenery& scenery,
                                           const Vec3& forward_world, const Vec3& to_viewer_world) {
  if (std::abs(forward_world.dot(to_viewer_world.normalized())) < 0.6F) return std::nullopt;
  const float leg = build.body.leg_length;
  const Vec3 hips_world = scene.world_position(build.body.map(Part::Hips));
  const float standing_height = scenery.height_above_ground(hips_world);
  std::optional<float> edge;
  std::optional<SeatBehind> seat;
  for (int probe = 1; probe <= kSeatProbes; ++probe) {
    const float behind = (kFarthestSeat + kSeatDepth) * static_cast<float>(probe) / kSeatProbes;
    const Vec3 above_world = hips_world - forward_world * (behind * leg);
    const float drop = scenery.height_above_props(above_world);
    const bool is_seat = drop > 1.5F * kHipsAboveSeat * leg && drop < standing_height - (kLowestSeat * leg);
    if (edge ? !is_seat || behind > *edge + kSeatDepth : behind > kFarthestSeat) break;
    if (!is_seat) continue;
    edge = edge.value_or(behind);
    seat.emplace();
    seat->start_world_ = hips_world.cast<double>();
    seat->seated_world_ = (above_world - scenery.up_world * (drop - (kHipsAboveSeat * leg))).cast<double>();
    seat->up_world_ = scenery.up_world.cast<double>();
    seat->forward_world_ = forward_world.cast<double>();
    seat->to_viewer_world_ = to_viewer_world.cast<double>();
    seat->leg_length_ = leg;
  }
  return seat;
}

Vec3d SeatBehind::guided(const Vec3d& point_world) const {
  // The point's line of sight meets the upright plane that the seated hips are in.
  const Vec3d way =
      to_viewer_world_ * (forward_world_.dot(seated_world_ - point_world) / forward_world_.dot(to_viewer_world_));
  const double lowered = up_world_.dot(start_world_ - point_world) /
                         std::max(up_world_.dot(start_world_ - seated_world_ + way), 0.1 * leg_length_);
  const double aside = std::abs(up_world_.cross(forward_world_).dot(point_world - start_world_)) / leg_length_;
  const double share = std::clamp(1.3 * lowered, 0.0, 1.0) * std::clamp(2 - (aside / kBesideSeat), 0.0, 1.0);
  return point_world + way * share;
}

}  // namespace limber
