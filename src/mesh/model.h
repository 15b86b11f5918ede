#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mesh/face.h"
#include "rig/constraint.h"

// What is drawn for a figure. Joint indices count from the figure's first joint.
namespace limber {

using Bytes = std::vector<std::uint8_t>;

/// Still encoded: the browser decodes images.
struct Image {
  Bytes bytes;
  std::string mime_type;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

struct Material {
  /// Linear RGBA.
  Vec4 base_color = Vec4::Ones();
  int image = -1;
  /// GL's constants, which glTF uses too.
  int wrap_s = 0x2901;
  int wrap_t = 0x2901;
  bool is_pixelated = false;
  bool is_unlit = false;
  /// Otherwise only the faces that wind anticlockwise are drawn, unless the mesh is mirrored.
  bool is_double_sided = true;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  float alpha_cutoff = 0.5F;
  /// GL's constant.
  int min_filter = 0x2703;
  /// Blended parts are drawn in this order, and those of the same order from the farthest to the nearest.
  int render_queue = 0;
  /// Of a blended part. The others always do.
  bool writes_depth = false;

  bool operator==(const Material&) const = default;
};

/// Four of a vertex's influences, as indices into its skin.
struct Influences {
  std::array<std::uint16_t, 4> bones{};
  std::array<float, 4> weights{};
};

/// A shape that a geometry can blend towards, as an offset for each vertex.
struct MorphTarget {
  std::string name;
  std::vector<Vec3> position_offsets;
  /// May be empty.
  std::vector<Vec3> normal_offsets;
  /// How much of it shows when nothing animates it.
  float default_weight = 0;
};

/// Triangles with one material. Every attribute but the positions may be empty.
struct Geometry {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<std::array<std::uint8_t, 4>> colors;
  /// `influence_sets` for each vertex. A vertex's weights sum to one.
  std::vector<Influences> influences;
  int influence_sets = 0;
  std::vector<std::uint32_t> indices;
  Material material;
  /// For a model made in code to write to GLB. Reading glTF fills `shapes` instead.
  std::vector<MorphTarget> morph_targets;
  std::vector<MorphShape> shapes;
  /// The index of its material in its file, or -1.
  int source_material = -1;
};

struct Bone {
  /// From the mesh's space to the joint's: for a skin, the inverse bind matrix.
  Mat4 to_joint = Mat4::Identity();
  /// -1: the mesh stands in the world.
  int joint = -1;
};

/// A static model's meshes are bound as one shape, and each of the others alone.
enum class LayerKind : std::uint8_t { Mesh, Picture, Model };

/// What is kept of a mesh that Limber bound, so that it can be bound again. See rigging/layers.h.
struct Layer {
  LayerKind kind = LayerKind::Mesh;
  std::string name;
  /// The GLB that has its geometry's source material, or null.
  std::shared_ptr<const Bytes> materials_file;
  /// The joint that alone carries it, or -1 if it bends with the skeleton.
  int rigid_joint = -1;
  /// For each joint, or empty: the parts of a picture that follow joints of higher rank are drawn in front.
  std::vector<int> limb_ranks;
  /// How far along Z a picture has been moved, so that programs which sort by depth keep the layers' order.
  float lift = 0;
  /// What its paper was cut out with, or 0 if it was not.
  float paper_threshold = 0;
  /// Whether the brush has changed its weights since they were worked out.
  bool is_painted = false;
};

/// A geometry, placed. A rigid one has a single bone.
struct Mesh {
  int geometry = 0;
  int skin = 0;
  bool is_skinned = false;
  /// The model's morph that weighs its geometry's first shape, or -1. The other shapes' come next.
  int first_morph = -1;
};

struct Model {
  std::vector<Geometry> geometries;
  std::vector<std::vector<Bone>> skins;
  std::vector<Mesh> meshes;
  std::vector<Image> images;
  /// The file as one GLB, kept so that export can patch it. Empty for a model made in code.
  Bytes source_glb;
  /// In an order in which each comes after those that it depends on.
  std::vector<JointConstraint> constraints;
  Face face;
  /// One for each mesh if Limber bound them all, and otherwise none. Mesh, geometry and skin then share an index, and
  /// each skin lists all the figure's joints in order.
  std::vector<Layer> layers;
  /// In place of `images`, in a model that is edited: all its versions in the undo history share them.
  std::shared_ptr<const std::vector<Image>> shared_images;

  std::span<const Image> all_images() const { return shared_images ? *shared_images : images; }
};

}  // namespace limber
