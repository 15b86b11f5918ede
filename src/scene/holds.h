#pragma once

#include "ik/problem.h"
#include "rig/loose_feet.h"
#include "scene/scene.h"

namespace limber {

/// The joints that a solve keeps in place, as its tasks: pins, planted feet, and the hand under a swivelling elbow.
class Holds {
 public:
  explicit Holds(const Skeleton& skeleton) : loose_feet_(loose_feet(skeleton)) {}
  explicit Holds(std::vector<LooseFoot> feet) : loose_feet_(std::move(feet)) {}

  /// The task that holds a joint at its place, by the joints from `root` down. A loose foot is held by its shin.
  Task position_task(const Scene& scene, const PinPlace& place, int root) const;

  /// Holds each of the joints that lies on or below `root`, at Scene::place_to_hold(). Its place is hard. So is the way
  /// that a humanoid's foot faces, so that it stays flat; any other joint keeps its facing as far as its limits let it.
  /// A joint that `moved_joint` or another held joint hangs from is free to turn.
  void add(const Scene& scene, std::span<const int> joints, int root, int moved_joint, Problem& problem);
  /// For one joint, whose facing gives way even if it is a foot.
  void add_yielding(const Scene& scene, int joint, int root, Problem& problem);
  /// Notes a place that the caller's own tasks hold.
  void remember(const PinPlace& place) { places_.push_back(place); }

  /// Once a solve has changed `before` into `pose`: loose feet follow their shins, and held ones keep their facing.
  void carry_loose_feet(const Skeleton& skeleton, Dimensions dimensions, const Pose& before, Pose& pose) const;

  /// The held joint that a task is for, or -1.
  int joint_of(const Task& task) const;
  std::span<const PinPlace> places() const { return places_; }
  std::span<const LooseFoot> feet() const { return loose_feet_; }

 private:
  void hold(const Scene& scene, int joint, int root, std::optional<Rank> facing, Problem& problem);

  std::vector<LooseFoot> loose_feet_;
  std::vector<PinPlace> places_;
};

/// Turns a joint, as far as its limits allow, to face this way in the world.
void face(const Skeleton& skeleton, Pose& pose, int joint, const Quat& orientation_world, Dimensions dimensions);

/// If the place's joint is one of these feet, or below one, moves and turns that foot to put the joint there.
void place_loose_foot(const Skeleton& skeleton, std::span<const LooseFoot> feet, const PinPlace& place,
                      Dimensions dimensions, Pose& pose);

}  // namespace limber
