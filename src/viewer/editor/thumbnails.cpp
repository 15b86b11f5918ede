#include "viewer/editor/thumbnails.h"

#include "posing/body_edits.h"

namespace limber::viewer {
namespace {

constexpr float kThumbnailDistance = 5.2F;
constexpr float kThumbnailFill = 0.9F;

}  // namespace

Thumbnail thumbnail_of(const HandShape& shape) {
  BodyPreset raised = body_presets()[0];
  raised.arms[0] = {0, 90, -90, 90, 0, 0, shape.name};
  return {pose_of(raised), true};
}

View stage_thumbnail(Editor& mannequin, const Thumbnail& thumbnail) {
  Scene& scene = mannequin.scene();
  const Vec2 size = Vec2::Constant(kThumbnailPixels);
  const Viewport viewport{size, {Vec2::Zero(), size}};
  const Framing& framing = mannequin.framing();
  take_pose(scene, 0, thumbnail.pose, 0);
  if (thumbnail.is_of_hand) {
    const Vec3 palm = scene.world_position(scene.skeleton().find("leftHand")) + Vec3(-0.015F, 0.082F, 0.02F);
    return framing.view_in(scene, viewport, {palm + Vec3(0.2F, 0.08F, 0.9F), palm, 94});
  }
  const std::vector<Vec3> outline = outline_points(scene, mannequin.guide());
  Camera camera = framing.view_in(scene, viewport, {{-1, 0.25F, 1}}).framing(outline);
  // From far off, so that no limb looms, and zoomed in until the figure fills the picture.
  camera.position = camera.target + (camera.position - camera.target).normalized() * kThumbnailDistance;
  const View wide = framing.view_in(scene, viewport, camera);
  float reach = 1;
  for (const Vec3& point : outline) reach = std::max(reach, (wide.project(point) - size / 2).cwiseAbs().maxCoeff());
  camera.focal_length *= kThumbnailFill * kThumbnailPixels / 2 / reach;
  return framing.view_in(scene, viewport, camera);
}

}  // namespace limber::viewer
