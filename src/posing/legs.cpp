#include "posing/legs.h"

#include "humanoid/animal_legs.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

void add_pads(const Scene& standing, std::span<const RigGuide::Bone> bones, std::span<const Vec3> outline,
              const Vec3& up_world, RigGuide::Legs& legs) {
  float lowest = kInfinity;
  for (const Vec3& point : outline) lowest = std::min(lowest, up_world.dot(point));
  const std::vector<Mat4>& world = standing.world_matrices();
  for (Sole& sole : legs.soles) {
    const Vec3 ankle = transform_point(world[sole.foot], sole.ankle_local);
    // Something else, such as a sword, may hang lower than the feet.
    const float bottom = std::max(lowest, up_world.dot(ankle) - (0.3F * legs.length));
    const auto add_pad = [&](int joint, const Vec3& centre_world, float share) {
      const Vec3 centre_local = transform_point(affine_inverse_or_zero(world[joint]), centre_world);
      sole.pads.push_back({centre_local, share * std::max(up_world.dot(centre_world) - bottom, 0.0F), joint});
    };
    add_pad(sole.foot, ankle, 0.5F);
    if (sole.ankle_local != kZeroVector) continue;
    const Vec3 tip_local =
        bones[sole.toes].tip_local.value_or(tail_local(standing.skeleton(), standing.pose(), sole.toes));
    const Vec3 tip = transform_point(world[sole.toes], tip_local);
    const Vec3 heel =
        ankle - across(tip - ankle, up_world) * 0.15F - up_world * (0.65F * (up_world.dot(ankle) - bottom));
    add_pad(sole.foot, heel, 1);
    if (sole.toes != sole.foot) add_pad(sole.foot, standing.world_position(sole.toes), 1);
    if (tip_local != kZeroVector) add_pad(sole.toes, tip, 1);
  }
}

}  // namespace

RigGuide::Legs legs_of_humanoid(const Scene& standing, const Humanoid& body, std::span<const RigGuide::Bone> bones,
                                std::span<const Vec3> outline) {
  const Skeleton& skeleton = standing.skeleton();
  RigGuide::Legs legs{.hips = body.map(Part::Hips), .length = body.leg_length};
  for (const Side side : kBothSides) {
    const int foot = body.map(Part::Foot, side);
    const int hip = body.map(Part::UpperLeg, side);
    const int knee = std::max(body.map(Part::LowerLeg, side), hip);
    const int toes = body.map(Part::Toes, side);
    if (foot < 0 || !skeleton.is_within(knee, hip) || !skeleton.is_within(hip, legs.hips)) continue;
    legs.soles.push_back({{}, hip, knee, foot, toes >= 0 && skeleton.is_within(toes, foot) ? toes : foot});
  }
  add_pads(standing, bones, outline, body.facing * kUnitY, legs);
  return legs;
}

RigGuide::Legs add_animal(const Scene& standing, const Figure& figure, std::span<const Vec3> outline, RigGuide& guide) {
  const Skeleton& skeleton = standing.skeleton();
  const Vec3 up_world = standing.document().upright.conjugate() * kUnitY;
  const std::vector<AnimalLeg> found = find_animal_legs(skeleton, joints_of(figure), figure.model.get(), up_world);
  RigGuide::Legs legs;
  if (found.empty()) return legs;
  const auto height_of = [&](int joint) { return up_world.dot(standing.world_position(joint)); };
  int hips = found[0].top;
  float lowest = kInfinity;
  float length = 0;
  for (const AnimalLeg& leg : found) {
    legs.soles.push_back({{}, leg.top, leg.shin, leg.foot, leg.foot, leg.ankle_local});
    if (!skeleton.is_within(leg.foot, leg.shin)) guide.loose_feet.push_back({leg.foot, leg.shin});
    const Vec3 ankle_world = transform_point(standing.world_matrices()[leg.foot], leg.ankle_local);
    length += (standing.world_position(leg.top) - ankle_world).norm();
    lowest = std::min(lowest, up_world.dot(ankle_world));
    hips = common_ancestor(skeleton, hips, leg.top);
  }
  legs.length = length / static_cast<float>(found.size());
  add_pads(standing, guide.bones, outline, up_world, legs);
  if (hips < 0 || !skeleton[hips].posable) return legs;

  legs.hips = hips;
  for (const AnimalLeg& leg : found) {
    // Above the hips, a joint that is down on the floor is the root, which carries the figure away.
    const float least_height = std::lerp(lowest, height_of(leg.top), 0.4F);
    for (int j = skeleton.posable_parent(leg.top); j >= hips || (j >= 0 && height_of(j) > least_height);
         j = skeleton.posable_parent(j)) {
      guide.bones[j].is_trunk = true;
      guide.bones[j].is_carried = j <= hips;
    }
  }
  return legs;
}

}  // namespace limber
