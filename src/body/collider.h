#pragma once

#include "body/scenery.h"
#include "body/volumes.h"
#include "ik/problem.h"

namespace limber {

/// A contact's obstacle for a prop's id, and the id for such an obstacle.
constexpr int prop_obstacle(int id) { return -2 - id; }

/// What a solve is to keep out of what.
struct CollisionScope {
  /// The spheres of this joint and those below it are kept out.
  int root = -1;
  /// The limbs below these joints are left to make way in a later solve. -1 is none.
  std::array<int, 3> spared = {-1, -1, -1};
  /// Otherwise only the scenery and other figures count.
  bool heeds_own_body = true;
  /// The legs are kept out of each other and of the seat, though all are below the root. No other such parts are.
  bool parts_legs = false;
};

/// Keeps one figure's spheres out of its scenery and of every figure's solids, as half-spaces for the constraint
/// solver. A half-space touches its convex solid, so what keeps to it keeps out; it is made again as the sphere slides
/// on.
class Collider {
 public:
  /// `others` are the other figures' volumes, and all volumes must outlive this. What overlaps in `start` gets no
  /// deeper.
  Collider(const Skeleton& skeleton, const Pose& start, const Volumes& own, std::span<const Volumes* const> others,
           Scenery scenery, float unit);

  const Scenery& scenery() const { return scenery_; }

  /// What overlaps in this pose, too, may overlap as far.
  void allow_overlaps_of(const Skeleton& skeleton, const Pose& pose);

  /// The solids of this joint, and of those below it, are no longer in the way.
  void pass_through(const Skeleton& skeleton, int joint);

  /// The other calls go by this pose.
  void place(const Skeleton& skeleton, const Pose& pose);
  /// From now on place() leaves the other figures as this pose has them, so that a crowd costs it nothing.
  void fix_others(const Skeleton& skeleton, const Pose& pose);

  struct Contact {
    Vec3 normal_world;
    /// Negative by as much as it is deeper than it may be.
    float gap;
    /// The joint of what it meets; or -1 for the floor, and less for a prop: see prop_obstacle().
    int obstacle;
    /// What is kept out: a sphere's centre, or a hull's corner.
    int joint = -1;
    Vec3 point_local = kZeroVector;
    /// It is a leg's, and gives way to a planted foot or a pin, though not to a drag.
    bool yields = false;
  };
  /// The nearest of those that are near, nearest first. Valid until the next call.
  std::span<const Contact> find_contacts(const Skeleton& skeleton, const CollisionScope& scope);
  /// Whether none of the last that were found is too deep.
  bool is_clear() const;
  /// By how much the deepest of them is, or zero.
  float depth() const { return contacts_.empty() ? 0 : std::max(-contacts_[0].gap, 0.0F); }
  /// A task for each of the last that were found: a hard one, unless it yields.
  void add_tasks(Problem& problem) const;
  std::span<const Contact> contacts() const { return contacts_; }

  /// What a point is nearest, of the scenery and of the solids that are not below `root`.
  Contact nearest_to(const Skeleton& skeleton, const Vec3& point_world, int root, bool heeds_scenery) const;

 private:
  struct PlacedSolid : PlacedHull {
    /// Null for a part of a prop.
    const Volumes::Solid* solid;
    int obstacle;
    bool is_own;
    bool is_ignored = false;
  };
  struct Placement {
    std::vector<Vec3> centres_world;
    std::vector<PlacedSolid> solids;
  };

  void place_others(const Skeleton& skeleton, const Pose& pose);
  void place_solids(std::span<PlacedSolid> solids) const;
  Contact contact_with(const PlacedSolid& placed, const Vec3& point_world) const;
  /// The height above the floor of a solid's lowest corner, and that corner in the hull's space.
  std::pair<float, Vec3> lowest_corner(const PlacedSolid& placed) const;
  void add_corner_contact(int solid);
  bool may_meet(const Volumes::Sphere& sphere, const PlacedSolid& placed) const;

  const Volumes* own_;
  std::vector<const Volumes*> others_;
  /// The pose that the others were last placed in.
  Pose others_pose_;
  bool are_others_fixed_ = false;
  Scenery scenery_;
  float unit_;
  std::vector<Mat4> world_;
  /// The poses whose overlaps are allowed.
  std::vector<Placement> starts_;
  Placement now_;
  std::vector<Contact> contacts_;
};

}  // namespace limber
