#pragma once

#include "rig/skeleton.h"

// Some rigs hang their feet from the root, for the IK of the tool that made them. Posing treats such a foot as if it
// hung from its shin.
namespace limber {

struct LooseFoot {
  int foot;
  int shin;
};

/// By their humanoid names.
std::vector<LooseFoot> loose_feet(const Skeleton& skeleton);

/// The last joint that a chain from `root` turns to move `end`: `end` itself if it hangs from `root`, or else, if it is
/// a loose foot or below one, that foot's shin. `root` may be -1, for none.
int chain_end_for(const Skeleton& skeleton, int root, int end);

/// A point of `joint`, in the space of another.
Vec3 point_in(const Skeleton& skeleton, const Pose& pose, int other, int joint, const Vec3& point_local = kZeroVector);

/// If the joint is a loose foot or below one, makes it the shin, and the point the same place in the shin's space.
void hang_from_shin(const Skeleton& skeleton, std::span<const LooseFoot> feet, const Pose& pose, int& joint,
                    Vec3& point_local);

/// Moves each foot as its shin has moved since `before`, unless the foot itself was edited.
void carry_feet(const Skeleton& skeleton, std::span<const LooseFoot> feet, const Pose& before, Pose& pose);

}  // namespace limber
