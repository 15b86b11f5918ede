#include "posing/untangle.h"

#include "math/rotation.h"
#include "posing/presets.h"
#include "posing/solidity.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

constexpr int kSwingDirections = 8;
constexpr std::array kSwingDegrees = {0.0F, 5.0F, 10.0F, 17.0F, 26.0F, 38.0F, 55.0F, 80.0F};
/// Metres, on a person 1.75 m tall: the move of a joint that is as bad as a radian's turn of the hand or the foot.
constexpr float kEndLever = 0.08F;
constexpr int kUntanglingIterations = 20;

/// What overlaps as the figure stands, or as its arms hang, is how it is built. Both are far above the floor, which
/// nothing may be under.
Solidity solidity_as_built(const Scene& scene, const RigGuide& guide, int figure, Pose pose, bool frees_hanging_arms) {
  const Skeleton& skeleton = scene.skeleton();
  const Humanoid& body = *guide.bodies[figure];
  const JointRange range = joints_of(scene.document().figures[figure]);
  const auto lifted = [&](HumanoidPose wanted) {
    wanted.hips_shift = body.facing.conjugate() * (scene.document().upright.conjugate() * Vec3(0, 100, 0));
    body.write(skeleton, wanted, Dimensions::Three, pose);
    return pose;
  };
  for (int j = range.first; j < range.end; ++j) pose[j] = skeleton[j].standing();
  Solidity solidity(scene, guide, figure, lifted(body.read(skeleton, pose)));
  BodyPreset stand = find_body_preset("Stand");
  for (BodyPreset::Arm& arm : stand.arms) {
    if (!frees_hanging_arms) break;
    // Flesh gives where an upper arm lies against the ribs, so only the forearms are held clear.
    arm.outward = 14;
    arm.inward_twist = -30;
    arm.elbow = 90;
  }
  solidity.allow_overlaps_of(skeleton, lifted(pose_of(stand)));
  return solidity;
}

/// The tasks that hold a limb's lower joints where they are.
Problem holding(const Skeleton& skeleton, const RigGuide& guide, const Humanoid& body, int top_bone, float unit,
                const Pose& pose) {
  Problem problem{.sliding = Sliding::None, .length = unit};
  for (const int bone : {top_bone + 1, top_bone + 2}) {
    const int joint = body.map.joints[bone];
    if (joint < 0) continue;
    Goal goal{.orientation_world = world_orientation(skeleton, pose, joint),
              .target_world = world_point(skeleton, pose, joint),
              .root = body.map.joints[top_bone],
              .end = joint,
              .tolerance = kRelativeTolerance * unit};
    hang_from_shin(skeleton, guide.loose_feet, pose, goal.end, goal.point_local);
    if (!skeleton.is_within(goal.end, goal.root)) continue;  // A map may name any joint.
    problem.tasks.push_back(point_task(goal));
    goal.weight = squared(kEndLever);
    if (bone == top_bone + 2 && goal.end == joint) problem.tasks.push_back(orientation_task(goal));
  }
  return problem;
}

/// Volumes may reach lower than the skin does, or than bare bones. That is no reason to move a leg.
void raise_off_floor(const Scene& scene, const RigGuide& guide, Solidity& solidity, CollisionScope scope, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  scope.heeds_own_body = false;
  solidity.allows(skeleton, pose, scope);
  const std::span<const Collider::Contact> contacts = solidity.collider().contacts();
  const auto deepest = std::ranges::find(contacts, -1, &Collider::Contact::obstacle);
  if (deepest == contacts.end() || deepest->gap >= 0) return;
  const Pose before = pose;
  pose[scope.root].translation -=
      inverse_or_zero(linear_of(world_matrix(skeleton, pose, skeleton.parent(scope.root)))) *
      (deepest->normal_world * deepest->gap);
  carry_feet(skeleton, guide.loose_feet, before, pose);
}

float worst_miss_of(const Skeleton& skeleton, const Pose& pose, const Problem& problem) {
  float worst = 0;
  for (const Task& task : problem.tasks) {
    worst = std::max(
        worst,
        task.kind == TaskKind::Point
            ? (task.target_world.cast<float>() - world_point(skeleton, pose, task.joint, task.point_local)).norm()
            : angle_between(task.orientation_world, world_orientation(skeleton, pose, task.joint)) * kEndLever *
                  problem.length);
  }
  return worst;
}

}  // namespace

std::optional<BodyResult> untangle_limbs(const Scene& scene, const RigGuide& guide, int figure, Pose& pose,
                                         const UntangleOptions& options) {
  const Skeleton& skeleton = scene.skeleton();
  const Humanoid& body = *guide.bodies[figure];
  Solidity solidity = solidity_as_built(scene, guide, figure, pose, options.frees_hanging_arms);
  const std::array arms = {body.map(Part::UpperArm, Side::Left), body.map(Part::UpperArm, Side::Right), -1};
  raise_off_floor(scene, guide, solidity, {.root = body.map(Part::Hips), .spared = arms}, pose);
  ConstraintSolver solver;
  std::optional<BodyResult> worst;
  const Side second_leg = options.first_leg == Side::Left ? Side::Right : Side::Left;
  // Legs go first, and arms then make way for them.
  for (const int bone : {bone_of(Part::UpperLeg, options.first_leg), bone_of(Part::UpperLeg, second_leg),
                         bone_of(Part::UpperArm, Side::Left), bone_of(Part::UpperArm, Side::Right)}) {
    CollisionScope scope{.root = body.map.joints[bone]};
    if (part_of(bone) == Part::UpperLeg) scope.spared = arms;
    if (scope.root < 0 || (!options.moves_legs && is_of_leg(bone)) || solidity.allows(skeleton, pose, scope)) continue;
    const int obstacle = solidity.collider().contacts()[0].obstacle;
    Problem problem = holding(skeleton, guide, body, bone, solidity.unit(), pose);
    if (problem.tasks.empty()) continue;

    // From deep inside, the contacts pull every way. So the limb is also swung clear, by ever more and in each
    // direction, and the solver brings it back to the surface.
    const Pose tangled = pose;
    const Vec3 along = direction_or(problem.tasks[count(problem.tasks) > 1 ? 1 : 0].target_world.cast<float>() -
                                        world_point(skeleton, pose, scope.root),
                                    kUnitY);
    const Vec3 first_axis = body.facing * any_across(body.facing.conjugate() * along);
    if (options.frees_hanging_arms && is_of_arm(bone)) {
      // A straight arm would otherwise roll any distance, only to turn its thinner side to the ribs.
      problem.tasks.push_back(orientation_task({.orientation_world = world_orientation(skeleton, pose, scope.root),
                                                .root = scope.root,
                                                .end = scope.root,
                                                .weight = squared(2 * kEndLever)}));
    }
    float least_miss = kInfinity;
    for (const float swing_degrees : kSwingDegrees) {
      bool is_swung_clear = false;
      for (int way = 0; way < (swing_degrees == 0 ? 1 : kSwingDirections); ++way) {
        Pose trial = tangled;
        const Quat round = rotation_about(along, 2 * kPi * static_cast<float>(way) / kSwingDirections);
        swing(skeleton, scope.root, round * first_axis, radians(swing_degrees), trial);
        carry_feet(skeleton, guide.loose_feet, tangled, trial);
        if (swing_degrees > 0 && !solidity.allows(skeleton, trial, scope)) continue;
        is_swung_clear = swing_degrees > 0;
        const auto keep_if_nearer = [&] {
          const float miss = worst_miss_of(skeleton, trial, problem);
          if (!(miss < least_miss) || !solidity.allows(skeleton, trial, scope)) return;
          least_miss = miss;
          pose = trial;
        };
        keep_if_nearer();
        const Pose swung = trial;
        solidity.solve(skeleton, solver, trial, problem, scope,
                       {.iterations = kUntanglingIterations, .avoids_limits = false, .restarts = false});
        carry_feet(skeleton, guide.loose_feet, swung, trial);
        keep_if_nearer();
      }
      if (is_swung_clear) break;
    }
    if (least_miss < kInfinity && (!worst || least_miss > worst->result.distance))
      worst = {{.status = SolveStatus::OutOfReach, .distance = least_miss}, obstacle_of(obstacle)};
  }
  return worst;
}

}  // namespace limber
