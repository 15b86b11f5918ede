#include "posing/solidity.h"

#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/grips.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "scene/mirror.h"

namespace limber {
namespace {

constexpr int kMostContactRounds = 4;
constexpr int kMostSwings = 4;
constexpr float kSwing = radians(15);
/// In sizes of the figure. No drag takes it into one that starts farther away, as a rule, and a crowd would be slow.
constexpr float kFarthestNeighbour = 3;

std::vector<std::shared_ptr<const BodyBuild>> builds_near(const Scene& scene, const RigGuide& guide, int figure) {
  std::vector<std::shared_ptr<const BodyBuild>> builds = {guide.build_of(scene, figure)};
  const auto hips_of = [&](int f) { return scene.world_position(guide.bodies[f]->map(Part::Hips)); };
  for (int f = 0; f < count(guide.bodies); ++f) {
    if (f != figure && guide.bodies[f] &&
        (hips_of(f) - hips_of(figure)).norm() < kFarthestNeighbour * guide.figure_sizes[figure])
      builds.push_back(guide.build_of(scene, f));
  }
  return builds;
}

std::vector<const Volumes*> volumes_of_others(std::span<const std::shared_ptr<const BodyBuild>> builds) {
  std::vector<const Volumes*> others;
  for (const auto& build : builds.subspan(1)) others.push_back(&build->volumes);
  return others;
}

}  // namespace

Obstacle obstacle_of(int obstacle) {
  return {
      .is_floor = obstacle == -1, .solid_joint = std::max(obstacle, -1), .prop = std::max(prop_obstacle(obstacle), -1)};
}

Vec3 outwards_of(const Skeleton& skeleton, const Pose& pose, int top) {
  const Vec3 trunk_world = world_point(skeleton, pose, skeleton.parent(limb_root(skeleton, top)));
  return direction_or(world_point(skeleton, pose, top) - trunk_world, kUnitX);
}

void swing(const Skeleton& skeleton, int top, const Vec3& axis_world, float angle, Pose& pose) {
  const Quat swung_world = rotation_about(axis_world, angle) * world_orientation(skeleton, pose, top);
  const JointDofs& dofs = skeleton.dofs(top);
  pose[top].rotation =
      dofs.to_local(dofs.clamped(dofs.to_turn(local_rotation_for(skeleton, pose, top, swung_world)))).normalized();
}

Solidity::Solidity(const Scene& scene, const RigGuide& guide, int figure, const Pose& start)
    : Solidity(scene, guide, figure, start, scenery_of(scene, guide, figure)) {}

Solidity::Solidity(const Scene& scene, const RigGuide& guide, int figure, const Pose& start, Scenery scenery)
    : builds_(builds_near(scene, guide, figure)),
      collider_(scene.skeleton(), start, builds_[0]->volumes, volumes_of_others(builds_), std::move(scenery), unit()) {
  for (const GripPair& pair : grip_pairs(scene.document())) {
    for (const int joint : {pair.leader, pair.follower}) pass_through_hand(scene.skeleton(), joint);
  }
}

void Solidity::pass_through_hand(const Skeleton& skeleton, int joint) {
  if (!skeleton[joint].humanoid.ends_with("Hand") && !skeleton[joint].humanoid.ends_with("LowerArm")) return;
  int forearm = joint;
  while (forearm >= 0 && !skeleton[forearm].humanoid.ends_with("LowerArm")) forearm = skeleton.parent(forearm);
  collider_.pass_through(skeleton, forearm < 0 ? joint : forearm);
}

bool Solidity::allows(const Skeleton& skeleton, const Pose& pose, const CollisionScope& scope) {
  collider_.place(skeleton, pose);
  collider_.find_contacts(skeleton, scope);
  return collider_.is_clear();
}

std::span<const SolveReport> Solidity::solve(const Skeleton& skeleton, ConstraintSolver& solver, Pose& pose,
                                             Problem& problem, const CollisionScope& scope,
                                             const SolverOptions& options) {
  const int own_tasks = count(problem.tasks);
  allows(skeleton, pose, scope);
  for (int round = 0; round < kMostContactRounds; ++round) {
    collider_.add_tasks(problem);
    const std::span<const SolveReport> reports = solver.solve(skeleton, pose, problem, options);
    reports_.assign(reports.begin(), reports.begin() + own_tasks);
    problem.tasks.resize(own_tasks);
    obstacle_.reset();
    for (SolveReport& report : reports_) {
      if (report.opposing_task < own_tasks) continue;
      obstacle_ = obstacle_of(collider_.contacts()[std::exchange(report.opposing_task, -1) - own_tasks].obstacle);
    }
    if (allows(skeleton, pose, scope)) break;
  }
  return reports_;
}

void Solidity::solve_limb(const Skeleton& skeleton, ConstraintSolver& solver, Pose& pose, Problem& problem,
                          const CollisionScope& scope, int end) {
  solve(skeleton, solver, pose, problem, scope);
  // A limb that is pushed along its own length, as by the floor, does not know which way to give.
  for (int swings = 0; swings < kMostSwings && !collider_.is_clear(); ++swings) {
    const Vec3 along = world_point(skeleton, pose, end) - world_point(skeleton, pose, scope.root);
    const Vec3 axis = direction_or(along.cross(outwards_of(skeleton, pose, scope.root)), kUnitZ);
    swing(skeleton, scope.root, axis, kSwing, pose);
    solve(skeleton, solver, pose, problem, scope);
  }
}

}  // namespace limber
