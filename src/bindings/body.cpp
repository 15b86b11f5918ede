// Posing a humanoid as a body.
#include "bindings/bake.h"
#include "bindings/frame.h"
#include "bindings/guard.h"
#include "bindings/point.h"
#include "bindings/posing.h"
#include "posing/body_playback.h"
#include "posing/body_reach.h"
#include "posing/figure_scope.h"
#include "posing/guide_cache.h"
#include "posing/handle_edits.h"
#include "posing/landmark_fit.h"
#include "posing/pose_body.h"
#include "scene/mirror.h"

namespace limber::bindings {
namespace {

/// As web/api/body.ts packs them: the bone, a position, an orientation and a weight. NaN is for what is left out.
constexpr size_t kNumbersOfGoal = 9;

std::vector<BodyGoal> goals_in(const std::vector<float>& numbers) {
  std::vector<BodyGoal> goals;
  for (size_t at = 0; at + kNumbersOfGoal <= numbers.size(); at += kNumbersOfGoal) {
    BodyGoal& goal =
        goals.emplace_back(BodyGoal{.bone = bone_name(static_cast<int>(numbers[at])), .weight = numbers[at + 8]});
    if (!std::isnan(numbers[at + 1])) goal.position_world = Vec3(&numbers[at + 1]);
    if (!std::isnan(numbers[at + 4])) goal.orientation_world = Quat(&numbers[at + 4]);
  }
  return goals;
}

/// Of the last result that was shared.
Obstacle last_obstacle;

}  // namespace

std::uintptr_t share_body_result(const BodyResult& solved) {
  last_obstacle = solved.obstacle;
  return share_result(solved.result);
}

EMSCRIPTEN_BINDINGS(body) {
  using emscripten::function;
  function(
      "poseBody", guarded([](Scene& scene, const Typed<float>& goals, std::optional<int> joint,
                             std::optional<Vec3> facing, std::optional<bool> is_solid, bool is_continuous) {
        const bool meets_others = is_solid.value_or(scene.document().is_solid);
        return share_body_result(
            solve_figure(scene, joint, meets_others ? Needs::OtherBodies : Needs::Nothing, [&](Scene& own, int figure) {
              return pose_body(own, *guide_of(own), goals_in(goals.items()), {figure, facing, is_solid, is_continuous});
            }));
      }));
  function("fitLandmarks", guarded([](Scene& scene, const Typed<float>& numbers, bool has_depth,
                                      std::optional<int> joint, bool is_continuous) {
             const Needs needs = scene.document().is_solid ? Needs::OtherBodies : Needs::Nothing;
             return share_body_result(solve_figure(scene, joint, needs, [&](Scene& own, int figure) {
               return fit_landmarks(own, *guide_of(own), landmarks_from(numbers.items(), has_depth),
                                    {.figure = figure, .is_continuous = is_continuous});
             }));
           }));
  function(
      "reachAsBody", guarded([](Scene& scene, int joint, const Point& target, BonePoint point, std::optional<int> root,
                                std::optional<int> chain_length, const std::optional<List<int>>& pins, bool is_solid,
                                bool keeps_balance) {
        const ReachOptions options{.point = point, .root = root, .chain_length = chain_length, .pins = items_of(pins)};
        return share_body_result(
            reach_as_body(scene, joint, rounded(target), remainder_of(target), options, {is_solid, keeps_balance}));
      }));
  function("bodyObstacle", guarded([] { return last_obstacle; }));
  function("isSolid", guarded([](const Scene& scene) { return scene.document().is_solid; }));
  function("keepsBalance", guarded([](const Scene& scene) { return scene.document().keeps_balance; }));
  function("setSolid", guarded([](Scene& scene, bool is_on) {
             scene.edit([&](Document& document) { document.is_solid = is_on; });
           }));
  function("setBalance", guarded([](Scene& scene, bool is_on) {
             scene.edit([&](Document& document) { document.keeps_balance = is_on; });
           }));

  complete_bake_options = with_body_playback;
  function("playFrame", guarded([](Scene& scene, double frame) { play_frame(scene, frame); }));
  function("playsThroughBody", guarded([](const Scene& scene) { return scene.document().plays_through_body; }));
  function("setBodyPlayback", guarded([](Scene& scene, bool is_on) {
             scene.edit([&](Document& document) { document.plays_through_body = is_on; });
           }));
  function("holdJoint", guarded([](Scene& scene, int joint, double start, double end, std::optional<float> ease) {
             return hold_joint(scene, joint, start, end, ease ? *ease : kDefaultEaseFrames);
           }));
}

}  // namespace limber::bindings
