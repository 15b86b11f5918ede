#pragma once

#include "humanoid/bones.h"

namespace limber {

/// A leg of three long bones in a zigzag, as a mech's or a satyr's is. It does a human leg's work by folding: its rest
/// shape stands for a straight leg, and both joints close together to bring the ankle where a bent knee would.
struct FoldedLeg {
  /// Nothing for an ordinary leg. `left_world` is the figure's.
  static std::optional<FoldedLeg> of(const Skeleton& skeleton, const RestShape& shape, const BoneMap& map, Side side,
                                     const Vec3& left_world);

  /// Bends the knee and the hock as far as a human knee that is bent by this many radians shortens its leg.
  void fold(const Skeleton& skeleton, float knee_bend, Pose& pose) const;
  /// The reverse: the bend of the human knee that a pose stands for.
  float knee_bend_in(const Skeleton& skeleton, const Pose& pose) const;
  /// From the hip joint to the ankle.
  Vec3 span_world(const Skeleton& skeleton, const Pose& pose) const;

  struct Hinge {
    int joint;
    /// Towards the figure's left.
    Vec3 axis_local;
    /// Radians about that axis, from standing to nearly straight, and to folded.
    float to_straight;
    float to_folded;
  };

  int hip;
  /// The knee, which points forward, and the hock, which points back.
  std::array<Hinge, 2> hinges;
  /// In the hock's space.
  Vec3 ankle_local;
  /// Of span_world(), as it stands.
  float length;
};

}  // namespace limber
