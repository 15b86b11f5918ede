#pragma once

#include "rig/skeleton.h"

// Finding limbs in a rig that does not mark them.
namespace limber {

/// Of a joint's children, the one that carries on most nearly straight, leaving twist and prop bones aside.
/// Needs only the skeleton's joints and children, so its constructor can call it.
int choose_main_child(const Skeleton& skeleton, int joint);

/// For a bone of a humanoid's arm or leg, the upper arm or thigh that it hangs from. Otherwise -1.
int mapped_limb_top(const Skeleton& skeleton, int joint);

/// The top of the joint's own limb: just below the nearest ancestor where limbs branch, or the highest posable
/// joint if there is none.
int limb_root(const Skeleton& skeleton, int joint);

/// By its name, or by limits that let it turn only about its own bone.
bool is_twist_bone(const Skeleton& skeleton, int joint);

/// The posable joint `bones` bones above, not counting twist bones; -1 if the root comes first.
int bones_above(const Skeleton& skeleton, int joint, int bones);

}  // namespace limber
