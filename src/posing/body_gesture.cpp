#include "posing/body_gesture.h"

#include "body/flat_hinges.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

// Shares of the problem's length:
constexpr float kLongestSubstep = 0.05F;
/// Strain keeps a limb no farther than this from a point that it could reach.
constexpr float kEasedMiss = 0.02F;
/// A limb that is stuck farther than this from a point that it could reach takes another shape.
constexpr float kStuckMiss = 0.05F;
constexpr float kNearHome = 0.05F;

/// Metres, on a person 1.75 m tall.
constexpr float kDeepestCarried = 0.005F;
constexpr float kMostPinSlip = 0.001F;
constexpr float kOtherShape = radians(25);
constexpr float kLongestCatchUp = 1.3F * kLeastBend;
constexpr int kMostSubsteps = 48;
constexpr double kMostDetourSteps = 8;
constexpr int kSearchIterations = 200;

}  // namespace

BodyGesture::BodyGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options, const Goal& chain)
    : pins_(scene.document().pins),
      problem_{.dimensions = scene.dimensions(), .sliding = Sliding::Roots},
      holds_(guide.loose_feet),
      floor_(scene, guide, figure_of(scene.document(), options.joint)),
      footings_(guide.legs[figure_of(scene.document(), options.joint)].length),
      start_(scene.pose()),
      preferred_(start_),
      solution_(start_),
      start_point_world_(precise_world_point(scene.skeleton(), start_, chain.end, chain.point_local)),
      shown_(start_),
      last_point_world_(start_point_world_),
      last_guided_world_(start_point_world_) {
  const Skeleton& skeleton = scene.skeleton();
  if (options.point_local == kZeroVector || chain.root == options.joint) unpinned_joint = options.joint;
  std::erase(pins_, unpinned_joint);
  goal = chain;
  problem_.length = chain.root == chain.end && chain.point_local == kZeroVector
                        ? guide.figure_sizes[figure_of(scene.document(), chain.end)] / 3
                        : chain_length(skeleton, start_, chain);
  goal->tolerance = kRelativeTolerance * problem_.length;
  problem_.posture.pose = &preferred_;
  const int figure = figure_of(scene.document(), options.joint);
  if (guide.bodies[figure] && scene.dimensions() == Dimensions::Three) build_ = guide.build_of(scene, figure);
  if (guide.bodies[figure] && scene.dimensions() == Dimensions::Two)
    problem_.overrides = hinges_in_picture(skeleton, start_, *guide.bodies[figure]);
  const bool is_solid = build_ && scene.document().is_solid && !options.is_plain;
  const bool is_balanced = build_ && scene.document().keeps_balance && !options.is_plain;
  if (is_solid) solidity_.emplace(scene, guide, figure, start_);
  if ((is_solid || is_balanced) && !options.symmetry && options.together.empty())
    free_arms_ = FreeArms(scene, build_->body, chain.end, is_balanced);
  scope_ = {.root = chain.root, .spared = {free_arms_.tops()[0], free_arms_.tops()[1], -1}};
  problem_.tasks = {point_task(*goal)};
  problem_.tasks[0].max_force = kDragForce;
}

void BodyGesture::prepare(const Scene& scene, const Problem& other) {
  const Skeleton& skeleton = scene.skeleton();
  strain_.prepare(skeleton, start_, problem_);
  held.assign(holds_.places().begin(), holds_.places().end());
  whole_ = problem_;
  whole_.posture = {};
  whole_.floating_joint = std::max(problem_.floating_joint, other.floating_joint);
  whole_.tasks.insert(whole_.tasks.end(), other.tasks.begin(), other.tasks.end());
  whole_.overrides.insert(whole_.overrides.end(), other.overrides.begin(), other.overrides.end());
  free_arms_.free_joints(whole_);
  is_free_.resize(skeleton.size());
  for (const Task& task : whole_.tasks) {
    for (int joint = task.joint; task.root >= 0 && joint >= task.root; joint = skeleton.parent(joint))
      is_free_[joint] = true;
  }
}

void BodyGesture::aim(const Skeleton& /*skeleton*/, const Vec3d& point_world) {
  for (Task& task : problem_.tasks) {
    if (task.rank == Rank::Goal) task.target_world = point_world;
  }
  strain_.apply(kLeastBend, strain_share(distance_, problem_.length), problem_);
}

float BodyGesture::miss_in(const Skeleton& skeleton, const Pose& pose) const {
  const Task& task = problem_.tasks[0];
  Vec3 miss = (task.target_world - precise_world_point(skeleton, pose, task.joint, task.point_local)).cast<float>();
  if (problem_.dimensions == Dimensions::Two) miss.z() = 0;
  return (task.kind == TaskKind::Line ? across(miss, task.direction_world) : miss).norm();
}

void BodyGesture::solve(const Skeleton& skeleton) {
  solved_report_ = (solidity_ ? solidity_->solve(skeleton, solver_, solution_, problem_, scope_)
                              : solver_.solve(skeleton, solution_, problem_))[0];
  solid_obstacle_ = solidity_ ? solidity_->obstacle() : std::nullopt;
  free_arms_.settle(skeleton, start_, solidity_ ? &*solidity_ : nullptr, step_length_, solver_, solution_);
}

/// Whether the solution has a pin out of place, and farther than the last one had it.
bool BodyGesture::loses_pin(const Skeleton& skeleton) const {
  return std::ranges::any_of(problem_.tasks, [&](const Task& task) {
    if (task.rank != Rank::Hard || task.kind != TaskKind::Point) return false;
    if (std::ranges::find(pins_, holds_.joint_of(task)) == pins_.end()) return false;
    const auto slip_in = [&](const Pose& pose) {
      return (precise_world_point(skeleton, pose, task.joint, task.point_local) - task.target_world).norm();
    };
    return slip_in(solution_) > std::max<double>(slip_in(last_solution_), kMostPinSlip * solidity_->unit());
  });
}

/// Pins, planted feet, limits and solids can ask more than any pose gives. The body then stops where it is, rather than
/// leave a pin or be carried into something.
void BodyGesture::advance(const Skeleton& skeleton, const Vec3d& point_world) {
  const bool may_stop = solidity_ && (scope_.parts_legs || !pins_.empty());
  if (may_stop) {
    last_solution_ = solution_;
    last_arms_ = free_arms_;
  }
  aim(skeleton, point_world);
  solve(skeleton);
  if (!may_stop) return;
  solidity_->allows(skeleton, solution_, scope_);
  const Collider& collider = solidity_->collider();
  const float deepest = kDeepestCarried * solidity_->unit();
  if (collider.depth() < deepest && free_arms_.depth() < deepest) return;
  solid_obstacle_ = obstacle_of(collider.depth() < deepest ? -1 : collider.contacts()[0].obstacle);
  solution_ = last_solution_;
  free_arms_ = last_arms_;
}

void BodyGesture::solve_apart(const Skeleton& skeleton, Problem& problem, const CollisionScope& scope) {
  solidity_ ? solidity_->solve(skeleton, solver_, solution_, problem, scope)
            : solver_.solve(skeleton, solution_, problem);
}

/// The solution follows the nearest minimum, and gives way under strain. This asks whether the goal could be met.
void BodyGesture::reconsider(const Skeleton& skeleton) {
  exact_.reset();
  const float miss = miss_in(skeleton, solution_);
  const bool is_near = miss < kEasedMiss * problem_.length;
  const bool may_be_stuck = searches_ && miss > kStuckMiss * problem_.length;
  if (miss <= goal->tolerance || is_steering || !(is_near || may_be_stuck)) return;

  Problem strict = problem_;
  strict.posture = {};
  for (Task& task : strict.tasks) {
    if (task.rank == Rank::Goal) task.max_force = kInfinity;
    // What gives way to nothing in the solution must not do so here either.
    if (task.rank == Rank::Preference && task.max_force > kDragForce) task.rank = Rank::Hard;
  }
  Pose pose = solution_;
  solver_.solve(skeleton, pose, strict,
                {.iterations = kSearchIterations, .avoids_limits = !is_near, .restarts = !is_near});
  if (miss_in(skeleton, pose) > goal->tolerance || (solidity_ && !solidity_->allows(skeleton, pose, scope_))) return;
  if (is_near) {
    // Against what is held, the last millimetres may take another pose altogether, which is not worth a jump.
    for (int j = 0; j < skeleton.size() && !searches_; ++j) {
      if (angle_between(pose[j].rotation, solution_[j].rotation) > kLongestCatchUp) return;
    }
    exact_ = std::move(pose);
  } else {
    solution_ = std::move(pose);
    solve(skeleton);
  }
}

/// A limb may come back round the other side of the body, or with another roll. Near the start, it takes up its first
/// shape again.
void BodyGesture::come_home() {
  is_away_ |= distance_ > 2 * kNearHome * problem_.length;
  if (!is_away_ || distance_ > kNearHome * problem_.length) return;
  is_away_ = false;
  for (int j = 0; j < count(start_); ++j) {
    if (angle_between(start_[j].rotation, solution_[j].rotation) < kOtherShape) continue;
    solution_ = start_;
    free_arms_.release();
    return;
  }
}

void BodyGesture::follow(const Skeleton& skeleton, const Vec3d& point_world) {
  const Vec3d path = point_world - last_point_world_;
  const double wanted = std::ceil(path.norm() / (kLongestSubstep * problem_.length));
  const int substeps = wanted < kMostSubsteps ? std::max(static_cast<int>(wanted), 1) : kMostSubsteps;
  for (int left = substeps - 1; left >= 0; --left) {
    const Vec3d next_world = point_world - path * (static_cast<double>(left) / substeps);
    distance_ = static_cast<float>((next_world - start_point_world_).norm());
    come_home();
    // The way round a solid may be longer than the pointer's.
    const Vec3d guided_world = guided(skeleton, next_world);
    const Vec3d way = guided_world - last_guided_world_;
    const double longest = std::max(path.norm() / substeps, static_cast<double>(kLongestSubstep * problem_.length));
    const int parts = static_cast<int>(std::clamp(std::ceil((way.norm() / longest) - 0.01), 1.0, kMostDetourSteps));
    step_length_ = static_cast<float>(way.norm() / parts);
    problem_.posture.viscosity = viscosity_for(step_length_, distance_, problem_.length);
    for (int part = parts - 1; part >= 0; --part) {
      advance(skeleton, guided_world - way * (static_cast<double>(part) / parts));
    }
    last_guided_world_ = guided_world;
  }
  // Preferences are set from the solution of a step before, and a long step leaves them far behind.
  for (int round = 0; round < 2 && substeps > 1; ++round) advance(skeleton, last_guided_world_);
  last_point_world_ = point_world;
  has_left_ |= distance_ > goal->tolerance;
  if (has_left_ && distance_ <= goal->tolerance &&
      solidity_) {  // Contacts have friction of a sort, and would keep it from there.
    solution_ = start_;
    free_arms_.release();
  }
  reconsider(skeleton);
}

std::optional<Pose> BodyGesture::move(Scene& scene, const DragStep& step) {
  const Skeleton& skeleton = scene.skeleton();
  // Whatever else has moved meanwhile stays moved: the trunk above an arm, or the other arm.
  for (int j = 0; j < skeleton.size(); ++j) {
    if (!is_free_[j]) start_[j] = preferred_[j] = solution_[j] = shown_[j] = scene.pose()[j];
    if (!is_free_[j] && exact_) (*exact_)[j] = scene.pose()[j];
  }
  if (solidity_) solidity_->fix_others(skeleton, solution_);
  if (!step.is_repeat) follow(skeleton, step.point_world);
  const bool arms_catch_up = step.is_repeat && free_arms_.lags();
  const Pose lagging = arms_catch_up ? solution_ : Pose();
  if (arms_catch_up) {
    free_arms_.settle(skeleton, start_, &*solidity_, step_length_, solver_, solution_);
    for (int j = 0; exact_ && j < skeleton.size(); ++j) {
      if (solution_[j] != lagging[j]) (*exact_)[j] = solution_[j];
    }
  }

  // The hard tasks that bind the way there are this point's.
  std::ranges::copy(problem_.tasks, whole_.tasks.begin());
  const bool is_eased = exact_ && !step.is_exact && (!step.is_repeat || is_trailing);
  const Pose& wanted = exact_ && !is_eased ? *exact_ : solution_;
  const Pose before = shown_;
  is_trailing = !solver_.approach(skeleton, shown_, wanted, whole_, step.most_turn);
  if (is_trailing && shown_ == before) {  // The hard tasks leave no way there, so the solution starts again from here.
    solution_ = shown_;
    exact_.reset();
    is_trailing = false;
  }

  report = solved_report_;
  if (is_eased) report = {report.iterations, SolveStatus::Blended};
  if (is_trailing && miss_in(skeleton, wanted) <= goal->tolerance)
    report = {report.iterations, SolveStatus::NotConverged};
  obstacle = solid_obstacle_.value_or(Obstacle());
  if (!solid_obstacle_ && last_guided_world_ != last_point_world_) {
    obstacle = obstacle_of(
        solidity_
            ? solidity_->collider().nearest_to(skeleton, last_point_world_.cast<float>(), scope_.root, true).obstacle
            : -1);
  }
  if ((obstacle.solid_joint >= 0 || obstacle.prop >= 0 || obstacle.is_floor) && !is_trailing)
    report = {report.iterations, SolveStatus::OutOfReach};
  if (report.opposing_task >= 0) {
    const Task& task = problem_.tasks[report.opposing_task];
    obstacle = task.kind == TaskKind::HalfSpace ? Obstacle{.is_floor = true} : Obstacle{holds_.joint_of(task)};
  }
  is_trailing |= free_arms_.lags() && solution_ != lagging;
  Pose pose = shown_;
  // A joint that was free but had no need to turn is not posed by a rounding error.
  for (int j = 0; j < skeleton.size(); ++j) {
    if (pose[j].rotation.coeffs().isApprox(start_[j].rotation.coeffs(), 1e-6F)) pose[j].rotation = start_[j].rotation;
  }
  holds_.carry_loose_feet(skeleton, problem_.dimensions, scene.pose(), pose);
  return pose;
}

}  // namespace limber
