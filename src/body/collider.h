#pragma once

#include "body/volumes.h"
#include "ik/problem.h"

namespace limber {

/// What a solve is to keep out of what.
struct CollisionScope {
  /// The spheres of this joint and those below it are kept out.
  int root = -1;
  /// The limbs below these joints are left to make way in a later solve. -1 is none.
  std::array<int, 3> spared = {-1, -1, -1};
  /// Otherwise only the floor and other figures count.
  bool heeds_own_body = true;
  /// The legs are kept out of each other and of the seat, though all are below the root. No other such parts are.
  bool parts_legs = false;
};

/// Keeps one figure's spheres out of the floor and of every figure's solids, as half-spaces for the constraint solver.
/// A half-space touches its convex solid, so what keeps to it keeps out; it is made again as the sphere slides on.
class Collider {
 public:
  /// `others` are the other figures' volumes, and all must outlive this. What overlaps in `start` gets no deeper.
  Collider(const Skeleton& skeleton, const Pose& start, const Volumes& own, std::span<const Volumes* const> others,
           const Vec3& up_world, float floor_height, float unit);

  /// What overlaps in this pose, too, may overlap as far.
  void allow_overlaps_of(const Skeleton& skeleton, const Pose& pose);

  /// The other calls go by this pose.
  void place(const Skeleton& skeleton, const Pose& pose);

  struct Contact {
    Vec3 normal_world;
    /// Negative by as much as it is deeper than it may be.
    float gap;
    /// The joint of what it meets, or -1 for the floor.
    int obstacle;
    /// What is kept out: a sphere's centre, or a hull's corner.
    int joint = -1;
    Vec3 point_local = Vec3::Zero();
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

  /// What a point is nearest, of the floor and of the solids that are not below `root`.
  Contact nearest_to(const Skeleton& skeleton, const Vec3& point_world, int root, bool heeds_floor) const;

 private:
  struct PlacedSolid {
    const Volumes::Solid* solid;
    /// From the world to the hull's space, which keeps lengths.
    Mat4 to_hull;
    Vec3 centre_world;
    bool is_own;
  };
  struct Placement {
    std::vector<Vec3> centres_world;
    std::vector<PlacedSolid> solids;
  };

  Contact contact_with(const PlacedSolid& placed, const Vec3& point_world) const;
  /// The height above the floor of a solid's lowest corner, and that corner in the hull's space.
  std::pair<float, Vec3> lowest_corner(const PlacedSolid& placed) const;
  void add_corner_contact(int solid);
  bool may_meet(const Volumes::Sphere& sphere, const PlacedSolid& placed) const;

  const Volumes* own_;
  Vec3 up_world_;
  float floor_height_;
  float unit_;
  std::vector<Mat4> world_;
  /// The poses whose overlaps are allowed.
  std::vector<Placement> starts_;
  Placement now_;
  std::vector<Contact> contacts_;
};

}  // namespace limber
