#include "humanoid/t_pose.h"

#include "humanoid/evidence.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Riggers roll bones by right angles, so a roll that is within this of one is that one.
constexpr float kRollSnap = radians(20);
constexpr float kNearRest = radians(35);
/// The cosine of a tilt that nobody holds their head at on average.
constexpr float kLeastUprightHead = 0.4F;
/// The sine of the mean bend from which an elbow or a knee shows its hinge.
constexpr float kLeastMeanBend = 0.08F;

Vec3 nearest_axis(const Vec3& direction) {
  int axis = 0;
  direction.cwiseAbs().maxCoeff(&axis);
  return Vec3::Unit(axis) * (direction[axis] < 0 ? -1 : 1);
}

/// Starts from the mean pose, and sets one joint after another, parents first.
class TPoseBuilder {
 public:
  TPoseBuilder(const Skeleton& skeleton, const BoneMap& map, std::span<const Pose> poses, const TPoseOptions& options)
      : skeleton_(skeleton), map_(map), poses_(poses), has_no_pose_(options.has_no_pose), pose_(mean_pose(poses)) {
    Vec3 up = kZeroVector;
    Vec3 left = kZeroVector;
    for (const Pose& pose : poses) {
      up += trunk_in(pose);
      left += between_sides(pose, Part::UpperLeg);
    }
    up_ = options.up_world.value_or(nearest_axis(direction_or(up, kUnitY)));
    left_ = nearest_axis(direction_or(across(left, up_), any_across(up_)));
    forward_ = left_.cross(up_);
  }

  Pose build() {
    place_trunk();
    for (const Side side : kBothSides) {
      place_arm(side);
      place_leg(side);
    }
    return pose_;
  }

 private:
  Vec3 at(const Pose& pose, int joint) const { return world_point(skeleton_, pose, joint); }
  Vec3 between_sides(const Pose& pose, Part part) const {
    return at(pose, map_(part, Side::Left)) - at(pose, map_(part, Side::Right));
  }
  Vec3 trunk_in(const Pose& pose) const {
    Vec3 trunk = kZeroVector;
    for (const Side side : kBothSides)
      trunk += at(pose, map_(Part::UpperArm, side)) - at(pose, map_(Part::UpperLeg, side));
    return trunk;
  }
  /// To `next` or, if that is -1, to the bone's own tail.
  Vec3 bone_in(const Pose& pose, int joint, int next) const {
    return (next >= 0 ? at(pose, next) : world_point(skeleton_, pose, joint, tail_local(skeleton_, pose, joint))) -
           at(pose, joint);
  }

  void turn(int joint, const Quat& by_world) {
    const Quat wanted = by_world * world_orientation(skeleton_, pose_, joint);
    pose_[joint].rotation = local_rotation_for(skeleton_, pose_, joint, wanted).normalized();
  }
  void roll(int joint, const Vec3& axis, const Vec3& from_world, const Vec3& to_world) {
    turn(joint, rotation_about(axis, angle_about(axis, from_world, to_world)));
  }

  void snap_roll(int joint, const Vec3& axis) {
    if (!has_no_pose_) return;
    const Mat3 axes = world_orientation(skeleton_, pose_, joint).toRotationMatrix();
    int squarest = 0;
    (axes.transpose() * axis).cwiseAbs().minCoeff(&squarest);
    const Vec3 square_world = std::abs(axis.dot(left_)) < 0.5F ? left_ : up_;
    const float off = std::remainder(angle_about(axis, axes.col(squarest), square_world), kPi / 2);
    if (std::abs(off) < kRollSnap) turn(joint, rotation_about(axis, off));
  }

  /// Points a bone along a direction, with every joint between it and `next`.
  void straighten(int joint, int next, const Vec3& way_world) {
    if (joint < 0) return;
    std::vector<int> run = {joint};
    if (next >= 0) std::ranges::copy(run_between(skeleton_, joint, skeleton_.parent(next)), std::back_inserter(run));
    for (int i = 0; i < count(run); ++i) {
      turn(run[i], arc(bone_in(pose_, run[i], i + 1 < count(run) ? run[i + 1] : next), way_world));
      if (i > 0) snap_roll(run[i], way_world);
    }
  }

  /// Points up whichever of a joint's own axes is nearest to that.
  void level(int joint) {
    const Quat orientation = world_orientation(skeleton_, pose_, joint);
    turn(joint, arc(orientation * nearest_axis(orientation.conjugate() * up_), up_));
  }

  void place_trunk() {
    const int hips = map_(Part::Hips);
    turn(hips, arc(between_sides(pose_, Part::UpperLeg), left_, up_));
    roll(hips, left_, trunk_in(pose_), up_);
    snap_roll(hips, left_);
    if (!has_no_pose_) return;
    const int chest = common_ancestor(skeleton_, map_(Part::UpperArm, Side::Left), map_(Part::UpperArm, Side::Right));
    const std::vector<int> spine = run_between(skeleton_, hips, map_(Part::Head) >= 0 ? map_(Part::Head) : chest);
    for (int i = 0; i < count(spine); ++i) {
      // Bones that rest in a line already make a straight spine, so one that moves about its rest keeps to that.
      const Quat& rest = skeleton_[spine[i]].rest.rotation;
      if (angle_between(pose_[spine[i]].rotation, rest) < kNearRest) {
        pose_[spine[i]].rotation = rest;
        continue;
      }
      const int next = i + 1 < count(spine) ? spine[i + 1] : -1;
      const Vec3 bone = bone_in(pose_, spine[i], next);
      if (spine[i] == map_(Part::Head) && bone.dot(up_) < kLeastUprightHead * bone.norm()) {
        level(spine[i]);  // Some exporters lay every tail along one axis, whichever way its joint faces.
      } else if (bone.norm() > 0.01F * trunk_in(pose_).norm()) {
        straighten(spine[i], next, up_);
      }
      if (spine[i] == chest) roll(chest, up_, between_sides(pose_, Part::UpperArm), left_);
      snap_roll(spine[i], up_);
    }
  }

  /// Straightens a limb's two bones, and rolls each so that its hinge lies along `hinge_world`.
  void place_limb(const std::array<int, 3>& joints, const Vec3& way_world, const Vec3& hinge_world) {
    for (int i = 0; i < 2 && joints[i] >= 0; ++i) {
      straighten(joints[i], joints[i + 1], way_world);
      Vec3 hinge_local = kZeroVector;
      for (const Pose& pose : joints[1] >= 0 ? poses_ : std::span<const Pose>()) {
        const Vec3 upper = direction_or(bone_in(pose, joints[0], joints[1]), kZeroVector);
        const Vec3 lower = direction_or(bone_in(pose, joints[1], joints[2]), kZeroVector);
        hinge_local += world_orientation(skeleton_, pose, joints[i]).conjugate() * upper.cross(lower);
      }
      if (hinge_local.norm() > kLeastMeanBend * static_cast<float>(poses_.size()))
        roll(joints[i], way_world, world_orientation(skeleton_, pose_, joints[i]) * hinge_local, hinge_world);
      snap_roll(joints[i], way_world);
    }
  }

  void place_arm(Side side) {
    const Vec3 out = side == Side::Left ? left_ : Vec3(-left_);
    const int hand = map_(Part::Hand, side);
    if (const int collar = map_(Part::Shoulder, side); collar >= 0 && has_no_pose_) {
      straighten(collar, map_(Part::UpperArm, side), out);
      snap_roll(collar, out);
    }
    place_limb({map_(Part::UpperArm, side), map_(Part::LowerArm, side), hand}, out, out.cross(forward_));
    if (hand < 0) return;
    turn(hand, arc(bone_in(pose_, hand, map_(Part::Middle, side)), out));
    const int index = map_(Part::Index, side);
    const int ring = map_(Part::Ring, side);
    if (index >= 0 && ring >= 0) roll(hand, out, at(pose_, index) - at(pose_, ring), forward_);
    snap_roll(hand, out);
    for (int bone = bone_of(Part::Thumb, side); bone < bone_of(Part::Little, side) + 3; ++bone) {
      const bool is_thumb = part_of(bone) < Part::Index;
      straighten(map_.joints[bone], -1, is_thumb ? Vec3(out + forward_ - 0.18F * up_) : out);
      if (map_.joints[bone] >= 0 && !is_thumb) snap_roll(map_.joints[bone], out);
    }
  }

  /// How steeply a foot's bone points down when the foot is flat, which it is for most of the time.
  float foot_pitch() const {
    std::vector<float> pitches;
    for (const Pose& pose : poses_) {
      for (const Side side : kBothSides) {
        const Vec3 bone = bone_in(pose, map_(Part::Foot, side), map_(Part::Toes, side));
        pitches.push_back(std::atan2(-up_.dot(bone), across(bone, up_).norm()));
      }
    }
    // A foot that leaves the ground points down further, so the flat ones are the lower part.
    const auto flat = pitches.begin() + (count(pitches) / 4);
    std::ranges::nth_element(pitches, flat);
    return std::clamp(*flat, 0.0F, radians(35));
  }

  void place_leg(Side side) {
    const int foot = map_(Part::Foot, side);
    const int toes = map_(Part::Toes, side);
    place_limb({map_(Part::UpperLeg, side), map_(Part::LowerLeg, side), foot}, -up_, left_);
    if (foot < 0 || !has_no_pose_) return;
    const Vec3 way = rotation_about(left_, foot_pitch()) * forward_;
    straighten(foot, toes, way);
    snap_roll(foot, way);
    if (toes < 0) return;
    straighten(toes, -1, forward_);
    snap_roll(toes, forward_);
  }

  const Skeleton& skeleton_;
  const BoneMap& map_;
  std::span<const Pose> poses_;
  bool has_no_pose_;
  Pose pose_;
  Vec3 up_;
  Vec3 left_;
  Vec3 forward_;
};

}  // namespace

Pose mean_pose(std::span<const Pose> poses) {
  Pose mean = poses[0];
  for (int j = 0; j < count(mean) && poses.size() > 1; ++j) {
    Vec4& sum = mean[j].rotation.coeffs();
    for (const Pose& pose : poses.subspan(1)) {
      const Vec4& next = pose[j].rotation.coeffs();
      sum += next * (sum.dot(next) < 0 ? -1 : 1);
    }
    sum.normalize();
  }
  return mean;
}

std::optional<Pose> t_pose_of(const Skeleton& skeleton, const BoneMap& map, std::span<const Pose> poses,
                              const TPoseOptions& options) {
  const int foot = map(Part::Foot);
  if (foot >= 0 && !skeleton.is_within(foot, map(Part::UpperLeg))) return std::nullopt;
  return TPoseBuilder(skeleton, map, poses, options).build();
}

}  // namespace limber
