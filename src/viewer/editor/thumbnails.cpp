#include "viewer/editor/thumbnails.h"

#include "posing/body_edits.h"

namespace limber::viewer {

int thumbnail_count() { return count(body_presets()) + count(hand_shapes()); }

View stage_thumbnail(Editor& mannequin, int index) {
  Scene& scene = mannequin.scene();
  const Vec2 size = Vec2::Constant(kThumbnailPixels);
  const Viewport viewport{size, {Vec2::Zero(), size}};
  if (index < count(body_presets())) {
    take_pose(scene, 0, pose_of(body_presets()[index]), 0);
    Camera camera = mannequin.framing()
                        .view_in(mannequin.scene(), viewport, {{-1, 0.25F, 1}})
                        .framing(outline_points(scene, mannequin.guide()));
    camera.focal_length *= 1.5F;
    camera.position = camera.target + (camera.position - camera.target).normalized() *
                                          std::max((camera.position - camera.target).norm(), 5.2F);
    return mannequin.framing().view_in(mannequin.scene(), viewport, camera);
  }
  BodyPreset raised = body_presets()[0];
  raised.arms[0] = {0, 90, -90, 90, 0, 0, hand_shapes()[index - count(body_presets())].name};
  take_pose(scene, 0, pose_of(raised), 0);
  const Vec3 palm = scene.world_position(scene.skeleton().find("leftHand")) + Vec3(-0.015F, 0.082F, 0.02F);
  return mannequin.framing().view_in(mannequin.scene(), viewport, {palm + Vec3(0.2F, 0.08F, 0.9F), palm, 94});
}

}  // namespace limber::viewer
