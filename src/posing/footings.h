#pragma once

#include "posing/rig_guide.h"
#include "scene/holds.h"

namespace limber {

/// The planted feet of one drag. They stay where they stand, and let go as the body is lifted.
class Footings {
 public:
  explicit Footings(float leg_length) : leg_length_(leg_length) {}

  /// Adds the tasks that hold a foot, by the joints from `root` down. The ball of the foot stays, and so does the rest
  /// until the ankle can bend no further. Unless it `lifts`, it stays however far the drag rises.
  void plant(const Scene& scene, const Sole& sole, int root, bool lifts, Holds& holds, Problem& problem);
  bool has(const Sole& sole) const { return std::ranges::count(footings_, sole.foot, &Footing::foot) > 0; }

  /// Sets how firmly each foot holds, for a drag that has risen this far. Returns whether any still does.
  bool grip(float rise, Problem& problem) const;

 private:
  struct Footing {
    int foot;
    int task;
    /// How far the drag may rise before the leg is straight.
    float headroom;
    bool keeps_flat;
    bool lifts;
  };

  std::vector<Footing> footings_;
  float leg_length_;
};

}  // namespace limber
