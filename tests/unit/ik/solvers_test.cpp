#include "ik/solvers.h"

#include "ik/multi_chain.h"
#include "support.h"

namespace limber::test {
namespace {

/// A shoulder, a hinged elbow and a hand, below a parent that mirrors and stretches.
Skeleton skewed_arm() {
  std::vector<Joint> joints = chain_joints(3, 10);
  joints[0].rest.scale = {-1.5F, 1, 0.8F};
  joints[1].limits = box_limits({-90, -70, -100}, {90, 70, 100});
  joints[2].limits = box_limits({0, 0, -10}, {0, 0, 130});
  return Skeleton(joints);
}

Pose any_legal_pose(const Skeleton& skeleton, Random& random) {
  Pose pose = skeleton.rest_pose();
  for (int j = 0; j < skeleton.size(); ++j) {
    const JointDofs& dofs = skeleton.dofs(j);
    if (dofs.limited) pose[j].rotation = dofs.to_local(dofs.clamped(any_rotation(random)));
  }
  return pose;
}

}  // namespace

TEST_CASE("every solver that seeks a target reaches what a legal pose reaches, within the limits") {
  const Skeleton skeleton = skewed_arm();
  for (const Solver& solver : solvers()) {
    if (solver.takes_curve || solver.aims) continue;
    CAPTURE(solver.name);
    Random random(1);
    for (int i = 0; i < 10; ++i) {
      const Vec3 target = world_point(skeleton, any_legal_pose(skeleton, random), 3);
      const Goal goal{
          .target_world = target, .root = 1, .end = 3, .only_bend = solver.is_two_bone ? 2 : -1, .tolerance = 1e-3F};
      Pose pose = skeleton.rest_pose();
      SolveReport report;
      if (solver.has_memory()) {
        solve_multi_chain(skeleton, pose, {&goal, 1}, {}, {&report, 1});
      } else {
        solve_chain(solver, skeleton, pose, goal, {});
      }
      CHECK(apart(world_point(skeleton, pose, 3), target) <= 1e-3F);
      CHECK(largest_excess_degrees(skeleton, pose) < 0.01F);
    }
  }
}

TEST_CASE("a spline along a quarter circle puts every joint on it") {
  const Skeleton skeleton(chain_joints(6));
  const Vec3 centre(0, 4, 0);
  std::vector<Vec3> curve(4);
  for (int i = 0; i < count(curve); ++i) {
    curve[i] = centre - rotation_about(Vec3::UnitZ(), 0.4F * static_cast<float>(i + 1)) * centre;
  }
  Pose pose = skeleton.rest_pose();
  solve_chain(find_solver("spline"), skeleton, pose, {.target_world = curve.back(), .end = 6}, {.curve_world = curve});
  for (int j = 0; j <= 6; ++j) CHECK(std::abs(apart(world_point(skeleton, pose, j), centre) - 4) < 0.02F);
}

TEST_CASE("multi-chain names the joint whose limit holds a goal back") {
  std::vector<Joint> joints = chain_joints(2);
  joints[1].limits = box_limits({0, 0, 0}, {0, 0, 30});
  const Skeleton skeleton(joints);
  const Goal goal{.target_world = {0.5F, 0, 0}, .end = 2, .tolerance = 1e-4F};
  Pose pose = skeleton.rest_pose();
  SolveReport report;
  solve_multi_chain(skeleton, pose, {&goal, 1}, {}, {&report, 1});
  const SolveResult result = judge(skeleton, pose, goal, Dimensions::Three, report);
  CHECK(result.status == SolveStatus::Limited);
  CHECK(result.limiting_joint == 1);
  CHECK(std::abs(result.distance - ((2 * std::cos(radians(15))) - 0.5F)) < 1e-3F);
}

}  // namespace limber::test
