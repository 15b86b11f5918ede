#include "io/fbx/triangles.h"

namespace limber::fbx {
namespace {

const ufbx_vertex_vec2* uvs_for(const ufbx_mesh& mesh, const ufbx_texture* texture) {
  for (const ufbx_uv_set& set : mesh.uv_sets) {
    if (texture != nullptr && set.vertex_uv.exists && view_of(set.name) == view_of(texture->uv_set))
      return &set.vertex_uv;
  }
  return mesh.vertex_uv.exists ? &mesh.vertex_uv : nullptr;
}

template <class Attribute>
bool is_same_at(const Attribute* attribute, std::uint32_t corner, std::uint32_t other) {
  return attribute == nullptr || !attribute->exists ||
         std::ranges::equal((*attribute)[corner].v, (*attribute)[other].v);
}

/// For what only bears on how a surface looks, where exporters do leave NaNs.
float finite_or_zero(double number) {
  return std::abs(number) <= capacity::kMagnitude ? static_cast<float>(number) : 0;
}

void append_unit(std::vector<float>& out, ufbx_vec3 vector) {
  const double length = std::sqrt((vector.x * vector.x) + (vector.y * vector.y) + (vector.z * vector.z));
  if (length > 1e-100 && length < 1e100) {
    append(out, std::array{vector.x / length, vector.y / length, vector.z / length});
  } else {
    append(out, std::array{0.0, 0.0, 1.0});
  }
}

}  // namespace

Triangulator::Triangulator(const ufbx_mesh& mesh, const ufbx_matrix& geometry_to_output)
    : mesh_(mesh),
      geometry_to_output_(geometry_to_output),
      latest_vertices_(mesh.num_vertices, -1),
      face_corners_(3 * mesh.max_face_triangles) {}

std::uint32_t Triangulator::vertex_for(std::uint32_t corner) {
  // Any number of faces may meet at a point, so the search is cut short. That only costs a repeated vertex.
  constexpr int kMostTries = 16;
  const std::uint32_t point = mesh_.vertex_indices[corner];
  int& latest = latest_vertices_[point];
  for (int vertex = latest, tries = 0; vertex >= 0 && tries < kMostTries; vertex = vertices_[vertex].earlier, ++tries) {
    const std::uint32_t other = vertices_[vertex].corner;
    if (is_same_at(&mesh_.vertex_normal, corner, other) && is_same_at(uvs_, corner, other) &&
        is_same_at(colors_, corner, other))
      return vertex;
  }
  vertices_.push_back({point, corner, latest});
  return latest = count(vertices_) - 1;
}

Triangles Triangulator::triangles_of(const ufbx_mesh_part& part, const ufbx_texture* texture) {
  for (const Vertex& vertex : vertices_) latest_vertices_[vertex.point] = -1;
  vertices_.clear();
  uvs_ = uvs_for(mesh_, texture);
  // Beside a texture, vertex colours are mostly masks for a game's shader.
  colors_ = texture == nullptr && mesh_.vertex_color.exists ? &mesh_.vertex_color : nullptr;

  Triangles triangles;
  triangles.indices.reserve(3 * part.num_triangles);
  const bool is_mirrored = ufbx_matrix_determinant(&geometry_to_output_) < 0;
  for (const std::uint32_t face : part.face_indices) {
    const size_t size =
        3 * ufbx_triangulate_face(face_corners_.data(), face_corners_.size(), &mesh_, mesh_.faces[face]);
    for (size_t k = 0; k < size; ++k)
      triangles.indices.push_back(vertex_for(face_corners_[is_mirrored ? size - 1 - k : k]));
  }

  const ufbx_matrix for_normals = ufbx_matrix_for_normals(&geometry_to_output_);
  const ufbx_matrix for_uvs =
      texture != nullptr && texture->has_uv_transform ? texture->texture_to_uv : ufbx_identity_matrix;
  for (const Vertex& vertex : vertices_) {
    triangles.points.push_back(vertex.point);
    append(triangles.positions, ufbx_transform_position(&geometry_to_output_, mesh_.vertices[vertex.point]).v);
    if (mesh_.vertex_normal.exists)
      append_unit(triangles.normals, ufbx_transform_direction(&for_normals, mesh_.vertex_normal[vertex.corner]));
    if (uvs_ != nullptr) {
      const ufbx_vec2 uv = (*uvs_)[vertex.corner];
      const ufbx_vec3 placed = ufbx_transform_position(&for_uvs, {{{uv.x, uv.y, 0}}});
      triangles.uvs.push_back(finite_or_zero(placed.x));
      triangles.uvs.push_back(finite_or_zero(1 - placed.y));  // glTF's V runs down.
    }
    for (int k = 0; colors_ != nullptr && k < 3; ++k)
      triangles.colors.push_back(std::clamp(finite_or_zero((*colors_)[vertex.corner].v[k]), 0.0F, 1.0F));
  }
  return triangles;
}

}  // namespace limber::fbx
