#include "body/flat_hinges.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// A joint that its limits leave less turn than this in the picture gets another hinge.
constexpr float kLeastRange = radians(90);
constexpr float kMostBend = radians(150);
constexpr float kMostAnkleTurn = radians(80);
/// A knee that is bent by less in the picture has not chosen a side yet, and bends outwards.
constexpr float kStraightKnee = radians(10);

}  // namespace

std::vector<DofsOverride> hinges_in_picture(const Skeleton& skeleton, const Pose& pose, const Humanoid& body) {
  const auto at = [&](int bone) { return across(world_point(skeleton, pose, body.map.joints[bone]), kUnitZ); };
  const auto normal_in = [&](int joint) {
    return direction_or(inverse_or_zero(linear_of(world_matrix(skeleton, pose, joint))) * kUnitZ, kUnitZ);
  };
  std::vector<DofsOverride> hinges;
  for (const Side side : kBothSides) {
    for (const Part part : {Part::LowerArm, Part::LowerLeg, Part::Foot}) {
      const int bone = bone_of(part, side);
      const int joint = body.map.joints[bone];
      if (joint < 0 || body.map.joints[bone - 1] < 0 || !skeleton.dofs(joint).limited) continue;
      const JointDofs own = planar_dofs(skeleton.dofs(joint), pose[joint].rotation, normal_in(skeleton.parent(joint)));
      if ((own.max - own.min).maxCoeff() >= kLeastRange) continue;

      float least = -kMostAnkleTurn;
      float most = kMostAnkleTurn;
      if (part != Part::Foot && body.map.joints[bone + 1] >= 0) {
        const Vec3 upper = at(bone) - at(bone - 1);
        const float bend = angle_about(kUnitZ, upper, at(bone + 1) - at(bone));
        least = std::min(-kMostBend - bend, 0.0F);
        most = std::max(kMostBend - bend, 0.0F);
        if (part == Part::LowerLeg) {
          const float inwards = upper.cross(at(0) - at(bone - 1)).z();
          const bool bends_left = (std::abs(bend) < kStraightKnee ? inwards : bend) > 0;
          (bends_left ? least : most) = bends_left ? std::min(-bend, 0.0F) : std::max(-bend, 0.0F);
        }
      }
      const bool is_mirrored = linear_of(world_matrix(skeleton, pose, joint)).determinant() < 0;
      const Quat frame = arc(kUnitZ, normal_in(joint) * (is_mirrored ? -1 : 1));
      hinges.push_back({{.before = pose[joint].rotation * frame,
                         .after = frame.conjugate(),
                         .min = {0, 0, least},
                         .max = {0, 0, most},
                         .kind = LimitKind::Axes,
                         .hinge = 2,
                         .limited = true},
                        joint});
    }
  }
  return hinges;
}

}  // namespace limber
