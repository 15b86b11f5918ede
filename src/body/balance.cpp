#include "body/balance.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Shares of the body's mass, after de Leva (Journal of Biomechanics 29(9), 1996), rounded. A limb's are for one side.
constexpr float mass_of(Part part) {
  constexpr std::array kMasses = {0.12F, 0.1F,   0.1F,   0.11F,  0.015F, 0.055F, 0.0F,   0.0F,
                                  0.0F,  0.027F, 0.016F, 0.006F, 0.142F, 0.045F, 0.014F, 0.0F};
  return kMasses[static_cast<size_t>(part)];
}
constexpr float kLegsMass = 2 * (mass_of(Part::UpperLeg) + mass_of(Part::LowerLeg) + mass_of(Part::Foot));

// Metres, on a person 1.75 m tall.
/// What is this far above the ground bears no weight. Nearer, it bears more and more, so that the weight shifts
/// smoothly.
constexpr float kBearingHeight = 0.12F;
constexpr float kTouchingHeight = 0.015F;
/// No hand or foot is farther than this from the centre of mass.
constexpr float kFarthestSupport = 1.2F;
/// A centre of mass that starts farther than this outside the support is held up by something that is not in the scene.
constexpr float kFarthestStanding = 0.1F;
/// People keep their weight well inside their feet: within this share of the way from the middle to the edge.
constexpr float kComfortableShare = 0.55F;

}  // namespace

Vec3 Balance::Weighing::centre_world() const { return upper_world + (legs_world - upper_world) * kLegsMass; }

Balance::Balance(const Skeleton& skeleton, const Pose& start, const Humanoid& body, const Proportions& proportions,
                 const Volumes& volumes, std::span<const Volumes::Sphere> soles, Scenery scenery)
    : body_(&body),
      supports_(soles.begin(), soles.end()),
      scenery_(std::move(scenery)),
      joints_(volumes.joints),
      unit_(proportions.unit),
      chest_(std::max({body.map(Part::Hips), body.map(Part::Spine), body.map(Part::Chest)})) {
  for (const Volumes::Sphere& sphere : volumes.spheres) {
    const Part part = part_of(sphere.bone);
    const bool is_palm = part == Part::Hand && sphere.joint == body.map.joints[sphere.bone];
    if (part == Part::Hips || part == Part::UpperLeg || is_palm) supports_.push_back(sphere);
  }
  const Vec3& up_world = scenery_.up_world;
  const Vec3 left = direction_or(across(body.bearing(skeleton, start, 0) * kUnitX, up_world), any_across(up_world));
  for (int e = 0; e < kEdges; ++e)
    outwards_world_[e] = rotation_about(up_world, 2 * kPi * static_cast<float>(e) / kEdges) * left;
  const Weighing first = weigh(skeleton, start);
  for (int e = 0; e < kEdges; ++e)
    first_excess_[e] = std::max(outwards_world_[e].dot(first.centre_world()) - first.reaches[e], 0.0F);
  is_standing_ = first.grounding > 0.8F && std::ranges::max(first_excess_) < kFarthestStanding * unit_;
}

Balance::Weighing Balance::weigh(const Skeleton& skeleton, const Pose& pose) const {
  forward_kinematics(skeleton, pose, joints_.first, joints_.end, world_);
  const BoneMap& map = body_->map;
  Weighing weighing{kZeroVector, kZeroVector, {}, 0};
  for (const int bone : main_bones()) {
    int from = bone;
    while (map.joints[from] < 0) from = parent_bone(from);
    const bool goes_on = parent_bone(bone + 1) == bone && part_of(bone) != Part::Head && map.joints[bone + 1] >= 0;
    const Vec3 start = origin_of(world_[map.joints[from]]);
    const Vec3 middle = goes_on ? Vec3(start + (origin_of(world_[map.joints[bone + 1]]) - start) * 0.45F) : start;
    (is_of_leg(bone) ? weighing.legs_world : weighing.upper_world) += middle * mass_of(part_of(bone));
  }
  weighing.legs_world /= kLegsMass;
  weighing.upper_world /= 1 - kLegsMass;

  const Scenery nearby = scenery_.around(weighing.centre_world(), kFarthestSupport * unit_);
  const auto bearing_of = [&](const Volumes::Sphere& sphere, const Vec3& centre_world) {
    const float height = (nearby.height_above_ground(centre_world) - sphere.radius) / unit_;
    return std::clamp((kBearingHeight - height) / (kBearingHeight - kTouchingHeight), 0.0F, 1.0F);
  };
  Vec3 middle = kZeroVector;
  float total = 1e-9F;
  for (const Volumes::Sphere& sphere : supports_) {
    const Vec3 centre = transform_point(world_[sphere.joint], sphere.centre_local);
    const float bearing = bearing_of(sphere, centre);
    middle += centre * squared(bearing);
    total += squared(bearing);
    weighing.grounding = std::max(weighing.grounding, bearing);
  }
  middle /= total;
  for (const Volumes::Sphere& sphere : supports_) {
    const Vec3 centre = transform_point(world_[sphere.joint], sphere.centre_local);
    const float share = kComfortableShare * bearing_of(sphere, centre);
    for (int e = 0; e < kEdges && share > 0; ++e)
      weighing.reaches[e] =
          std::max(weighing.reaches[e], share * (outwards_world_[e].dot(centre - middle) + sphere.radius));
  }
  for (int e = 0; e < kEdges; ++e) weighing.reaches[e] += outwards_world_[e].dot(middle);
  return weighing;
}

void Balance::add_tasks(float fore_force, float side_force, Problem& problem) {
  first_task_ = count(problem.tasks);
  for (int e = 0; e < kEdges; ++e) {
    forces_[e] = std::lerp(fore_force, side_force, std::abs(outwards_world_[e].dot(outwards_world_[0])));
    problem.tasks.push_back({.direction_world = -outwards_world_[e],
                             .kind = TaskKind::HalfSpace,
                             .rank = Rank::Preference,
                             .joint = chest_,
                             .root = body_->map(Part::Hips),
                             .tolerance = 2e-3F * unit_});
  }
}

void Balance::aim(const Skeleton& skeleton, const Pose& pose, float share, Problem& problem) const {
  const Weighing weighing = weigh(skeleton, pose);
  const Vec3 upper_local = transform_point(affine_inverse_or_zero(world_[chest_]), weighing.upper_world);
  for (int e = 0; e < kEdges; ++e) {
    const Vec3& outwards = outwards_world_[e];
    const float room = weighing.reaches[e] + (first_excess_[e] * (1 - share)) - outwards.dot(weighing.centre_world());
    // The legs go about half as far as the upper body does.
    Task& task = problem.tasks[first_task_ + e];
    task.target_world = (weighing.upper_world + outwards * (room / (1 - (kLegsMass / 2)))).cast<double>();
    task.point_local = upper_local;
    task.max_force = forces_[e] * weighing.grounding;
    task.weight = weighing.grounding > 0 ? 1 : 0;
  }
}

}  // namespace limber
