#include "viewer/editor/thumbnails.h"

#include "posing/body_edits.h"

namespace limber::viewer {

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
  Camera camera = framing.view_in(scene, viewport, {{-1, 0.25F, 1}}).framing(outline_points(scene, mannequin.guide()));
  // A crouching figure is not blown up to the size of a standing one.
  const Vec3 back = camera.position - camera.target;
  camera.focal_length *= 1.5F;
  camera.position = camera.target + back.normalized() * std::max(1.4F * back.norm(), 4.2F);
  return framing.view_in(scene, viewport, camera);
}

}  // namespace limber::viewer
