#include "io/gltf/check_model.h"

#include "base/error.h"
#include "io/encodings.h"
#include "io/gltf/vertices.h"

namespace limber {
namespace {

template <class Vector>
bool are_usable_vectors(const std::vector<Vector>& vectors) {
  return std::ranges::all_of(
      vectors, [](const Vector& vector) { return are_usable({vector.data(), vector.data() + vector.size()}); });
}

void check_geometry(const Model& model, int index) {
  const Geometry& geometry = model.geometries[index];
  const size_t vertices = geometry.positions.size();
  const auto check_size = [&](size_t size, size_t wanted, const char* what) {
    if (size != wanted) refuse({"geometry ", index, " has ", size, " ", what, ", but needs ", wanted});
  };
  const auto check_vectors = [&](const auto& vectors, const char* what) {
    if (!vectors.empty()) check_size(vectors.size(), vertices, what);
    if (!are_usable_vectors(vectors)) refuse({"geometry ", index, " has ", what, " that are not finite, or too large"});
  };
  check_vectors(geometry.positions, "positions");
  check_vectors(geometry.normals, "normals");
  check_vectors(geometry.uvs, "UVs");
  if (!geometry.colors.empty()) check_size(geometry.colors.size(), vertices, "colors");
  check_size(geometry.influences.size(), vertices * std::max(geometry.influence_sets, 0), "sets of influences");
  for (const Influences& four : geometry.influences) {
    if (!are_usable(four.weights) || std::ranges::min(four.weights) < 0)
      refuse({"geometry ", index, " has a skin weight that is negative or not finite"});
  }
  for (const MorphTarget& target : geometry.morph_targets) {
    check_size(target.position_offsets.size(), vertices, "morph offsets");
    check_vectors(target.position_offsets, "morph offsets");
    check_vectors(target.normal_offsets, "morph offsets");
    if (!std::isfinite(target.default_weight)) refuse({"geometry ", index, " has a morph weight that is not finite"});
  }
  if (geometry.indices.size() % 3 != 0) refuse({"geometry ", index, " has indices that are not whole triangles"});
  if (!geometry.indices.empty() && std::ranges::max(geometry.indices) >= vertices)
    refuse({"geometry ", index, " has indices that point past its ", vertices, " vertices"});

  const Material& material = geometry.material;
  if (!material.base_color.allFinite() || !std::isfinite(material.alpha_cutoff))
    refuse({"geometry ", index, " has a material with a number that is not finite"});
  if (material.image >= count(model.all_images()))
    refuse({"geometry ", index, " uses image ", material.image, ", but the model has ", model.all_images().size()});
  if (material.image >= 0 && *image_type_of(model.all_images()[material.image].bytes) == 0)
    refuse({"image ", material.image, " is not PNG, JPEG, WebP, AVIF or KTX2, so glTF cannot hold it"});
}

void check_mesh(const Model& model, int index) {
  const Mesh& mesh = model.meshes[index];
  if (mesh.geometry < 0 || mesh.geometry >= count(model.geometries) || mesh.skin < 0 || mesh.skin >= count(model.skins))
    refuse({"mesh ", index, " uses a geometry or a skin that the model does not have"});
  const Geometry& geometry = model.geometries[mesh.geometry];
  if (mesh.is_skinned && geometry.influence_sets < 1) refuse({"mesh ", index, " is skinned, but has no influences"});
  const int highest = mesh.is_skinned ? highest_bone(geometry) : 0;
  if (highest >= count(model.skins[mesh.skin]))
    refuse({"mesh ", index, " uses bone ", highest, ", but its skin has ", model.skins[mesh.skin].size()});
}

}  // namespace

void check_model(const Model& model, int joint_count) {
  for (int g = 0; g < count(model.geometries); ++g) check_geometry(model, g);
  for (int m = 0; m < count(model.meshes); ++m) check_mesh(model, m);
  for (const JointConstraint& constraint : model.constraints) {
    if (std::min(constraint.joint, constraint.source) < 0 ||
        std::max(constraint.joint, constraint.source) >= joint_count)
      refuse({"a constraint joins joints ", constraint.joint, " and ", constraint.source, ", but the figure has ",
              joint_count});
  }
  for (int s = 0; s < count(model.skins); ++s) {
    for (const Bone& bone : model.skins[s]) {
      if (bone.joint < -1 || bone.joint >= joint_count)
        refuse({"skin ", s, " uses joint ", bone.joint, ", but the figure has ", joint_count});
      if (!are_usable({bone.to_joint.data(), 16}))
        refuse({"skin ", s, " has a matrix that is not finite, or too large"});
    }
  }
}

}  // namespace limber
