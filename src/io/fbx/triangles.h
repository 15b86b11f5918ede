#pragma once

#include "io/fbx/output.h"

namespace limber::fbx {

/// The faces of a mesh that have one material. FBX gives normals, UVs and colours to the corners of faces, so one of
/// its control points may become several vertices.
struct Triangles {
  /// For each vertex, the control point that it came from.
  std::vector<std::uint32_t> points;
  std::vector<float> positions;
  /// These three may be empty.
  std::vector<float> normals;
  std::vector<float> uvs;
  std::vector<float> colors;
  std::vector<std::uint32_t> indices;
};

class Triangulator {
 public:
  /// Positions and normals are moved by `geometry_to_output`.
  Triangulator(const ufbx_mesh& mesh, const ufbx_matrix& geometry_to_output);

  /// `texture` is the part's colour texture, or null. It chooses the set of UVs, and places them.
  Triangles triangles_of(const ufbx_mesh_part& part, const ufbx_texture* texture);

  /// Of the last part's vertices, those that came from a control point.
  template <class Visit>
  void for_each_vertex_of(std::uint32_t point, Visit visit) const {
    if (point >= latest_vertices_.size()) return;
    for (int vertex = latest_vertices_[point]; vertex >= 0; vertex = vertices_[vertex].earlier) visit(vertex);
  }

 private:
  struct Vertex {
    std::uint32_t point;
    std::uint32_t corner;
    /// The vertex that was made from the same point before this one, or -1.
    int earlier;
  };

  std::uint32_t vertex_for(std::uint32_t corner);

  const ufbx_mesh& mesh_;
  ufbx_matrix geometry_to_output_;
  /// The part's attributes; null where it has none.
  const ufbx_vertex_vec2* uvs_ = nullptr;
  const ufbx_vertex_vec4* colors_ = nullptr;
  std::vector<Vertex> vertices_;
  /// For each control point, or -1.
  std::vector<int> latest_vertices_;
  /// Room for the triangles of one face.
  std::vector<std::uint32_t> face_corners_;
};

}  // namespace limber::fbx
