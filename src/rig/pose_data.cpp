#include "rig/pose_data.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

float within_a_turn(float angle_degrees) { return radians(std::fmod(angle_degrees, 720.0F)); }

Transform changed(const Transform& local, const Quat& turn, const Vec3& position, const Vec3& scale) {
  return checked_transform({local.rotation * turn, local.translation + position, local.scale.cwiseProduct(scale)});
}

Transform changed_in_space(const Transform& local, const JointChange& change) {
  return changed(local, from_euler(change.rotation_degrees.unaryExpr(&within_a_turn)), change.position, change.scale);
}

Transform changed_in_plane(const Transform& local, const JointChange& change, const Mat4& parent_world) {
  const Vec3 normal_parent = direction_or(plane_normal_in(parent_world), kUnitZ);
  const Quat turn =
      rotation_about(planar_axis(local.rotation, normal_parent), within_a_turn(change.rotation_degrees.z()));
  return changed(local, turn, across(change.position, normal_parent), {change.scale.x(), change.scale.y(), 1});
}

}  // namespace

Pose with_changes(const Skeleton& skeleton, Pose pose, std::span<const JointChange> changes, Dimensions dimensions) {
  std::vector<Mat4> world;
  if (dimensions == Dimensions::Two && !changes.empty()) forward_kinematics(skeleton, pose, world);
  for (const JointChange& change : changes) {
    skeleton.check_index(change.joint, "poseData");
    Transform& local = pose[change.joint];
    const int parent = skeleton.parent(change.joint);
    try {
      check_vector(change.rotation_degrees, "rotation");
      check_vector(change.position, "position");
      check_vector(change.scale, "scale");
      local = dimensions == Dimensions::Two
                  ? changed_in_plane(local, change, parent < 0 ? Mat4::Identity() : world[parent])
                  : changed_in_space(local, change);
    } catch (const Error& error) {
      fail(error.code(), {"poseData for ", skeleton.describe(change.joint), ": ", error.what()});
    }
  }
  return pose;
}

JointChange change_from_rest(const Skeleton& skeleton, const Pose& pose, int joint) {
  const Transform& rest = skeleton[joint].rest;
  const Transform& local = pose[joint];
  JointChange change{.joint = joint, .position = local.translation - rest.translation};
  if (local.rotation != rest.rotation) {
    const Vec3 angles = to_euler(rest.rotation.conjugate() * local.rotation);
    // Y = 120 reads better than its twin (180, 60, 180).
    const Vec3 twin = other_euler(angles).unaryExpr([](float angle) { return wrapped_near(angle, 0); });
    change.rotation_degrees = (twin.lpNorm<1>() < angles.lpNorm<1>() ? twin : angles) * degrees(1);
  }
  for (int k = 0; k < 3; ++k) change.scale[k] = rest.scale[k] == 0 ? 1 : local.scale[k] / rest.scale[k];
  return change;
}

std::vector<JointChange> changes_from_rest(const Skeleton& skeleton, const Pose& pose,
                                           std::span<const JointChange> known) {
  std::vector<int> entries(known.empty() ? 0 : skeleton.size(), -1);
  for (int e = 0; e < count(known); ++e) {
    if (known[e].joint < skeleton.size()) entries[known[e].joint] = e;
  }
  std::vector<JointChange> changes;
  for (int j = 0; j < skeleton.size(); ++j) {
    const JointChange* const entry = known.empty() || entries[j] < 0 ? nullptr : &known[entries[j]];
    const bool is_as_given = entry != nullptr && changed_in_space(skeleton[j].rest, *entry) == pose[j];
    if (!is_as_given && pose[j] == skeleton[j].rest) continue;
    const JointChange found = change_from_rest(skeleton, pose, j);
    // Angles that go the long way round are still given the short way.
    const bool is_kept = is_as_given && entry->rotation_degrees.lpNorm<1>() < found.rotation_degrees.lpNorm<1>() + 10;
    changes.push_back(is_kept ? *entry : found);
  }
  return changes;
}

}  // namespace limber
