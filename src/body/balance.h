#pragma once

#include "body/scenery.h"
#include "body/volumes.h"
#include "ik/problem.h"

namespace limber {

/// Keeps a humanoid's centre of mass over what it stands on: its feet, and its knees, hands and seat as they near the
/// floor or a prop. The upper body's own centre of mass is a point of the chest, and is asked to make up for the legs'.
class Balance {
 public:
  /// `soles` are spheres on the feet. `body` must outlive this.
  Balance(const Skeleton& skeleton, const Pose& start, const Humanoid& body, const Proportions& proportions,
          const Volumes& volumes, std::span<const Volumes::Sphere> soles, Scenery scenery);

  /// False for a figure that starts in the air, or so far off its feet that it must be sitting or leaning on something.
  bool is_standing() const { return is_standing_; }

  /// Adds its tasks, which free the joints from the hips to the chest. The forces are the greatest forward and
  /// sideways.
  void add_tasks(float fore_force, float side_force, Problem& problem);
  /// Sets those tasks for a pose that is near the one to be solved. At a `share` of 0 they ask for no better balance
  /// than the start had.
  void aim(const Skeleton& skeleton, const Pose& pose, float share, Problem& problem) const;

 private:
  static constexpr int kEdges = 8;

  struct Weighing {
    Vec3 upper_world;
    Vec3 legs_world;
    /// How far the support reaches in each of the edges' directions.
    std::array<float, kEdges> reaches;
    /// From 0 in the air to 1 on the ground.
    float grounding;

    Vec3 centre_world() const;
  };
  Weighing weigh(const Skeleton& skeleton, const Pose& pose) const;

  const Humanoid* body_;
  std::vector<Volumes::Sphere> supports_;
  std::array<Vec3, kEdges> outwards_world_;
  /// How far beyond each edge the start had its centre of mass.
  std::array<float, kEdges> first_excess_{};
  std::array<float, kEdges> forces_{};
  Scenery scenery_;
  JointRange joints_;
  float unit_;
  int chest_;
  int first_task_ = -1;
  bool is_standing_ = false;
  mutable std::vector<Mat4> world_;
};

}  // namespace limber
