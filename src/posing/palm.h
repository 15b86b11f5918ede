#pragma once

#include "figures/built_in_props.h"
#include "posing/rig_guide.h"

// How a humanoid's hand lies on what it holds.
namespace limber {

struct Palm {
  /// Nothing unless the joint is a humanoid's hand, or the forearm of an arm that has no joint for one.
  static std::optional<Palm> of(const Scene& scene, int joint);

  /// Where a prop is, from the hand's joint, when this hand takes it after `earlier_hands`. `roll_degrees` is on top of
  /// the grip's own.
  Transform prop_local(const PropGrip& grip, int earlier_hands, float roll_degrees, Dimensions dimensions) const;
  /// From 0, for straight fingers, to 1, for a fist.
  float curl_around(const PropGrip& grip) const;
  void curl_fingers(const Scene& scene, float curl, Pose& pose) const;

  /// From the hand's joint's axes to the T-pose's, in which the palm faces down.
  const Quat& t_axes() const { return body->t_axes[bone]; }

  /// It keeps its RigGuide alive.
  std::shared_ptr<const Humanoid> body;
  /// In the T-pose's axes and world units: from the joint to the wrist, and from there to the knuckles.
  Vec3 wrist;
  Vec3 knuckles;
  Side side;
  int bone;
};

/// The curls of fingers that hold another hand, and of those that have let go.
inline constexpr float kClaspCurl = 0.5F;
inline constexpr float kReleasedCurl = 0.25F;

/// With the prop's scale, in world units. A prop that has none of its own is held like a tool if it is long and thin,
/// and otherwise by its sides. `hand_length` is from the wrist to the knuckles.
PropGrip grip_of(const Prop& prop, float hand_length);

}  // namespace limber
