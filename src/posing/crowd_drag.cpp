#include "posing/crowd_drag.h"

#include "base/error.h"
#include "posing/guide_cache.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Fewer figures cost little, and their drags stay the very ones that the viewer makes.
constexpr int kLeastCrowd = 10;

bool concerns_one_figure(const Scene& scene, const DragOptions& options) {
  const Skeleton& skeleton = scene.skeleton();
  if (options.tool > DragTool::Rotate || !options.together.empty() || options.joint < 0 ||
      options.joint >= skeleton.size())
    return false;
  return !options.root || (*options.root >= 0 && skeleton.is_within(options.joint, *options.root));
}

Needs needs_of_drag(const Scene& scene) { return scene.document().is_solid ? Needs::OtherBodies : Needs::Nothing; }

}  // namespace

CrowdDrag::CrowdDrag(Scene& scene, const DragOptions& options)
    : options_(options), skeleton_revision_(scene.skeleton_revision()) {
  if (count(scene.document().figures) >= kLeastCrowd && concerns_one_figure(scene, options)) {
    FigureScope scope(scene, options.joint, needs_of_drag(scene));
    // Multi-chain IK has a memory, which stays with the whole scene.
    const auto has_memory = [](const Handle& handle) { return handle.solver->has_memory(); };
    if (scope.is_alone() && std::ranges::none_of(scope.scene().document().handles, has_memory)) {
      const int first_joint = scene.document().figures[figure_of(scene.document(), options.joint)].first_joint;
      DragOptions shifted = options;
      shifted.joint -= first_joint;
      if (shifted.root) *shifted.root -= first_joint;
      alone_ = std::make_unique<Drag>(scope.scene(), *guide_of(scope.scene()), shifted);
      return;
    }
  }
  whole_ = std::make_unique<Drag>(scene, *guide_of(scene), options);
}

BodyResult CrowdDrag::step(Scene& scene, const Vec3d* point_world) {
  const auto step_in = [&](Drag& drag, Scene& its_scene) -> BodyResult {
    point_world != nullptr ? void(drag.to(its_scene, *point_world)) : drag.end(its_scene);
    return {drag.feedback().result, drag.feedback().obstacle};
  };
  if (whole_) return step_in(*whole_, scene);
  if (scene.skeleton_revision() != skeleton_revision_) {
    if (point_world != nullptr) refuse({"the skeleton has changed since this drag began"});
    return {};
  }
  FigureScope scope(scene, options_.joint, needs_of_drag(scene));
  if (scope.is_alone()) {
    const BodyResult result = scope.in_whole(step_in(*alone_, scope.scene()));
    if (scope.commit() || point_world == nullptr) return result;
  }
  whole_ = std::make_unique<Drag>(scene, *guide_of(scene), options_);
  return step_in(*whole_, scene);
}

BodyResult CrowdDrag::to(Scene& scene, const Vec3d& point_world) { return step(scene, &point_world); }

void CrowdDrag::end(Scene& scene) { step(scene, nullptr); }

void CrowdDrag::cancel(Scene& scene) {
  if (whole_) whole_->cancel(scene);
  if (!alone_ || scene.skeleton_revision() != skeleton_revision_) return;
  const int figure = figure_of(scene.document(), options_.joint);
  Scene alone = scene.figure_alone(figure);
  alone_->cancel(alone);
  scene.take_figure(figure, alone);
}

}  // namespace limber
