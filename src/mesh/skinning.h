#pragma once

#include <span>

#include "mesh/model.h"

namespace limber {

/// One matrix for each bone, from the mesh's space to the world. `joints_world` starts at the figure's first joint.
void skin_matrices(std::span<const Bone> skin, std::span<const Mat4> joints_world, std::vector<Mat4>& matrices);

/// Appends the world position of every vertex: of skinned meshes only, or of rigid ones too. `morph_weights`
/// are from shown_weights(); with none, the morphs are as the model's file has them.
void append_posed_vertices(const Model& model, std::span<const Mat4> joints_world, bool with_rigid,
                           std::vector<Vec3>& positions_world, std::span<const float> morph_weights = {});

/// For each vertex, in the order of append_posed_vertices() with the rigid ones: the joint that moves it most, or -1.
std::vector<int> main_joints_of_vertices(const Model& model);

/// The middle of the box around a few of a mesh's vertices, for sorting. `matrices` are its skin's.
Vec3 posed_centre(const Model& model, const Mesh& mesh, std::span<const Mat4> matrices);

/// For each joint, the box in its own space around the vertices that mostly follow it.
std::vector<Box3> flesh_bounds(const Model& model, int joint_count);

}  // namespace limber
