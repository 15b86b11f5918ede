#pragma once

#include "retargeting/rig.h"

namespace limber::retargeting {

/// The outermost points of the flesh that moves with a bone, from the bone's joint, as the figure stands.
struct Hull {
  /// Four points, one in each row.
  using Block = Eigen::Matrix<float, 4, 3>;

  std::vector<Block> blocks;
  /// Of a sphere about the joint that holds them all.
  float radius = 0;
};

/// For each bone. `carriers` has, for each joint of the skeleton, the bone that it moves with, or -1. Flesh is what
/// Underside takes it to be. `extra_points` join the hulls of their bones.
std::array<Hull, kHumanoidBones> hulls_of(const Rig& rig, std::span<const int> carriers,
                                          std::span<const std::pair<int, Vec3>> extra_points);

/// The height of the hulls' lowest point, as the figure stands.
float lowest_of(const Rig& rig, std::span<const Hull> hulls);

}  // namespace limber::retargeting
