#include "mesh/skinning.h"

#include "mesh/morphing.h"

namespace limber {
namespace {

/// Calls `visit(bone, weight)` for each bone that moves a vertex.
template <class Visit>
void for_each_influence(const Mesh& mesh, const Geometry& geometry, int vertex, Visit visit) {
  if (!mesh.is_skinned) {
    visit(0, 1.0F);
    return;
  }
  const auto sets = static_cast<size_t>(geometry.influence_sets);
  for (const Influences& set : std::span(geometry.influences).subspan(vertex * sets, sets)) {
    for (int k = 0; k < 4; ++k) {
      if (set.weights[k] != 0) visit(set.bones[k], set.weights[k]);
    }
  }
}

inline Vec3 posed_vertex(const Mesh& mesh, const Geometry& geometry, int vertex, const Vec3& position,
                         std::span<const Mat4> matrices) {
  Vec3 sum = kZeroVector;
  for_each_influence(mesh, geometry, vertex,
                     [&](int bone, float weight) { sum += transform_point(matrices[bone], position) * weight; });
  return sum;
}

}  // namespace

void skin_matrices(std::span<const Bone> skin, std::span<const Mat4> joints_world, std::vector<Mat4>& matrices) {
  matrices.clear();
  for (const Bone& bone : skin) {
    matrices.push_back(bone.joint < 0 ? bone.to_joint : Mat4(joints_world[bone.joint] * bone.to_joint));
  }
}

void append_posed_vertices(const Model& model, std::span<const Mat4> joints_world, bool with_rigid,
                           std::vector<Vec3>& positions_world, std::span<const float> morph_weights) {
  std::vector<Mat4> matrices;
  for (const Mesh& mesh : model.meshes) {
    if (!mesh.is_skinned && !with_rigid) continue;
    skin_matrices(model.skins[mesh.skin], joints_world, matrices);
    const Geometry& geometry = model.geometries[mesh.geometry];
    const std::vector<Vec3> positions = morphed_positions(geometry, weights_of_mesh(model, mesh, morph_weights));
    for (int v = 0; v < count(positions); ++v)
      positions_world.push_back(posed_vertex(mesh, geometry, v, positions[v], matrices));
  }
}

std::vector<int> main_joints_of_vertices(const Model& model) {
  std::vector<int> joints;
  for (const Mesh& mesh : model.meshes) {
    const Geometry& geometry = model.geometries[mesh.geometry];
    for (int v = 0; v < count(geometry.positions); ++v) {
      std::pair heaviest(0.0F, -1);
      for_each_influence(mesh, geometry, v, [&](int bone, float weight) {
        heaviest = std::max(heaviest, {weight, model.skins[mesh.skin][bone].joint});
      });
      joints.push_back(heaviest.second);
    }
  }
  return joints;
}

Vec3 posed_centre(const Model& model, const Mesh& mesh, std::span<const Mat4> matrices) {
  constexpr int kCornersSampled = 64;
  const Geometry& geometry = model.geometries[mesh.geometry];
  Box3 bounds;
  // By its triangles, as the parts of a VRM often share one list of vertices.
  for (int i = 0; i < count(geometry.indices); i += 1 + (count(geometry.indices) / kCornersSampled)) {
    const auto vertex = static_cast<int>(geometry.indices[i]);
    bounds.extend(posed_vertex(mesh, geometry, vertex, geometry.positions[vertex], matrices));
  }
  return bounds.isEmpty() ? kZeroVector : Vec3(bounds.center());
}

std::vector<Box3> flesh_bounds(const Model& model, int joint_count) {
  std::vector<Box3> bounds(joint_count);
  for (const Mesh& mesh : model.meshes) {
    const std::vector<Bone>& skin = model.skins[mesh.skin];
    const Geometry& geometry = model.geometries[mesh.geometry];
    for (int v = 0; v < count(geometry.positions); ++v) {
      for_each_influence(mesh, geometry, v, [&](int b, float weight) {
        const Bone& bone = skin[b];
        if (weight > 0.2F && bone.joint >= 0)
          bounds[bone.joint].extend(transform_point(bone.to_joint, geometry.positions[v]));
      });
    }
  }
  return bounds;
}

}  // namespace limber
