#include "camera/view.h"

#include "math/rotation.h"

namespace limber {
namespace {

constexpr float kRadiansPerPixel = 0.007F;
constexpr float kSteepest = radians(88);

}  // namespace

View::View(const Camera& camera, const Quat& upright, Dimensions dimensions, const Viewport& viewport,
           const Box3& content_world)
    : camera_(camera),
      viewport_(viewport),
      content_world_(content_world),
      sky_(upright.conjugate() * kUnitY),
      distance_((camera.position - camera.target).norm()),
      focal_pixels_(camera.focal_length / kFrameMillimetres * viewport.whole().sizes().minCoeff() * viewport.scale),
      is_flat_(dimensions == Dimensions::Two) {
  const Vec3 front = upright.conjugate() * kUnitZ;
  back_ =
      is_flat_ ? Vec3(0, 0, front.z() < -0.5F ? -1.0F : 1.0F) : direction_or(camera.position - camera.target, front);
  const Vec3 sideways = sky_.cross(back_);
  right_ = sideways.norm() > 1e-3F ? sideways.normalized() : Vec3(upright.conjugate() * kUnitX);
  up_ = back_.cross(right_);
  eye_ = camera.target + back_ * distance_;
}

float View::pixels_per_unit(const Vec3& point_world) const {
  return focal_pixels_ / std::max(depth(point_world), 1e-4F * distance_);
}

Vec2 View::project(const Vec3& point_world) const {
  const Vec3 offset = point_world - eye_;
  return viewport_.free_area.center() + Vec2(offset.dot(right_), -offset.dot(up_)) * pixels_per_unit(point_world);
}

Vec3 View::unproject(const Vec2& pixel, const Vec3& anchor_world) const {
  const Vec2 shift = (pixel - project(anchor_world)) / pixels_per_unit(anchor_world);
  return anchor_world + right_ * shift.x() - up_ * shift.y();
}

Mat4 View::world_to_clip() const {
  const auto along = [&](const Vec3& axis) {
    return Eigen::RowVector4f(axis.x(), axis.y(), axis.z(), -axis.dot(eye_));
  };
  const Eigen::RowVector4f ahead = along(-back_);
  const Eigen::RowVector4f one(0, 0, 0, 1);
  const float middle = (eye_ - content_world_.center()).dot(back_);
  const float radius = 2 * content_world_.diagonal().norm();
  const Vec2 centre_clip = (2 * viewport_.free_area.center().cwiseQuotient(viewport_.size)) - Vec2::Ones();

  Mat4 matrix;
  if (is_flat_) {
    matrix.row(3) = one;
    matrix.row(2) = (ahead - one * middle) / radius;
  } else {
    const float far = std::max(middle, 0.0F) + radius;
    const float near = std::max(middle - radius, 0.02F * std::min(distance_, far));
    matrix.row(3) = ahead;
    matrix.row(2) = (ahead * (far + near) - one * (2 * far * near)) / (far - near);
  }
  const float scale = 2 * focal_pixels_ / (is_flat_ ? distance_ : 1);
  matrix.row(0) = along(right_) * (scale / viewport_.size.x()) + matrix.row(3) * centre_clip.x();
  matrix.row(1) = along(up_) * (scale / viewport_.size.y()) - matrix.row(3) * centre_clip.y();
  return matrix;
}

Camera View::orbited(const Vec2& by_pixels) const {
  const float pitch = std::asin(std::clamp(back_.dot(sky_), -1.0F, 1.0F));
  const float raise = std::clamp(pitch + (by_pixels.y() * kRadiansPerPixel), -kSteepest, kSteepest) - pitch;
  const Vec3 back = rotation_about(sky_, -by_pixels.x() * kRadiansPerPixel) * (rotation_about(right_, -raise) * back_);
  return {camera_.target + back * distance_, camera_.target, camera_.focal_length};
}

Camera View::panned(const Vec2& by_pixels) const {
  const Vec3 shift = (up_ * by_pixels.y() - right_ * by_pixels.x()) * (distance_ / focal_pixels_);
  return {camera_.position + shift, camera_.target + shift, camera_.focal_length};
}

Camera View::zoomed(float factor, const Vec2& about_pixel) const {
  const float size = content_world_.diagonal().norm();
  const float nearest = std::min(distance_, std::max(0.01F * size, 1e-4F * camera_.target.norm()));
  const float scale = std::clamp(distance_ / factor, nearest, std::max(distance_, 100 * size)) / distance_;
  const Vec3 fixed = unproject(about_pixel, camera_.target);
  return {fixed + (camera_.position - fixed) * scale, fixed + (camera_.target - fixed) * scale, camera_.focal_length};
}

Camera View::framing(std::span<const Vec3> points_world) const {
  Box3 box_view;
  for (const Vec3& point : points_world) box_view.extend(Vec3(point.dot(right_), point.dot(up_), point.dot(back_)));
  const Vec3 middle = box_view.center();
  const Vec3 target = right_ * middle.x() + up_ * middle.y() + back_ * middle.z();
  const Vec2 sizes = viewport_.free_area.sizes();
  // The width is scaled too, so that they still fit when the panels close.
  // A picture has no toolbar over it, and is framed alike at any size.
  const float clear_height = viewport_.picture.isEmpty() ? (sizes.y() / 2) - 56 : sizes.y();
  const Vec2 room =
      Vec2(0.42F * sizes.x() * viewport_.scale, std::clamp(clear_height, 0.3F * sizes.y(), 0.41F * sizes.y()))
          .cwiseMax(1);
  float distance = std::max(0.1F * content_world_.diagonal().norm(), 1e-4F * target.norm());
  for (const Vec3& point : points_world) {
    const Vec3 offset = point - target;
    const float share = std::max(std::abs(offset.dot(right_)) / room.x(), std::abs(offset.dot(up_)) / room.y());
    distance = std::max(distance, (share * focal_pixels_) + (is_flat_ ? 0 : offset.dot(back_)));
  }
  return {target + (camera_.position - camera_.target) * (distance / distance_), target, camera_.focal_length};
}

Camera three_quarter_camera(const Quat& upright) { return {.position = upright.conjugate() * Vec3(0.3F, 0.16F, 1)}; }

}  // namespace limber
