#pragma once

#include "body/hull.h"
#include "body/proportions.h"
#include "mesh/model.h"

namespace limber {

/// A humanoid as a solid. Each part is both a hull, which others must stay out of, and a few spheres, which must stay
/// out of others.
struct Volumes {
  /// Fitted to the model's mesh or, if that is null, to the figure's proportions. Hair, skirts and props are left out.
  Volumes(const Skeleton& skeleton, JointRange range, const Humanoid& body, const Proportions& proportions,
          const Model* model);

  struct Sphere {
    Vec3 centre_local;
    /// In world units.
    float radius;
    int joint;
    /// For a finger, the hand.
    int bone;
    /// It is at the top of a limb, which is sunk in the trunk however it turns.
    bool is_socketed = false;
    /// It is of a foot, or reaches an ankle. A sole's pads keep those above the floor.
    bool is_of_sole = false;
  };

  struct Solid {
    /// In world units, from the joint and in the axes of the bone's bearing.
    Hull hull;
    /// From the joint's space to the hull's.
    Mat3 from_joint;
    int joint;
    int bone;
  };

  std::vector<Sphere> spheres;
  std::vector<Solid> solids;
  /// The figure's.
  JointRange joints;
};

/// Of the three bones of an arm, or the four of a leg.
inline bool is_of_arm(int bone) { return part_of(bone) >= Part::UpperArm && part_of(bone) <= Part::Hand; }
inline bool is_of_leg(int bone) { return part_of(bone) >= Part::UpperLeg && part_of(bone) <= Part::Toes; }

}  // namespace limber
