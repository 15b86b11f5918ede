#pragma once

#include "retargeting/hulls.h"
#include "retargeting/source.h"
#include "scene/scene.h"

namespace limber::retargeting {

/// The figure that takes a motion, as rigid bones on its stage. It has a floor, and knows which of a source's bones
/// each of its own follows.
class Target {
 public:
  /// A bone that the motion moves.
  struct Bone {
    /// Its turn is a blend of two bearings of the source, times `from_bearing`.
    Quat from_bearing;
    /// Its local rotation is `before`, times its turn since `anchor`'s, times `after`.
    Quat before;
    Quat after;
    /// From the carrier, as the figure stands.
    Vec3 offset;
    /// As the figure stands, the bone or the whole limb that is to point as the source's `aim` does; or zero.
    Vec3 direction;
    int bone;
    /// -1 for the stand-in of a limb's missing knee, elbow, foot or hand.
    int joint;
    /// The bone that moves it, and the one that its joint hangs from, or -1. They differ for a loose foot.
    int carrier;
    int anchor;
    /// -1 if it only turns with its carrier.
    int follows = -1;
    int also_follows = -1;
    float second_share = 0;
    std::array<int, 2> aim{};

    /// Whether its joint has to be moved as well as turned.
    bool is_translated() const { return joint >= 0 && (bone == 0 || anchor != carrier); }
  };

  /// Throws unless the figure is a humanoid.
  Target(const Scene& scene, int figure, const Rig& source);

  const Rig& rig() const { return rig_; }
  /// Parents first.
  std::span<const Bone> bones() const { return bones_; }
  /// Heights on the stage: of the floor, and of an ankle that stands flat on it.
  float floor() const { return floor_; }
  float standing_level() const { return standing_level_; }
  /// In 2D, the normal of the plane that it has to stay in. Otherwise zero.
  const Vec3& plane_normal() const { return plane_normal_; }

  /// Sets the turns, so that each bone lies as the source's does.
  void follow(const SourceFrame& source, BonePose& pose) const;
  /// Sets the positions from the turns: of all the bones, or of the hips and the legs only.
  void place(const Vec3& crotch, BonePose& pose) const;
  void place_legs(const Vec3& crotch, BonePose& pose) const;
  void shift(const Vec3& by, BonePose& pose) const;
  /// How far the limb's end can be from its top.
  float reach_of(const Limb& limb, const BonePose& pose) const;
  /// Two-bone IK, which keeps the plane of the bend and the turn of the end. It sets only turns.
  void reach(const Limb& limb, const Vec3& goal, BonePose& pose) const;

  /// Groups of bones, for lowest(). The trunk has the head, the upper arms and the thighs.
  std::span<const int> trunk() const { return trunk_; }
  std::span<const int> sole(int side) const { return soles_[side]; }
  std::span<const int> forearm(int side) const { return forearms_[side]; }
  std::span<const int> all() const { return all_; }
  /// The height of the lowest flesh of these bones, or `ceiling` if that is less.
  float lowest(std::span<const int> bones, const BonePose& pose, float ceiling) const;

  Quat local_rotation(const Bone& bone, const BonePose& pose) const;
  Vec3 local_translation(const Bone& bone, const BonePose& pose) const;

 private:
  void choose_bones(const Rig& source, std::vector<int>& carriers);
  void choose_leaders(const Rig& source);
  void find_floor(const Scene& scene, std::span<const int> carriers);
  void group_bones();
  void flatten(const Bone& bone, Quat& turn) const;
  void place_bone(const Bone& bone, BonePose& pose) const;
  void place_hips(const Vec3& crotch, BonePose& pose) const;

  Rig rig_;
  std::vector<Bone> bones_;
  /// For the bones that are translated, from the stage to their parents' spaces as the figure stands.
  std::array<Mat4, kHumanoidBones> to_parent_;
  std::array<Hull, kHumanoidBones> hulls_;
  std::vector<int> trunk_;
  std::array<std::vector<int>, 2> soles_;
  std::array<std::vector<int>, 2> forearms_;
  std::vector<int> all_;
  Vec3 plane_normal_ = kZeroVector;
  float floor_ = 0;
  float standing_level_ = 0;
  /// Of its legs to the source's.
  float scale_;
};

}  // namespace limber::retargeting
