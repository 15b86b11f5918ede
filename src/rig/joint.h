#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "math/transform.h"

namespace limber {

enum class Dimensions : std::uint8_t { Two, Three };

struct Range3 {
  Vec3 min = kZeroVector;
  Vec3 max = kZeroVector;
  bool operator==(const Range3&) const = default;
};

enum class LimitKind : std::uint8_t { None, Axes, Cone };

/// Bounds `turn`, where local rotation = rest * origin * frame * turn * frame^-1.
struct Limits {
  LimitKind kind = LimitKind::None;
  /// Axes: intrinsic XYZ angles, where min = max locks one. Cone: the twist, in Y.
  Range3 range_degrees;
  /// Cone: how far the twist axis may lean.
  float swing_degrees = 0;
  /// Without one, a cone twists about the bone; with one, about the frame's Y.
  std::optional<Quat> frame;
  /// Keeps the allowed poses in place when the rest pose moves.
  Quat origin = Quat::Identity();

  bool operator==(const Limits&) const = default;
};

struct Joint {
  Transform rest;
  Limits limits;
  std::string name;
  /// An earlier joint, or -1 for a root.
  int parent = -1;
  /// The bone's tail, local. Default: the main child's origin; for a leaf, the joint's own.
  std::optional<Vec3> tip;
  /// How far multi-chain IK may slide the joint from rest, in its parent's space.
  std::optional<Range3> translation_limits;
  /// For each axis of the limits' frame, from 0 to 1, which holds it still.
  Vec3 stiffness = kZeroVector;
  /// False for a file's plain nodes, which solvers leave alone.
  bool posable = true;
  /// The glTF node's index, or -1.
  int node = -1;
  /// Its local rotation when the figure stands, for a rig whose rest pose has every bone along one axis.
  std::optional<Quat> stance;
  /// The VRM humanoid name, or empty.
  std::string humanoid;

  Transform standing() const { return {stance.value_or(rest.rotation), rest.translation, rest.scale}; }
  bool operator==(const Joint&) const = default;
};

}  // namespace limber
