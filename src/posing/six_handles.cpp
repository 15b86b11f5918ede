// The Body tool: one of six joints is dragged, and the pose is the one that a person would take for all six.
#include "posing/six_handles.h"

#include "base/error.h"
#include "posing/floor.h"
#include "posing/guide_cache.h"
#include "posing/pose_body.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Of the figure's size: the move after which nothing is left of the pose that was.
constexpr float kForgettingShare = 0.2F;
/// Where the six cannot all be met, the feet stay, and the trunk gives way before the other hand does.
constexpr float kFootWeight = 10;
constexpr float kHandWeight = 0.1F;
constexpr float kTrunkWeight = 0.02F;

class SixHandleGesture final : public Gesture {
 public:
  SixHandleGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options)
      : guide_(guide_of(scene)),
        start_(scene.pose()),
        start_world_(scene.world_position(options.joint)),
        options_{.figure = figure_of(scene.document(), options.joint),
                 .is_solid = scene.document().is_solid && !options.is_plain,
                 .is_continuous = true} {
    const Skeleton& skeleton = scene.skeleton();
    const Floor floor(scene, guide, options_.figure);
    for (const auto [bone, joint] : body_handles(guide)) {
      if (figure_of(scene.document(), joint) != options_.figure) continue;
      BodyGoal& aim =
          goals_.emplace_back(BodyGoal{.position_world = scene.world_position(joint), .bone = bone_name(bone)});
      if (joint == options.joint) {
        followers_.push_back({count(goals_) - 1, *aim.position_world});
        continue;
      }
      aim.weight = bone < kMiddleBones ? kTrunkWeight : kHandWeight;
      // A spine cannot stretch, so the head goes along with the hips.
      if (part_of(bone) == Part::Head && guide.bodies[options_.figure]->map(Part::Hips) == options.joint)
        followers_.push_back({count(goals_) - 1, *aim.position_world});
      for (const Sole& sole : floor.soles()) {
        if (sole.foot != joint || !floor.is_planted(scene, sole)) continue;
        aim.weight = kFootWeight;
        aim.orientation_world = world_orientation(skeleton, start_, joint);
      }
    }
    size_ = guide.figure_sizes[options_.figure];
    goal = {.root = guide.bodies[options_.figure]->map(Part::Hips), .end = options.joint, .tolerance = 0.004F * size_};
    unpinned_joint = options.joint;
    carries_handles = true;
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    const Vec3 shift = step.point_world.cast<float>() - start_world_;
    const float gone = std::min(shift.norm() / (kForgettingShare * size_), 1.0F);
    Pose pose = start_;
    obstacle = {};
    if (gone < 1e-4F) return pose;
    for (const auto& [index, from_world] : followers_) goals_[index].position_world = from_world + shift;
    options_.kept_share = 1 - (gone * gone * (3 - (2 * gone)));
    const BodyResult posed = posed_body(scene, *guide_, goals_, options_, pose);
    report = {posed.result.iterations, SolveStatus::OutOfReach};
    obstacle = posed.obstacle;
    return pose;
  }

 private:
  std::shared_ptr<const RigGuide> guide_;
  Pose start_;
  Vec3 start_world_;
  BodyOptions options_;
  std::vector<BodyGoal> goals_;
  /// The goals that move with the points, and where each began.
  std::vector<std::pair<int, Vec3>> followers_;
  float size_ = 0;
};

}  // namespace

std::vector<BodyHandle> body_handles(const RigGuide& guide) {
  std::vector<BodyHandle> handles;
  for (const std::optional<Humanoid>& body : guide.bodies) {
    for (const int bone :
         {bone_of(Part::Hips), bone_of(Part::Head), bone_of(Part::Hand, Side::Left), bone_of(Part::Hand, Side::Right),
          bone_of(Part::Foot, Side::Left), bone_of(Part::Foot, Side::Right)}) {
      if (body && body->map.joints[bone] >= 0) handles.push_back({bone, body->map.joints[bone]});
    }
  }
  return handles;
}

std::unique_ptr<Gesture> begin_body(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  if (std::ranges::count(body_handles(guide), options.joint, &BodyHandle::joint) == 0)
    refuse({"the body tool drags a humanoid's head, hips, hand or foot, but ", scene.skeleton().describe(options.joint),
            " is none"});
  if (scene.dimensions() == Dimensions::Two) refuse({"the body tool needs a 3D scene, but this one is 2D"});
  return std::make_unique<SixHandleGesture>(scene, guide, options);
}

}  // namespace limber
