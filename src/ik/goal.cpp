#include "ik/goal.h"

#include <array>

#include "base/error.h"
#include "ik/aim_solver.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber {

const char* name_of(SolveStatus status) {
  static constexpr std::array kNames = {"reached", "out-of-reach", "limited", "not-converged", "blended"};
  return kNames[static_cast<size_t>(status)];
}

SolveResult judge(const Skeleton& skeleton, const Pose& pose, const Goal& goal, Dimensions dimensions,
                  SolveReport report) {
  const bool planar = dimensions == Dimensions::Two;
  float distance = 0;
  if (goal.aim_axis_local) {
    distance = aim_miss(skeleton, pose, goal, dimensions);
  } else if (goal.has_position) {
    Vec3 miss = goal.target_world - world_point(skeleton, pose, goal.end, goal.point_local);
    if (is_far_from_origin(goal.target_world))
      miss =
          (goal.precise_target_world() - precise_world_point(skeleton, pose, goal.end, goal.point_local)).cast<float>();
    if (planar) miss.z() = 0;
    distance = static_cast<float>(miss.cast<double>().norm());
  }
  bool reached = distance <= goal.tolerance;
  if (reached && goal.has_orientation) {
    const Vec3 miss =
        to_rotation_vector(goal.orientation_world * world_orientation(skeleton, pose, goal.end).conjugate());
    reached = (planar ? std::abs(miss.z()) : miss.norm()) <= kOrientationTolerance;
  }
  const SolveStatus status = reached ? SolveStatus::Reached : report.if_missed;
  return {status, distance, report.iterations, status == SolveStatus::Limited ? report.limiting_joint : -1};
}

float chain_length(const Skeleton& skeleton, const Pose& pose, const Goal& goal) {
  thread_local std::vector<int> path;
  list_chain(skeleton, goal.root, goal.end, path);
  Mat4 world = world_matrix(skeleton, pose, goal.root);
  float length = 0;
  for (const int joint : std::span(path).subspan(1)) {
    length += (world * padded(pose[joint].translation)).norm();
    world = compose(world, pose[joint]);
  }
  length += (world * padded(goal.point_local)).norm();
  const std::optional<Range3>& slide = skeleton[goal.root].translation_limits;
  if (length > 0 || !slide) return length;
  return (world_matrix(skeleton, pose, skeleton.parent(goal.root)) * padded(slide->max - slide->min)).norm() / 4;
}

void check_chain(const Skeleton& skeleton, int root, int end, std::string_view root_role, std::string_view end_role) {
  const auto exists = [&](int joint) { return joint >= 0 && joint < skeleton.size(); };
  if (!exists(root) || !exists(end)) {
    const std::string both = text({root_role, " ", root, " and ", end_role, " ", end});
    skeleton.check_index(root, both);
    skeleton.check_index(end, both);
  }
  if (!skeleton.is_within(end, root)) {
    refuse({root_role, " (", skeleton.describe(root), ") is not an ancestor of ", end_role, " (",
            skeleton.describe(end), ")"});
  }
}

Goal chain_goal(const Skeleton& skeleton, int root, int end, std::string_view root_role, std::string_view end_role) {
  const int shin = chain_end_for(skeleton, root, end);
  const bool is_loose = shin != end && root >= 0 && skeleton.is_within(shin, root);
  if (is_loose) return {.point_local = point_in(skeleton, skeleton.rest_pose(), shin, end), .root = root, .end = shin};
  check_chain(skeleton, root, end, root_role, end_role);
  return {.root = root, .end = end};
}

void list_chain(const Skeleton& skeleton, int root, int end, std::vector<int>& path) {
  path.clear();
  for (int joint = end; joint >= root; joint = skeleton.parent(joint)) path.push_back(joint);
  std::ranges::reverse(path);
}

}  // namespace limber
