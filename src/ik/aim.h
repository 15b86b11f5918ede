#pragma once

#include "ik/chain.h"

// Turning links towards things: the steps that the chain solvers share.
namespace limber {

/// A step that is repeated heeds stiffness by making only part of its turn. One that is final cannot.
enum class Stiffness : std::uint8_t { OnlyIfRigid, Heeded };

/// Like arc(), for unit directions, but smooth where they are opposite. Some direction must be singular, and the
/// shortest arc picks the worst: an arm that swings overhead would spin on the way. This moves the singularity to
/// two points behind the limb, off its bend plane, and is the shortest arc in that plane and in front.
Quat swing_limb(const Vec3& from, const Vec3& to, const Vec3& normal);

/// Turns a link the shortest way, within its limits, so that `from_turned` points along `to_unturned`.
void aim_link(Chain& chain, int link, const Vec3& from_turned, const Vec3& to_unturned,
              Stiffness stiffness = Stiffness::OnlyIfRigid);

/// Aims the bones in order. `direction_for(index, position)` is told where the link is and says where its bone
/// should point, both in chain space. No joint gains any twist.
template <class DirectionFor>
void lay_bones(Chain& chain, DirectionFor direction_for, Stiffness stiffness = Stiffness::OnlyIfRigid) {
  Quat axes = Quat::Identity();
  Vec3 position = kZeroVector;
  for (int i = 0; i < count(chain.links); ++i) {
    const Link& link = chain.links[i];
    axes *= link.base;
    aim_link(chain, i, link.bone, axes.conjugate() * Vec3(direction_for(i, position)), stiffness);
    axes *= link.turn;
    position += axes * link.bone;
  }
}

/// If the bones' lengths cannot span the distance to the target, takes the nearest pose and returns true.
bool lay_out_of_reach(Chain& chain, const Vec3& target);

/// Turns the first link so that the end lies towards the target, the bend faces the pole, and the twist is added.
/// `normal_turned` is the normal of the chain's bend, in the first link's turned axes, and `unbent_end` is where
/// the end was before the solver bent the chain.
void aim_limb(Chain& chain, const ChainGoal& goal, const Vec3& normal_turned, const Vec3& unbent_end);

}  // namespace limber
