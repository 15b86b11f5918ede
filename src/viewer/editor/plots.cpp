#include "viewer/editor/plots.h"

#include "math/rotation.h"

namespace limber::viewer {
namespace {

/// Of all the angles that give a rotation, those nearest the last ones.
Vec3 angles_near(const Quat& rotation, const Vec3& last) {
  const Vec3 first = to_euler(rotation, last.x());
  std::array options = {first, other_euler(first)};
  for (Vec3& angles : options) {
    for (int k = 0; k < 3; ++k) angles[k] = wrapped_near(angles[k], last[k]);
  }
  return options[(options[1] - last).norm() < (options[0] - last).norm() ? 1 : 0];
}

}  // namespace

std::vector<Vec3> plot_track(const Scene& scene, TrackId id, double start_frame, double end_frame, int steps) {
  const Curve* const curve = scene.active_clip() == nullptr ? nullptr : scene.active_clip()->find(id);
  if (curve == nullptr) return {};
  const Transform rest = id.is_of_joint() ? scene.skeleton()[id.owner].rest : Transform{};
  std::vector<Vec3> points(steps + 1);
  Vec3 angles = kZeroVector;
  for (int step = 0; step <= steps; ++step) {
    std::array<float, 4> value{};
    curve->sample(std::lerp(start_frame, end_frame, static_cast<double>(step) / steps) / scene.document().fps, value);
    if (curve->is_rotation) {
      angles = angles_near(rest.rotation.conjugate() * Quat(value.data()), angles);
      points[step] = angles * degrees(1);
    } else {
      points[step] = Vec3(value.data()) - rest.translation;
    }
  }
  return points;
}

}  // namespace limber::viewer
