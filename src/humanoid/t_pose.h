#pragma once

#include "humanoid/bones.h"

// A T-pose for a humanoid whose rest pose does not show how it stands.
namespace limber {

/// The first pose, with each joint's mean rotation.
Pose mean_pose(std::span<const Pose> poses);

struct TPoseOptions {
  /// Default: the world's axis along which the figure mostly stands in the poses.
  std::optional<Vec3> up_world;
  /// The rig's bones all rest along one axis, so the spine, the collar bones and the feet need placing too.
  bool has_no_pose = false;
};

/// Turns the joints so that the figure stands along one of the world's axes, and faces along another, with its arms
/// straight out and its palms down. `poses` show it in motion, and tell the way that its elbows and knees bend.
/// Nothing if a foot is loose, as no turn of the leg would bring that along.
std::optional<Pose> t_pose_of(const Skeleton& skeleton, const BoneMap& map, std::span<const Pose> poses,
                              const TPoseOptions& options);

}  // namespace limber
