#pragma once

#include "base/function_ref.h"
#include "scene/scene.h"

// Keeping hands on what they hold. A Scene does this after every change to its pose, through PropRules.
namespace limber {

/// Two joints that move as one: they hold the same prop, or each other.
struct GripPair {
  /// The follower's frame, from the leader's.
  Transform follower_local;
  int leader;
  int follower;
};

std::vector<GripPair> grip_pairs(const Document& document);

/// Whether a joint of any pair lies on or below `top`.
bool has_paired_joint(const Document& document, int top);

/// Moves the follower's limb to the leader and, as far as that falls short, the leader's to the follower. Returns
/// whether they met.
bool join_pair(const Scene& scene, const GripPair& pair, Pose& pose);

/// Moves a whole figure over the floor, by the level part of a shift. Returns false, and moves nothing, if a pin or a
/// handle holds it.
bool slide_figure(const Scene& scene, int figure, const Vec3& shift_world, Pose& pose);

/// Whether a pair has visibly come apart in this pose.
bool is_any_grip_torn(const Scene& scene, const Pose& pose);

/// While one lives, changes to a pose are left as they are made.
class GripsSuspended {
 public:
  GripsSuspended();
  ~GripsSuspended();
  GripsSuspended(const GripsSuspended&) = delete;
  GripsSuspended& operator=(const GripsSuspended&) = delete;
};

/// Changes who holds what, and strikes the pose that goes with it.
void change_grips(Scene& scene, const Pose& pose, FunctionRef<void(Document&)> change);

/// Throws if the joint already follows a prop or holds a hand.
void check_free_to_follow(const Document& document, int joint);

/// Ends the grips and clasps that `lets_go` picks, as let_go() does, and opens the hands that are left empty.
void release_grips(Scene& scene, FunctionRef<bool(const Prop* prop, int joint)> lets_go);

}  // namespace limber
