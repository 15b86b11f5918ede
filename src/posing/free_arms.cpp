#include "posing/free_arms.h"

#include "math/rotation.h"
#include "posing/grips.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

constexpr float kTurnForCentimetre = radians(6);
/// Beside a joint's weight of one.
constexpr float kWristWeight = 4;

}  // namespace

FreeArms::FreeArms(const Scene& scene, const Humanoid& body, int moved_joint, bool may_hang)
    : preferred_(scene.pose()), cleared_(preferred_) {
  const Skeleton& skeleton = scene.skeleton();
  const Document& document = scene.document();
  const Vec3 down_world = document.upright.conjugate() * -kUnitY;
  for (const Side side : kBothSides) {
    const int top = body.map(Part::UpperArm, side);
    const int elbow = body.map(Part::LowerArm, side);
    if (top < 0 || elbow < 0 || !skeleton.is_within(elbow, top)) continue;
    const int end = skeleton.is_within(body.map(Part::Hand, side), elbow) ? body.map(Part::Hand, side) : elbow;
    const auto is_on_it = [&](int joint) {
      return skeleton.is_within(joint, top) || joint == body.map(Part::Shoulder, side);
    };
    if (is_on_it(moved_joint) || has_paired_joint(document, top) || std::ranges::any_of(document.pins, is_on_it) ||
        std::ranges::any_of(document.handles,
                            [&](const Handle& handle) { return handle.enabled && is_on_it(handle.end); }))
      continue;
    // An arm hangs if both of its bones point down. One that is bent, as to the hip, was posed so.
    const auto steepness = [&](int from, int to) {
      return from == to
                 ? 1
                 : down_world.dot(direction_or(scene.world_position(to) - scene.world_position(from), down_world));
    };
    const float hang = std::clamp((std::min(steepness(top, elbow), steepness(elbow, end)) - 0.6F) / 0.2F, 0.0F, 1.0F);
    arms_[static_cast<int>(side)] = {world_orientation(skeleton, scene.pose(), top),
                                     world_orientation(skeleton, scene.pose(), skeleton.parent(top)), top, end,
                                     may_hang ? hang : 0};
  }
}

void FreeArms::free_joints(Problem& problem) const {
  for (const Arm& arm : arms_) {
    if (arm.top >= 0)
      problem.tasks.push_back(
          {.kind = TaskKind::Orientation, .rank = Rank::Preference, .joint = arm.end, .root = arm.top, .weight = 0});
  }
}

void FreeArms::settle(const Skeleton& skeleton, const Pose& start, Solidity* solidity, float step_length,
                      ConstraintSolver& solver, Pose& pose) {
  for (Arm& arm : arms_) {
    if (arm.top < 0) continue;
    arm.lags = false;
    arm.depth = 0;
    Quat& wanted = preferred_[arm.top].rotation = start[arm.top].rotation;
    const Quat tipped = world_orientation(skeleton, pose, skeleton.parent(arm.top)) * arm.parent_world.conjugate();
    if (arm.hang > 0 && angle_between(tipped, Quat::Identity()) > 1e-4F) {
      const JointDofs& dofs = skeleton.dofs(arm.top);
      const Quat hanging = slerp(wanted, local_rotation_for(skeleton, pose, arm.top, arm.hanging_world), arm.hang);
      wanted = dofs.to_local(dofs.clamped(dofs.to_turn(hanging))).normalized();
    }
    if (!arm.is_pushed) {
      before_ = pose;
      for (int joint = arm.end; joint >= arm.top; joint = skeleton.parent(joint)) pose[joint] = preferred_[joint];
      if (solidity == nullptr || solidity->allows(skeleton, pose, {.root = arm.top})) continue;
      pose = before_;
    }
    push(skeleton, arm, *solidity, step_length, solver, pose);
  }
}

void FreeArms::push(const Skeleton& skeleton, Arm& arm, Solidity& solidity, float step_length, ConstraintSolver& solver,
                    Pose& pose) {
  Problem problem{
      .tasks =
          {{.kind = TaskKind::Orientation, .rank = Rank::Preference, .joint = arm.end, .root = arm.top, .weight = 0}},
      .posture = {.pose = &preferred_, .weights = {{arm.end, kWristWeight}}},
      .length = 0.55F * solidity.unit()};
  Pose clear = pose;
  for (int joint = arm.end; arm.is_pushed && joint >= arm.top; joint = skeleton.parent(joint))
    clear[joint] = cleared_[joint];
  solidity.solve_limb(skeleton, solver, clear, problem, {.root = arm.top}, arm.end);
  arm.depth = solidity.collider().depth();
  // A contact with little leverage asks for a large turn, which is spread over several steps.
  arm.lags = !solver.approach(skeleton, pose, clear, problem,
                              kTurnForCentimetre * std::max(100 * step_length / solidity.unit(), 1.0F)) &&
             !solidity.allows(skeleton, pose, {.root = arm.top});
  arm.is_pushed = false;
  for (int joint = arm.end; joint >= arm.top; joint = skeleton.parent(joint)) {
    cleared_[joint] = clear[joint];
    arm.is_pushed |= angle_between(pose[joint].rotation, preferred_[joint].rotation) > radians(0.5F);
  }
}

void FreeArms::release() {
  for (Arm& arm : arms_) arm.is_pushed = arm.lags = false;
}

}  // namespace limber
