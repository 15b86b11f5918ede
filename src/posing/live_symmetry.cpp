#include "posing/live_symmetry.h"

#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "rig/loose_feet.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Of the figure's size: how far from its mirror image a pin may be, and still count as placed alike.
constexpr float kSamePlace = 0.02F;

}  // namespace

std::optional<LiveSymmetry> LiveSymmetry::of(const Scene& scene, int joint) {
  const Skeleton& skeleton = scene.skeleton();
  const Document& document = scene.document();
  LiveSymmetry live(skeleton, joints_of(document.figures[figure_of(document, joint)]));
  const std::vector<LooseFoot> feet = loose_feet(skeleton);
  const auto hung = [&](int j) {
    Vec3 unused = kZeroVector;
    hang_from_shin(skeleton, feet, scene.pose(), j, unused);
    return j;
  };
  if (!live.symmetry_.is_paired(hung(joint))) return std::nullopt;
  const int top = limb_root(skeleton, hung(joint));
  const int side = live.symmetry_.sides[hung(joint)];
  for (int j = live.shape_.range.first; j < live.shape_.range.end; ++j) {
    if (live.symmetry_.is_paired(j) && live.symmetry_.sides[j] == side && skeleton.is_within(hung(j), top))
      live.sources_.push_back(j);
  }

  Pose mirrored = scene.pose();
  live.mirror(skeleton, mirrored);
  for (const int pin : document.pins) {
    const float moved = (world_point(skeleton, mirrored, pin) - scene.world_position(pin)).norm();
    if (moved > kSamePlace * live.shape_.size) return std::nullopt;
  }
  return live;
}

void LiveSymmetry::mirror(const Skeleton& skeleton, Pose& pose) const {
  for (const int j : sources_) pose[symmetry_.partner(j)] = mirrored_local(skeleton, shape_, symmetry_, j, pose[j]);
}

void mirror_limb(Scene& scene, int joint) {
  const std::optional<LiveSymmetry> symmetry = LiveSymmetry::of(scene, joint);
  if (!symmetry) return;
  Pose pose = scene.pose();
  symmetry->mirror(scene.skeleton(), pose);
  strike_pose(scene, pose);
}

}  // namespace limber
