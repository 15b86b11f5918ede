#pragma once

#include "scene/document.h"

namespace limber {

/// The shorter side of the frame that a focal length is for.
inline constexpr float kFrameMillimetres = 24;

/// In CSS pixels from the top left, like every screen position here.
struct Viewport {
  Vec2 size{300, 150};
  /// The part that no panel covers. The camera looks at its middle.
  Eigen::AlignedBox2f free_area{Vec2::Zero(), Vec2(300, 150)};
  /// Of one tile of a picture, or of a view with a frame in it: the whole picture. Empty: the viewport is all there is.
  Eigen::AlignedBox2f picture;
  /// Shrinks the view while panels take some of the height, so that what was in sight stays in sight.
  float scale = 1;

  Eigen::AlignedBox2f whole() const { return picture.isEmpty() ? Eigen::AlignedBox2f(Vec2::Zero(), size) : picture; }
};

/// A camera looking through a viewport: in perspective in 3D, and straight along Z in 2D.
class View {
 public:
  /// `content_world` is what must not be clipped.
  View(const Camera& camera, const Quat& upright, Dimensions dimensions, const Viewport& viewport,
       const Box3& content_world);

  Vec2 project(const Vec3& point_world) const;
  /// The point under a pixel that is as far away as `anchor_world`.
  Vec3 unproject(const Vec2& pixel, const Vec3& anchor_world) const;
  /// Along the line of sight; not positive for a point behind the camera.
  float depth(const Vec3& point_world) const { return is_flat_ ? distance_ : (eye_ - point_world).dot(back_); }
  float pixels_per_unit(const Vec3& point_world) const;
  /// A unit vector from a point towards the viewer.
  Vec3 towards_eye(const Vec3& point_world) const { return is_flat_ ? back_ : direction_or(eye_ - point_world, back_); }
  Mat4 world_to_clip() const;

  /// The same view, in a viewport that shows more or less of the same picture.
  View through(const Viewport& viewport) const {
    View view = *this;
    view.viewport_ = viewport;
    return view;
  }

  /// These give the moved camera.
  Camera orbited(const Vec2& by_pixels) const;
  Camera panned(const Vec2& by_pixels) const;
  /// What is under the pixel stays there.
  Camera zoomed(float factor, const Vec2& about_pixel) const;
  /// From the same direction, with all of the points in the free area.
  Camera framing(std::span<const Vec3> points_world) const;

  const Vec3& right() const { return right_; }
  const Vec3& up() const { return up_; }
  const Vec3& back() const { return back_; }
  const Vec3& eye() const { return eye_; }
  const Viewport& viewport() const { return viewport_; }
  float focal_pixels() const { return focal_pixels_; }
  bool is_flat() const { return is_flat_; }

 private:
  Camera camera_;
  Viewport viewport_;
  Box3 content_world_;
  Vec3 sky_;
  Vec3 right_;
  Vec3 up_;
  Vec3 back_;
  Vec3 eye_;
  float distance_;
  float focal_pixels_;
  bool is_flat_;
};

/// A little above and to one side of the figures' front.
Camera three_quarter_camera(const Quat& upright);

}  // namespace limber
