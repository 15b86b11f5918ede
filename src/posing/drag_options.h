#pragma once

#include <string>
#include <vector>

#include "math/types.h"

namespace limber {

enum class DragTool : std::uint8_t {
  /// The joint follows the points, and the body follows it.
  Move,
  /// The joint alone turns: its bone points at them or, with a ring, it turns about one axis.
  Rotate,
  /// The points are the target, or the pole, of the Pose operation on the chain that ends at the joint.
  Chain,
  /// The head of the joint's figure looks at them.
  Look,
  /// The joint's whole figure goes with them or, with a ring, turns.
  Place,
  /// The joint moves in its rest pose, and its children stay.
  Draw,
  /// They are one part of a handle; with a ring, they turn its orientation.
  Handle,
  /// The joint is one of a humanoid's head, hips, hands and feet. The other five stay, and the rest is posed from them.
  Body,
};

enum class DragPart : std::uint8_t { Target, Pole, CurvePoint };

/// A circle that the points of a turning drag go round.
struct DragRing {
  Vec3 centre_world = kZeroVector;
  /// From the centre to the points at no turn and at a quarter turn.
  Vec3 first_world = kUnitX;
  Vec3 second_world = kUnitY;
  /// For Rotate: which of the joint's coordinates turns, from 0 to 2.
  int axis = 0;

  Vec3 at(float angle) const { return centre_world + first_world * std::cos(angle) + second_world * std::sin(angle); }
};

/// All that defines a drag but its points. With the same scene, options and points, it ends in the same pose.
struct DragOptions {
  DragTool tool = DragTool::Move;
  int joint = 0;
  /// What is held, in the joint's space. A joint that Move carries bodily is held by its origin.
  Vec3 point_local = kZeroVector;
  /// Along this direction the joint may leave the points, to slide over the floor. Distances are measured across it.
  std::optional<Vec3> to_viewer_world;
  /// The limb on the other side mirrors the one that is dragged.
  bool symmetry = false;
  /// For Move and Chain: the highest joint that turns. Default: the top of the limb, and the body leans after a hand.
  std::optional<int> root;
  std::optional<DragRing> ring;

  /// For Chain and Handle.
  DragPart part = DragPart::Target;
  int handle = -1;
  int curve_point = 0;

  // For Chain: see PoseParameters.
  std::string solver = "twoBone";
  int iterations = 100;
  /// Default: a two-thousandth of the figure's size.
  std::optional<float> tolerance;
  float ik_weight = 1;
  /// Whichever of these is not being dragged. Default: where the joint is, and no pole.
  std::optional<Vec3> target_world;
  std::optional<Vec3> pole_world;
  /// The local rotations that the operation starts from, as x y z w for each joint. Empty: the scene's.
  std::vector<float> start_rotations;

  /// For Move and Body: the scene's solidity and balance are suspended.
  bool is_plain = false;
  /// For Place: only the pose moves, so that it can be keyed. Otherwise the rest pose and every key go with it.
  bool moves_pose_only = false;
  /// For Move: other joints that go as far and the same way, with their pins. The body then does not lean, and
  /// `symmetry` and `root` are not heeded.
  std::vector<int> together;
};

}  // namespace limber
