#include "posing/body_reach.h"

#include "base/capacity.h"
#include "base/error.h"
#include "body/limb_posture.h"
#include "math/checks.h"
#include "posing/drag.h"
#include "posing/figure_scope.h"
#include "posing/guide_cache.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// LimbPosture turns a pole by fifty degrees at a time.
constexpr int kSwivelRounds = 5;

BodyResult drag_to(Scene& scene, const DragOptions& options, const Vec3d& target_world, const BodySwitches& switches) {
  const auto set = [&](const BodySwitches& to) {
    scene.edit([&](Document& document) {
      document.is_solid = to.is_solid;
      document.keeps_balance = to.keeps_balance;
    });
  };
  // A drag reads the switches as it begins, so they are put back before anything moves.
  const BodySwitches own{scene.document().is_solid, scene.document().keeps_balance};
  set(switches);
  Drag drag(scene, *guide_of(scene), options);
  set(own);
  drag.to(scene, target_world);
  drag.end(scene);
  return {drag.feedback().result, drag.feedback().obstacle};
}

/// Swings the middle of a limb that has met its goal. The pose stays as it is if the goal would then be missed.
void take_usual_posture(Scene& scene, const Pose& start, const Goal& goal, SolveResult& result) {
  const Skeleton& skeleton = scene.skeleton();
  const int figure = figure_of(scene.document(), goal.end);
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const int top = guide->bodies[figure] ? whole_limb_of(skeleton, *guide->bodies[figure], goal) : -1;
  if (top < 0 || !LimbPosture::suits(skeleton, *guide->bodies[figure], top)) return;
  const Humanoid& body = *guide->bodies[figure];
  // A chain that turns the trunk too is the caller's own business, and a loose foot has been carried already.
  const int highest = is_of_arm(top) && body.map.joints[top - 1] >= 0 ? body.map.joints[top - 1] : body.map.joints[top];
  if (!skeleton.is_within(goal.root, highest) ||
      !skeleton.is_within(body.map.joints[top + 2], body.map.joints[top + 1]))
    return;

  const std::shared_ptr<const BodyBuild> build = guide->build_of(scene, figure);
  Pose pose = scene.pose();
  Pose preferred = pose;
  Problem problem{.tasks = {point_task(goal)},
                  .posture = {.pose = &preferred},
                  .sliding = Sliding::None,
                  .length = chain_length(skeleton, pose, goal)};
  const Vec3 up_world = scene.document().upright.conjugate() * kUnitY;
  const LimbPosture posture(skeleton, start, build->body, build->proportions, top, up_world, problem);
  const float distance = (goal.target_world - world_point(skeleton, start, goal.end, goal.point_local)).norm();
  if (distance <= goal.tolerance) return;
  ConstraintSolver solver;
  for (int round = 0; round < kSwivelRounds; ++round) {
    posture.aim(skeleton, pose, kZeroVector, distance, problem, preferred);
    solver.solve(skeleton, pose, problem);
  }
  const SolveResult swung = judge(skeleton, pose, goal, Dimensions::Three, {result.iterations});
  if (!swung.reached()) return;
  scene.edit_pose(pose);
  result = judge(skeleton, scene.pose(), goal, Dimensions::Three, {result.iterations, SolveStatus::OutOfReach});
}

BodyResult reach_in(Scene& scene, int joint, const Vec3& target_world, const Vec3& remainder,
                    const ReachOptions& options, const BodySwitches& switches) {
  Reach reach(scene, joint, options);
  if (switches.is_solid || switches.keeps_balance) {
    if (options.pins) refuse({"pins cannot be given with solid or balance, which hold the scene's own"});
    check_vector(target_world, "target");
    DragOptions dragged{.joint = reach.goal().end, .point_local = reach.goal().point_local};
    if (options.root || options.chain_length || !switches.keeps_balance) dragged.root = reach.root();
    return drag_to(scene, dragged, target_world.cast<double>() + remainder.cast<double>(), switches);
  }
  const bool is_of_body =
      !scene.skeleton()[reach.goal().end].humanoid.empty() && scene.dimensions() == Dimensions::Three;
  const Pose start = is_of_body ? scene.pose() : Pose();
  SolveResult result = reach.to(scene, target_world, remainder);
  if (is_of_body && result.reached() && !reach.is_held()) take_usual_posture(scene, start, reach.goal(), result);
  return {result};
}

}  // namespace

BodyResult reach_as_body(Scene& scene, int joint, const Vec3& target_world, const Vec3& remainder,
                         const ReachOptions& options, const BodySwitches& switches) {
  const Skeleton& skeleton = scene.skeleton();
  const auto exists = [&](int index) { return index >= 0 && index < skeleton.size(); };
  // Errors name joints by their indices in the whole scene.
  const bool is_sound =
      exists(joint) && (!options.root || (*options.root >= 0 && skeleton.is_within(joint, *options.root))) &&
      (!options.pins || (options.pins->size() <= capacity::kPins && std::ranges::all_of(*options.pins, exists)));
  if (!is_sound) return reach_in(scene, joint, target_world, remainder, options, switches);

  const int first_joint = scene.document().figures[figure_of(scene.document(), joint)].first_joint;
  return solve_figure(scene, joint, switches.is_solid ? Needs::OtherBodies : Needs::Nothing,
                      [&](Scene& own, int figure) {
                        const JointRange range = joints_of(own.document().figures[figure]);
                        const int shift = range.first - first_joint;
                        ReachOptions shifted = options;
                        if (shifted.root) *shifted.root += shift;
                        if (shifted.pins) {
                          for (int& pin : *shifted.pins) pin += shift;
                          std::erase_if(*shifted.pins, [&](int pin) { return !range.contains(pin); });
                        }
                        return reach_in(own, joint + shift, target_world, remainder, shifted, switches);
                      });
}

}  // namespace limber
