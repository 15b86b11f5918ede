#include "humanoid/body_limits.h"

#include "math/rotation.h"

namespace limber {
namespace {

/// Of each curve. An hour of motion capture shows its range in far fewer keys than it has.
constexpr int kMostKeysSeen = 600;
/// Between keys, and between those that are seen, a curve may go a little further.
constexpr float kMarginDegrees = 1;

/// A clip that bends a knee or an elbow further the wrong way is not followed there.
constexpr float kMostBackwardDegrees = 8;

Limits limits_from_rest(const Humanoid& body, int bone) {
  Limits limits = t_pose_limits(bone);
  Range3& range = limits.range_degrees;
  const Part part = part_of(bone);
  const Quat to_joint = body.t_axes[bone].conjugate();
  const Quat rest_turn = body.straightening[parent_bone(bone)] * body.straightening[bone].conjugate();
  if (limits.kind == LimitKind::Cone) {
    // A cone is centred on the rest pose, so a lowered arm needs a wider one to be raised.
    limits.swing_degrees =
        std::min(limits.swing_degrees + std::round(0.6F * degrees(angle_between(rest_turn, Quat::Identity()))), 170.0F);
    limits.frame = to_joint * arc(kUnitY, kUnitX * (side_of(bone) == Side::Left ? 1 : -1));
    return limits;
  }

  const Quat frame = limits.frame.value_or(Quat::Identity());
  Vec3 resting = to_euler(frame.conjugate() * rest_turn * frame) * degrees(1);
  // The bones that a rig lacks leave their share to those that it has.
  float share = 1;
  const bool is_of_spine = part <= Part::UpperChest;
  for (int other = bone_of(is_of_spine ? Part::Spine : Part::Neck);
       part <= Part::Head && other <= bone_of(is_of_spine ? Part::UpperChest : Part::Head); ++other)
    share += body.map.joints[other] < 0 ? 0.5F : 0;
  for (int k = 0; k < 3; ++k) {
    if (range.min[k] == range.max[k]) resting[k] = 0;
  }
  range = {(range.min * share - resting).array().round().min(0), (range.max * share - resting).array().round().max(0)};
  limits.frame = to_joint * frame;
  if (part == Part::LowerArm) {  // the hinge first and the roll last, which keeps a rolled forearm's angles apart
    limits.frame = to_joint * Quat(0.5F, 0.5F, 0.5F, 0.5F);
    range = {{range.min.y(), 0, 0}, {range.max.y(), 0, 0}};
  }
  return limits;
}

void widen(Joint& joint, int index, std::span<const Shared<Clip>> clips) {
  Limits& limits = joint.limits;
  JointDofs dofs = make_dofs(joint, limits, kUnitY);
  const int hinge = std::exchange(dofs.hinge, -1);
  Box3 used;
  float swing = 0;
  for (const Shared<Clip>& clip : clips) {
    const Curve* const curve = clip->find({index, Channel::Rotation});
    for (int key = 0; curve != nullptr && key < curve->size(); key += 1 + (curve->size() / kMostKeysSeen)) {
      const Vec3 angles = dofs.coordinates(dofs.to_turn(Quat(curve->value(key).data()))) * degrees(1);
      const Vec3 beyond = (angles - dofs.clamped(Vec3(angles * radians(1))) * degrees(1)).cwiseAbs();
      if (hinge == 0 && (beyond.x() > kMostBackwardDegrees || beyond.y() > 45)) continue;
      used.extend(angles);
      swing = std::max(swing, std::hypot(angles.x(), angles.z()));
    }
  }
  const bool is_cone = limits.kind == LimitKind::Cone;
  if (is_cone)
    limits.swing_degrees = std::min(std::max(limits.swing_degrees, std::ceil(swing + kMarginDegrees)), 180.0F);
  for (int k = 0; k < 3 && !used.isEmpty(); ++k) {
    float& min = limits.range_degrees.min[k];
    float& max = limits.range_degrees.max[k];
    if ((is_cone && k != 1) || (used.min()[k] > min - 0.02F && used.max()[k] < max + 0.02F)) continue;
    if (min == max) joint.stiffness[k] = 0.95F;  // what was locked is allowed, but hardly used
    min = std::min(min, std::floor(used.min()[k] - kMarginDegrees));
    max = std::max(max, std::ceil(used.max()[k] + kMarginDegrees));
  }
}

Limits limits_of_hinge(const FoldedLeg::Hinge& hinge) {
  const auto [min, max] = std::minmax(hinge.to_straight, hinge.to_folded);
  return {.kind = LimitKind::Axes,
          .range_degrees = {{std::round(degrees(min)), 0, 0}, {std::round(degrees(max)), 0, 0}},
          .frame = arc(kUnitX, hinge.axis_local)};
}

/// `limits` are measured from how the joint stands.
void set_limits(const Limits& limits, float stiffness, int index, std::span<const Shared<Clip>> clips, Joint& joint) {
  joint.limits = limits;
  if (joint.stance) joint.limits.origin = joint.rest.rotation.conjugate() * *joint.stance;
  joint.stiffness = Vec3::Constant(stiffness);
  widen(joint, index, clips);
}

}  // namespace

void add_body_limits(const Skeleton& skeleton, const Humanoid& body, std::span<const Shared<Clip>> clips,
                     std::vector<Joint>& joints) {
  for (int bone = 1; bone < kHumanoidBones; ++bone) {
    const int joint = body.map.joints[bone];
    if (joint < 0 || t_pose_limits(bone).kind == LimitKind::None) continue;
    int above = parent_bone(bone);
    while (body.map.joints[above] < 0) above = parent_bone(above);
    if (!skeleton.is_within(joint, body.map.joints[above])) continue;  // a loose foot's turn is not the ankle's
    set_limits(limits_from_rest(body, bone), part_of(bone) == Part::Shoulder ? 0.4F : 0, joint, clips, joints[joint]);

    // Twist bones, and the halves of split ones, must not become second elbows.
    const bool is_in_limb = part_of(bone) >= Part::UpperArm;
    for (int j = skeleton.parent(joint); j != body.map.joints[above]; j = skeleton.parent(j)) {
      if (joints[j].posable && body.bone_at(j) < 0) joints[j].stiffness = Vec3::Constant(is_in_limb ? 1 : 0.7F);
    }
  }
  for (const std::optional<FoldedLeg>& leg : body.folded_legs) {
    for (int h = 0; leg && h < count(leg->hinges); ++h)
      set_limits(limits_of_hinge(leg->hinges[h]), 0, leg->hinges[h].joint, clips, joints[leg->hinges[h].joint]);
  }
}

void remove_body_limits(const Skeleton& skeleton, JointRange range, std::vector<Joint>& joints) {
  const int hips = BoneMap(skeleton, range)(Part::Hips);
  std::vector<bool> leads_to_bone(range.end);
  for (int j = range.end - 1; j > hips && hips >= 0; --j) {
    if (!leads_to_bone[j] && skeleton[j].humanoid.empty()) continue;
    joints[j].limits = {};
    joints[j].stiffness.setZero();
    if (skeleton.parent(j) >= 0) leads_to_bone[skeleton.parent(j)] = true;
  }
}

}  // namespace limber
