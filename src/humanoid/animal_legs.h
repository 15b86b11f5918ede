#pragma once

#include "humanoid/evidence.h"

namespace limber {

struct AnimalLeg {
  /// The highest joint that is this leg's alone.
  int top;
  /// The joint that the foot hangs from or, if the foot is loose, should.
  int shin;
  int foot;
  /// Not zero where the last bone runs down to the floor, and so is both shin and foot: that bone's end.
  Vec3 ankle_local = kZeroVector;
};

/// The paired limbs, of two bones or more, on which a figure stands. `model` may be null.
std::vector<AnimalLeg> find_animal_legs(const Skeleton& skeleton, JointRange range, const Model* model,
                                        const Vec3& up_world);

}  // namespace limber
