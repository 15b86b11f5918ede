#include "ik/aim_solver.h"

#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

constexpr int kMostAimPasses = 64;
/// After these passes, each joint takes all that is left, as sharing it out with joints at their limits is slow.
constexpr int kSharedAimPasses = 4;

/// A joint of the chain, with the end's ray as it lies in that joint's own space.
struct AimingJoint {
  Vec3 origin;
  Vec3 direction;
  /// Of the turn that is still to be made when its time comes.
  float share;
  int joint;
};

/// From the end up.
void list_aiming_joints(const Skeleton& skeleton, const Pose& pose, const Goal& goal, std::vector<AimingJoint>& chain) {
  chain.clear();
  Vec3 origin = kZeroVector;
  Vec3 direction = *goal.aim_axis_local;
  float looseness_so_far = 0;
  for (int joint = goal.end; joint >= goal.root; joint = skeleton.parent(joint)) {
    const float looseness = skeleton[joint].posable ? skeleton.dofs(joint).looseness.maxCoeff() : 0;
    looseness_so_far += looseness;
    chain.push_back({origin, direction, looseness > 0 ? looseness / looseness_so_far : 0, joint});
    origin = pose[joint].apply(origin);
    direction = pose[joint].rotation * Vec3(pose[joint].scale.cwiseProduct(direction));
  }
}

/// The turn about the origin that puts a ray through a target: that of the ray's point at the target's distance.
Quat turn_onto(const Vec3& origin, const Vec3& direction, const Vec3& target, const Vec3& half_turn_axis) {
  const Vec3 along = direction_or(direction, kZeroVector);
  const float ahead = origin.dot(along);
  const float room = squared(ahead) + target.squaredNorm() - origin.squaredNorm();
  const float travel = std::max(std::sqrt(std::max(room, 0.0F)) - ahead, 0.0F);
  return arc(origin + along * travel, target, half_turn_axis);
}

/// `target` is from the joint, in its parent's axes. Returns the radians that its limits refused.
float turn_towards(const JointDofs& dofs, const AimingJoint& ray, const Vec3& target, float share, Transform& local) {
  const Quat to_unturned = dofs.before.conjugate();
  const auto seen = [&](const Vec3& in_parent) {
    const Vec3 v = to_unturned * in_parent;
    return dofs.hinge >= 0 ? across(v, Vec3::Unit(dofs.hinge)) : v;
  };
  const auto carried = [&](const Vec3& own) { return seen(local.rotation * Vec3(local.scale.cwiseProduct(own))); };
  const Vec3 half_turn_axis = Vec3::Unit(dofs.hinge >= 0 ? dofs.hinge : 1);
  const Vec3 whole =
      to_rotation_vector(turn_onto(carried(ray.origin), carried(ray.direction), seen(target), half_turn_axis));
  const Vec3 part = whole.cwiseProduct(dofs.looseness) * (share / std::max(dofs.looseness.maxCoeff(), 1e-6F));
  const Quat wanted = from_rotation_vector(part) * dofs.to_turn(local.rotation);
  const Quat allowed = dofs.clamped(wanted);
  local.rotation = dofs.to_local(allowed).normalized();
  if (!dofs.limited) return 0;
  return angle_between(wanted, allowed) + (dofs.hinge >= 0 ? 2e-5F : 0);  // A hinge refuses what is off its plane.
}

}  // namespace

float aim_miss(const Skeleton& skeleton, const Pose& pose, const Goal& goal, Dimensions dimensions) {
  Vec3 to_target = (goal.precise_target_world() - precise_world_point(skeleton, pose, goal.end)).cast<float>();
  Vec3 direction = linear_of(world_matrix(skeleton, pose, goal.end)) * *goal.aim_axis_local;
  if (dimensions == Dimensions::Two) to_target.z() = direction.z() = 0;
  direction = direction_or(direction, kZeroVector);
  return (to_target - direction * std::max(to_target.dot(direction), 0.0F)).norm();
}

SolveReport solve_aim(const Skeleton& skeleton, Pose& pose, const Goal& goal, const ChainOptions& options) {
  thread_local std::vector<AimingJoint> chain;
  SolveReport report;
  float last_miss = kInfinity;
  for (; report.iterations < options.iterations.value_or(kMostAimPasses); ++report.iterations) {
    // Stopping well inside the tolerance keeps the pose from stepping as a target moves.
    const float miss = aim_miss(skeleton, pose, goal, options.dimensions);
    const bool is_shared = report.iterations < kSharedAimPasses;
    if (miss <= 0.05F * goal.tolerance || (!is_shared && std::abs(last_miss - miss) <= 1e-3F * goal.tolerance)) break;
    last_miss = miss;

    list_aiming_joints(skeleton, pose, goal, chain);
    Mat4 parent_world = world_matrix(skeleton, pose, skeleton.parent(goal.root));
    float most_refused = 1e-5F;
    report = {.iterations = report.iterations};
    for (int i = count(chain) - 1; i >= 0; --i) {
      const AimingJoint& ray = chain[i];
      Transform& local = pose[ray.joint];
      Vec3 target_world =
          (goal.target_world - transform_point(parent_world, local.translation)) + goal.target_remainder;
      JointDofs dofs = skeleton.dofs(ray.joint);
      if (options.dimensions == Dimensions::Two) {
        target_world.z() = 0;
        dofs = planar_dofs(dofs, local.rotation, plane_normal_in(parent_world));
      }
      const Vec3 target = inverse_or_zero(linear_of(parent_world)) * target_world;
      const float refused = ray.share > 0 ? turn_towards(dofs, ray, target, is_shared ? ray.share : 1, local) : 0;
      if (refused > most_refused) {
        most_refused = refused;
        report = {report.iterations, SolveStatus::Limited, ray.joint};
      }
      parent_world = compose(parent_world, local);
    }
  }
  if (options.iterations == report.iterations && report.limiting_joint < 0)
    report.if_missed = SolveStatus::NotConverged;
  return report;
}

}  // namespace limber
