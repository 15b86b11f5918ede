// The drags that set joints' rotations outright. They know nothing of pins, which Drag holds for them.
#include "base/error.h"
#include "ik/chain_solvers.h"
#include "ik/constraint_solver.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "posing/body_edits.h"
#include "posing/gesture.h"
#include "rig/kinematics.h"
#include "scene/pose_operation.h"

namespace limber {
namespace {

Pose with_rotation(const Scene& scene, int joint, const Quat& local) {
  Pose pose = scene.pose();
  pose[joint].rotation = local;
  return pose;
}

/// Points one bone at the points.
class AimGesture final : public Gesture {
 public:
  AimGesture(const Scene& scene, int joint, const Vec3& lever_local)
      : problem_{.dimensions = scene.dimensions(), .sliding = Sliding::None}, local_(scene.pose()[joint].rotation) {
    goal = {.point_local = lever_local, .root = joint, .end = joint};
    goal->tolerance = kRelativeTolerance * chain_length(scene.skeleton(), scene.pose(), *goal);
    problem_.tasks = {point_task(*goal)};
    is_steering = true;
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    problem_.tasks[0].target_world = step.point_world;
    Pose pose = with_rotation(scene, goal->end, local_);
    if (step.is_exact) memory_.clear();
    report = solver_.solve(scene.skeleton(), pose, problem_, {.memory = &memory_})[0];
    is_trailing = !memory_.remaining.empty();
    local_ = pose[goal->end].rotation;
    return pose;
  }

 private:
  Problem problem_;
  ConstraintSolver solver_;
  SolveMemory memory_;
  Quat local_;
};

/// Turns a joint about one of its axes.
class RingGesture final : public Gesture {
 public:
  RingGesture(const Scene& scene, int joint, const DragRing& ring)
      : dofs_(dofs_in_mode(scene, joint)),
        turn_(dofs_.to_turn(scene.pose()[joint].rotation)),
        ring_(ring),
        joint_(joint),
        axis_(ring.axis) {}

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    // Step by step, so that a pointer which has gone past a limit turns the joint as soon as it turns back.
    const float angle = ring_.radians_at(step.point_world);
    const float by = angle - std::exchange(angle_, angle);
    const Vec3 axis = Vec3::Unit(axis_);
    turn_ = dofs_.kind == LimitKind::Axes ? dofs_.turn_at(dofs_.clamped(Vec3(dofs_.coordinates(turn_) + axis * by)))
                                          : dofs_.clamped(turn_ * rotation_about(axis, by));
    return with_rotation(scene, joint_, dofs_.to_local(turn_).normalized());
  }

 private:
  JointDofs dofs_;
  Quat turn_;
  RingTurn ring_;
  int joint_;
  int axis_;
  float angle_ = 0;
};

/// Runs the Pose operation on the pose that the drag began in.
class ChainGesture final : public Gesture {
 public:
  ChainGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options)
      : start_(scene.pose()), moves_pole_(options.part == DragPart::Pole) {
    const Skeleton& skeleton = scene.skeleton();
    const Solver* solver = &find_solver(options.solver);
    if (solver->has_memory() || solver->takes_curve || solver->aims)
      refuse({"the IK tool's solver cannot be ", solver->name, "; a handle can"});
    const int root = options.root.value_or(limb_start(scene, options.joint, solver->is_two_bone));
    goal = chain_goal(skeleton, root, options.joint, "root", "joint");
    if (solver->is_two_bone && !has_two_bones(skeleton, root, options.joint)) solver = &find_solver("ccd");  // It aims.
    parameters_ = {.solver = solver,
                   .dimensions = scene.dimensions(),
                   .target_world = options.target_world.value_or(scene.world_position(options.joint)),
                   .pole_world = options.pole_world,
                   .chain_end = options.joint,
                   .chain_start = root,
                   .iterations = options.iterations,
                   .tolerance = options.tolerance.value_or(5e-4F * guide.size),
                   .ik_weight = options.ik_weight};
    if (!options.start_rotations.empty() && count(options.start_rotations) != 4 * skeleton.size())
      refuse({"rotations needs 4 numbers for each of ", skeleton.size(), " joints"});
    for (int j = 0; 4 * j < count(options.start_rotations); ++j)
      start_[j].rotation = checked_rotation(Quat(&options.start_rotations[4 * static_cast<size_t>(j)]), "rotations");
    pose_operation(skeleton, start_, parameters_);  // This checks the parameters.

    goal->target_world = *parameters_.target_world;
    goal->tolerance =
        solver->iterates ? parameters_.tolerance : kRelativeTolerance * chain_length(skeleton, start_, *goal);
    has_own_target = moves_pole_;
    unpinned_joint = options.joint;
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    (moves_pole_ ? parameters_.pole_world : parameters_.target_world) = step.point_world.cast<float>();
    if (!moves_pole_) parameters_.target_remainder = rounding_remainder(step.point_world);
    const PoseOutcome outcome = pose_operation(scene.skeleton(), start_, parameters_);
    const SolveResult& result = *outcome.result;
    report = {result.iterations, result.reached() ? SolveStatus::OutOfReach : result.status, result.limiting_joint};
    Pose pose = scene.pose();
    for (int joint = goal->end; joint >= goal->root; joint = scene.skeleton().parent(joint))
      pose[joint] = outcome.pose[joint];
    return pose;
  }

 private:
  PoseParameters parameters_;
  Pose start_;
  bool moves_pole_;
};

class LookGesture final : public Gesture {
 public:
  LookGesture(const Scene& scene, int figure) : figure_(figure) {
    looking_at(scene, figure, kZeroVector);  // This checks that the figure has a head.
    carries_handles = true;
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    return looking_at(scene, figure_, step.point_world.cast<float>());
  }

 private:
  int figure_;
};

}  // namespace

std::unique_ptr<Gesture> begin_rotate(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  if (options.ring) return std::make_unique<RingGesture>(scene, options.joint, *options.ring);
  const bool is_head = options.point_local == kZeroVector;
  return std::make_unique<AimGesture>(scene, options.joint,
                                      is_head ? guide.lever_local(scene, options.joint) : options.point_local);
}

std::unique_ptr<Gesture> begin_chain(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  return std::make_unique<ChainGesture>(scene, guide, options);
}

std::unique_ptr<Gesture> begin_look(const Scene& scene, const DragOptions& options) {
  return std::make_unique<LookGesture>(scene, figure_of(scene.document(), options.joint));
}

}  // namespace limber
