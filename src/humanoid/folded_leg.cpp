#include "humanoid/folded_leg.h"

#include "humanoid/evidence.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// A joint that rests less bent than this is only part of a long bone.
constexpr float kLeastRestBend = radians(20);
constexpr float kStraightestBend = radians(10);
constexpr float kSharpestBend = radians(165);

}  // namespace

std::optional<FoldedLeg> FoldedLeg::of(const Skeleton& skeleton, const RestShape& shape, const BoneMap& map, Side side,
                                       const Vec3& left_world) {
  const int hip = map(Part::UpperLeg, side);
  const int shin = map(Part::LowerLeg, side);
  const int foot = map(Part::Foot, side);
  if (foot < 0 || shin <= hip || !skeleton.is_within(shin, hip)) return std::nullopt;
  const std::vector<int> run =
      run_between(skeleton, hip, skeleton.is_within(foot, shin) ? skeleton.parent(foot) : shin);
  const float length = (shape.at(foot) - shape.at(hip)).norm();
  FoldedLeg leg{.hip = hip, .length = length};
  int found = 0;
  for (int i = 0; i < count(run) && found < 2; ++i) {
    const Vec3 from = shape.at(run[i]) - shape.at(i == 0 ? hip : run[i - 1]);
    const Vec3 to = shape.at(i + 1 < count(run) ? run[i + 1] : foot) - shape.at(run[i]);
    const float sign = found == 0 ? 1 : -1;
    const float bend = sign * angle_about(left_world, from, to);
    if (bend < kLeastRestBend || std::min(from.norm(), to.norm()) < 0.12F * length) continue;
    const Vec3 axis_local = orientation_of(linear_of(shape.world[run[i]])).conjugate() * left_world;
    leg.hinges[found++] = {run[i], axis_local, sign * (kStraightestBend - bend),
                           sign * std::max(kSharpestBend - bend, 0.0F)};
  }
  if (found < 2) return std::nullopt;
  leg.ankle_local = transform_point(affine_inverse_or_zero(shape.world[leg.hinges[1].joint]), shape.at(foot));
  return leg;
}

Vec3 FoldedLeg::span_world(const Skeleton& skeleton, const Pose& pose) const {
  return world_point(skeleton, pose, hinges[1].joint, ankle_local) - world_point(skeleton, pose, hip);
}

void FoldedLeg::fold(const Skeleton& skeleton, float knee_bend, Pose& pose) const {
  const float wanted = length * std::cos(std::max(knee_bend, 0.0F) / 2);
  float share = 0;
  const auto fold_by = [&](float by) {
    for (const Hinge& hinge : hinges) {
      pose[hinge.joint].rotation =
          skeleton[hinge.joint].standing().rotation * rotation_about(hinge.axis_local, by * hinge.to_folded);
    }
  };
  for (int halvings = 1; halvings <= 14; ++halvings) {
    const float step = std::ldexp(1.0F, -halvings);
    fold_by(share + step);
    if (span_world(skeleton, pose).norm() > wanted) share += step;
  }
  fold_by(share);
}

float FoldedLeg::knee_bend_in(const Skeleton& skeleton, const Pose& pose) const {
  // The arc cosine would make a bend of mere rounding.
  const float share = span_world(skeleton, pose).norm() / length;
  return share < 0.99999F ? 2 * std::acos(share) : 0;
}

}  // namespace limber
