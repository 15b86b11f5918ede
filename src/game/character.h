#pragma once

#include "humanoid/bones.h"
#include "ik/goal.h"

// IK over a game's own animation: a look, two hands and two feet, in closed form. Nothing is kept between frames, and
// nothing is allocated.
namespace limber::game {

struct Target {
  /// In the space of `carrier`, one of the character's bones, or else in the world, from the base's origin.
  Vec3 point = kZeroVector;
  int carrier = -1;
  /// From 0 to 1. With a negative one there is no target.
  float weight = -1;
};

/// What lies under a foot.
struct Ground {
  /// Along the world's Y, above the floor that the animation was made on.
  float rise = 0;
  Vec3 normal_world = kUnitY;
};

/// Of each pair, the left comes first.
struct Goals {
  Target look;
  std::array<Target, 2> hands;
  std::array<Ground, 2> grounds;
  /// As a target's.
  float feet_weight = -1;
};

struct Results {
  SolveResult look;
  std::array<SolveResult, 2> hands;
  std::array<SolveResult, 2> feet;
};

/// A humanoid's trunk, head and limbs, with the joints above and among them. They are its bones, and are numbered
/// among themselves, parents first. Bone 0 is the base, which all hang from. Solving is done in the base's own space,
/// so however the base is placed, scaled or mirrored in the world costs no accuracy.
class Character {
 public:
  enum Change : std::uint8_t { Turned = 1, Moved = 2 };

  /// Joint 0 is the base. Throws unless the joints have humanoid names, and stand at rest.
  explicit Character(const Skeleton& skeleton);
  /// Call when the skeleton's limits have changed.
  void read_limits(const Skeleton& skeleton);

  /// Each bone's joint.
  std::span<const int> joints() const { return joints_; }
  /// The caller puts the animated pose here, and finds the solved one. The base's must be the identity.
  std::span<Transform> locals() { return locals_; }

  /// Begins a frame with the pose in locals().
  void begin(const Mat3& base_to_world);
  /// As animated, from the base's origin: where the caller should look for the ground.
  Vec3 ankle_world(Side side) const;
  Results solve(const Skeleton& skeleton, const Goals& goals);
  /// For each bone, what solve() did to it.
  std::span<const std::uint8_t> changes() const { return changes_; }

 private:
  /// Bones are -1 where the rig has none.
  struct Limb {
    int root = -1;
    int bend = -1;
    /// The hand or the foot. It is the last bone that there is, if the rig has neither.
    int end = -1;
    /// What goes to the target, in the end's space.
    Vec3 point_local = kZeroVector;
    /// About this the elbow or knee flexes, in its parent's axes.
    Vec3 hinge_parent = kUnitX;
    /// Of the tightest bend.
    float least_cosine = -1;
    /// Of an arm: see Goal::neutral_direction.
    std::optional<Vec3> neutral_parent;
    /// A foot that does not hang from its shin.
    bool is_loose = false;
  };

  /// A bone with the T-pose's forward and up in its own axes.
  struct Facing {
    int bone = -1;
    Vec3 forward_local = kUnitZ;
    Vec3 up_local = kUnitY;
  };

  /// A bone that takes part in a look, and the share of the turn that it makes.
  struct LookShare {
    int bone;
    float share;
  };

  // Vectors and rotations are in the base's space, unless they are named otherwise.
  Vec3 at(int bone) const { return origin_of(to_base_[bone]); }
  Vec3 direction_of(int bone, const Vec3& direction_local) const;
  Vec3 point_of(const Target& target) const;
  /// Brings the matrices of a bone and all below it up to date.
  void refresh(int bone);
  /// These leave the matrices as they were.
  void turn(int bone, const Quat& rotation);
  void move(int bone, const Vec3& shift);
  /// Returns whether a limit held it back. What the animation does is always allowed.
  bool keep_within_limits(const Skeleton& skeleton, int bone, const Quat& animated);

  SolveResult look_at(const Skeleton& skeleton, const Vec3& target, float weight);
  void turn_eyes(const Vec3& target, float weight);
  Quat flex(const Limb& limb, const Vec3& end, float distance, bool& is_limited) const;
  /// `carried` is the rotation that the limb has given its end.
  SolveResult reach(const Skeleton& skeleton, const Limb& limb, const Vec3& point_local, const Vec3& target,
                    float weight, Quat& carried);
  float rise_to_distance(const Limb& leg, const Vec3& target, const Vec3& up, float distance) const;
  float rise_of_hips(const std::array<Vec3, 2>& ankles, const std::array<float, 2>& rises) const;
  void stand(const Skeleton& skeleton, const Goals& goals, Results& results);

  std::vector<int> joints_;
  std::vector<int> parents_;
  /// Just past each bone's last descendant.
  std::vector<int> subtree_ends_;
  std::vector<Transform> locals_;
  std::vector<Mat4> to_base_;
  std::vector<std::uint8_t> changes_;
  Mat3 base_to_world_ = Mat3::Identity();
  Mat3 world_to_base_ = Mat3::Identity();

  Facing hips_;
  Facing head_;
  std::array<Facing, 2> eyes_;
  /// From the spine up to the head.
  std::vector<LookShare> look_shares_;
  std::array<Limb, 2> arms_;
  std::array<Limb, 2> legs_;
};

}  // namespace limber::game
