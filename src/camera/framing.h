#pragma once

#include "camera/view.h"
#include "posing/rig_guide.h"

namespace limber {

/// How a scene is seen: through its own camera or, while it has none, through one that frames its figures.
class Framing {
 public:
  /// Frames the figures and the props afresh, from a little above and to one side. A clip is framed whole.
  void refit(const Scene& scene, const RigGuide& guide);
  /// These keep the direction, and what was last framed.
  void set_viewport(const Scene& scene, const Viewport& viewport);
  void follow_dimensions(const Scene& scene);

  Camera camera(const Scene& scene) const { return scene.document().camera.value_or(framed_camera_); }
  View view(const Scene& scene) const { return view_in(scene, viewport_, camera(scene)); }
  View view_in(const Scene& scene, const Viewport& viewport, const Camera& camera) const;
  /// The depth range leaves room for a figure of this size around the joints.
  void set_figure_size(float size) { figure_size_ = size; }

 private:
  void reframe(const Scene& scene, const Camera& from);

  Viewport viewport_;
  Camera framed_camera_;
  std::vector<Vec3> framed_points_;
  Dimensions framed_dimensions_ = Dimensions::Three;
  float figure_size_ = 1;
  /// Around the joints and the props, as of that edit. A frame asks for the view many times.
  mutable Box3 content_world_;
  mutable std::uint32_t content_revision_ = 0;
};

/// The view of a picture of this size, in pixels: through `camera`, or the scene's, or one that frames the figures.
View picture_view(const Scene& scene, const Vec2& size, const std::optional<Camera>& camera);

}  // namespace limber
