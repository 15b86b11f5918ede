#include "io/upright.h"

#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/names.h"

namespace limber {
namespace {

struct Centroid {
  Vec3 sum = kZeroVector;
  float size = 0;

  void add(const Vec3& point) {
    sum += point;
    ++size;
  }
  /// Zero if either is empty.
  Vec3 direction_to(const Centroid& other) const {
    if (size == 0 || other.size == 0) return kZeroVector;
    return direction_or(other.sum / other.size - sum / size, kZeroVector);
  }
};

/// Unit vectors in the world, or zero where the names do not tell.
struct Bearings {
  Vec3 feet_to_hips;
  Vec3 hips_to_head;
  Vec3 right_to_left;
};

Bearings bearings_of(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Mat4> world;
  forward_kinematics(skeleton, pose, world);
  Centroid head;
  Centroid hips;
  Centroid feet;
  Centroid left;
  Centroid right;
  for (int j = 0; j < skeleton.size(); ++j) {
    const Joint& joint = skeleton[j];
    if (!joint.posable || is_control_name(joint.name)) continue;
    const std::vector<std::string> words = words_of(joint.humanoid.empty() ? joint.name : joint.humanoid);
    const Vec3 at = origin_of(world[j]);
    if (has_word(words, {"head", "neck"})) head.add(at);
    if (has_word(words, {"hips", "hip", "pelvis", "thigh", "upperleg", "upleg", "lfemur", "rfemur"})) hips.add(at);
    if (has_word(words, {"foot", "ankle", "lfoot", "rfoot"})) feet.add(at);
    // Hands and feet can cross over; what they hang from cannot.
    if (!has_word(words, {"shoulder", "clavicle", "collar", "up", "upper", "upperarm", "upperleg", "thigh", "hip"}))
      continue;
    if (has_word(words, {"left", "l"})) left.add(at);
    if (has_word(words, {"right", "r"})) right.add(at);
  }
  return {feet.direction_to(hips), hips.direction_to(head), right.direction_to(left)};
}

Vec3 nearest_axis(const Vec3& direction) {
  int best = 1;
  for (const int k : {2, 0}) {
    if (std::abs(direction[k]) > std::abs(direction[best])) best = k;
  }
  Vec3 axis = kZeroVector;
  axis[best] = direction[best] < 0 ? -1 : 1;
  return axis;
}

Quat standing_on(const Vec3& up, const Vec3& right_to_left) {
  const Quat stood = arc(up, kUnitY);
  const Vec3 leftwards = nearest_axis(stood * right_to_left);
  return leftwards.y() != 0 ? stood : arc(leftwards, kUnitX, kUnitY) * stood;
}

}  // namespace

std::optional<Quat> upright_of_biped(const Skeleton& skeleton, const Pose& pose) {
  const Bearings bearings = bearings_of(skeleton, pose);
  const Vec3 up = nearest_axis(bearings.hips_to_head);
  if (up.dot(bearings.hips_to_head) < 0.8F || up.dot(bearings.feet_to_hips) < 0.8F) return std::nullopt;
  return standing_on(up, bearings.right_to_left);
}

Quat upright_of(const Skeleton& skeleton, const Pose& pose) {
  if (const std::optional<Quat> biped = upright_of_biped(skeleton, pose)) return *biped;
  const Bearings bearings = bearings_of(skeleton, pose);
  for (const Vec3& up : {bearings.feet_to_hips, bearings.hips_to_head}) {
    if (up != kZeroVector) return standing_on(nearest_axis(up), bearings.right_to_left);
  }
  const Vec3 size = joint_bounds(skeleton, pose).sizes();
  return standing_on(size.z() > 2 * size.y() ? kUnitZ : kUnitY, bearings.right_to_left);
}

}  // namespace limber
