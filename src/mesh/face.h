#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "math/types.h"

// A model's morph targets, and what a VRM builds on them.
namespace limber {

/// What takes a weight: one morph target of one placed mesh, or one of a VRM's expressions. Those of a figure that
/// share a name are set together, but a file may give each its own default and its own keys.
struct Morph {
  std::string name;
  /// How many of the figure's morphs before it have that name.
  int ordinal = 0;
  /// Its weight when nothing has set it.
  float rest_weight = 0;
  /// In a document, the figure's index.
  int figure = 0;
  /// The node of the model's file that shows the mesh; -1 for an expression.
  int node = -1;
};

/// A morph target's offsets of one attribute.
struct VertexOffsets {
  /// Whose each offset is. Empty if every vertex has one.
  std::vector<std::uint32_t> vertices;
  std::vector<Vec3> offsets;
};

/// One morph target of one geometry. Geometries that share their vertices share their offsets; either may be null.
struct MorphShape {
  std::shared_ptr<const VertexOffsets> positions;
  std::shared_ptr<const VertexOffsets> normals;
  /// How much of it the geometry's own positions and normals hold.
  float applied_weight = 0;
};

struct MorphBind {
  int morph = 0;
  float weight = 1;
};

/// What an expression at full weight adds to one of the file's materials.
struct MaterialBind {
  int material = 0;
  /// Linear RGBA.
  Vec4 color = Vec4::Zero();
  /// To the UVs' scale (x, y) and offset (z, w).
  Vec4 uv_transform = Vec4::Zero();
};

/// The expressions that others can override. None comes last, so that the rest index an array.
enum class ExpressionGroup : std::uint8_t { Blink, LookAt, Mouth, None };
enum class ExpressionOverride : std::uint8_t { None, Block, Blend };

struct Expression {
  std::vector<MorphBind> morph_binds;
  std::vector<MaterialBind> material_binds;
  bool is_binary = false;
  ExpressionGroup group = ExpressionGroup::None;
  /// By group.
  std::array<ExpressionOverride, 3> overrides{};
};

/// From the angle to what is looked at, to an eye's angle in degrees or an expression's weight.
struct RangeMap {
  float most_input_degrees = 90;
  float most_output = 1;
};

/// A VRM's look-at. The face's axes have +Z ahead and +Y up; rotations are as the file has its nodes.
struct LookAt {
  struct Eye {
    int joint = -1;
    Quat parent_to_face = Quat::Identity();
    Quat rest_local = Quat::Identity();
  };

  int head = 0;
  Quat head_to_face = Quat::Identity();
  /// The point between the eyes.
  Vec3 origin_head = kZeroVector;
  /// Otherwise it turns the eyes' joints.
  bool uses_expressions = false;
  /// The left, then the right.
  std::array<Eye, 2> eyes;
  RangeMap inner;
  RangeMap outer;
  RangeMap down;
  RangeMap up;
};

struct Face {
  /// The expressions, then each node's targets in their order.
  std::vector<Morph> morphs;
  /// For the first of the morphs.
  std::vector<Expression> expressions;
  std::optional<LookAt> look_at;
};

}  // namespace limber
