#pragma once

#include "posing/floor.h"
#include "scene/holds.h"

namespace limber {

/// The planted feet of one drag. They stay where they stand, and let go as the body is lifted.
class Footings {
 public:
  explicit Footings(float leg_length) : leg_length_(leg_length) {}

  /// Adds the tasks that hold a foot, by the joints from `root` down. The ball of the foot stays, and so does the rest
  /// until the ankle can bend no further. Unless it `lifts`, it stays however far the drag rises.
  void plant(const Scene& scene, const Sole& sole, int root, bool lifts, Holds& holds, Problem& problem);
  bool empty() const { return footings_.empty(); }
  bool has(const Sole& sole) const { return std::ranges::count(footings_, sole.foot, &Footing::foot) > 0; }

  /// Sets how firmly each foot holds, for a drag that has risen this far. Returns whether any still does.
  bool grip(float rise, Problem& problem) const;

  /// Hips that come down behind the feet sit, and the feet slide forward to make room. Ahead of them, they kneel.
  /// `shift_world` is the hips' since the drag began.
  void make_room_for_seat(const Vec3& shift_world, const Vec3& forward_world, const Floor& floor,
                          Problem& problem) const;

  /// Call after plant(). A bent leg's heel that is off the floor is to come down as the body rises.
  void note_lifted_heel(const Scene& scene, const Sole& sole, const Floor& floor);
  void lower_heels(const Skeleton& skeleton, float rise, Problem& problem, Pose& preferred) const;

 private:
  struct Heel {
    Quat lifted_world;
    Quat flat_world;
    Quat toes_local;
    int footing;
    int toes;
  };

  struct Footing {
    /// As the drag began.
    Vec3d planted_world;
    Vec3 hip_world;
    Vec3 ankle_world;
    int foot;
    int task;
    /// How far the drag may rise before the leg is straight.
    float headroom;
    bool keeps_flat;
    bool lifts;
  };

  std::vector<Footing> footings_;
  std::vector<Heel> heels_;
  float leg_length_;
};

}  // namespace limber
