#include "camera/framing.h"

#include "camera/prop_extent.h"

namespace limber {

View Framing::view_in(const Scene& scene, const Viewport& viewport, const Camera& camera) const {
  if (std::exchange(content_revision_, scene.edit_count()) != scene.edit_count() || content_world_.isEmpty()) {
    content_world_ = extent_of_props(scene);
    for (const Mat4& world : scene.world_matrices()) content_world_.extend(origin_of(world));
  }
  const Vec3 margin = Vec3::Constant(0.3F * figure_size_);
  return {camera, scene.document().upright, scene.dimensions(), viewport,
          Box3(content_world_.min() - margin, content_world_.max() + margin)};
}

void Framing::reframe(const Scene& scene, const Camera& from) {
  framed_dimensions_ = scene.dimensions();
  framed_camera_ = view_in(scene, viewport_, from).framing(framed_points_);
}

void Framing::refit(const Scene& scene, const RigGuide& guide) {
  figure_size_ = guide.size;
  framed_points_ = outline_points(scene, guide);
  append_prop_vertices(scene, framed_points_);
  append_motion_points(scene, guide, framed_points_);
  reframe(scene, three_quarter_camera(scene.document().upright));
}

void Framing::set_viewport(const Scene& scene, const Viewport& viewport) {
  if (viewport.size == viewport_.size && viewport.free_area.isApprox(viewport_.free_area)) return;
  viewport_ = viewport;
  if (!framed_points_.empty()) reframe(scene, framed_camera_);
}

void Framing::follow_dimensions(const Scene& scene) {
  if (framed_dimensions_ != scene.dimensions()) reframe(scene, framed_camera_);
}

View picture_view(const Scene& scene, const Vec2& size, const std::optional<Camera>& camera) {
  if (camera) check_camera(*camera);
  const Viewport viewport{size, {Vec2::Zero(), size}};
  Framing framing;
  framing.set_viewport(scene, viewport);
  if (!camera && !scene.document().camera) framing.refit(scene, RigGuide(scene));
  return framing.view_in(scene, viewport, camera.value_or(framing.camera(scene)));
}

}  // namespace limber
