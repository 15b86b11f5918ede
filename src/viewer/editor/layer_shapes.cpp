#include "viewer/editor/layer_shapes.h"

#include "base/sort.h"
#include "mesh/skinning.h"
#include "rig/kinematics.h"
#include "rigging/layers.h"

namespace limber::viewer {
namespace {

/// Of every layer in turn.
std::vector<Vec3> layer_vertices_world(const Document& document, int figure, const Pose& pose) {
  std::vector<Mat4> world;
  forward_kinematics(*document.skeleton, pose, world);
  const Figure& owner = document.figures[figure];
  std::vector<Vec3> vertices;
  append_posed_vertices(*owner.model, std::span(world).subspan(owner.first_joint), true, vertices);
  return vertices;
}

size_t first_vertex_of(const Model& model, int layer) {
  size_t first = 0;
  for (int before = 0; before < layer; ++before) first += model.geometries[before].positions.size();
  return first;
}

float signed_area(const Vec2& u, const Vec2& v) { return (u.x() * v.y()) - (u.y() * v.x()); }

/// By Möller and Trumbore's method, from either side.
std::optional<float> distance_to_corners(const Ray& ray, std::span<const Vec3> corners) {
  const Vec3 u = corners[1] - corners[0];
  const Vec3 v = corners[2] - corners[0];
  const Vec3 from_corner = ray.origin_world - corners[0];
  const Vec3 p = ray.direction_world.cross(v);
  const Vec3 q = from_corner.cross(u);
  const Vec3 solved = Vec3(from_corner.dot(p), ray.direction_world.dot(q), v.dot(q)) / u.dot(p);
  const bool is_inside = solved.x() >= 0 && solved.y() >= 0 && solved.x() + solved.y() <= 1;
  return is_inside && solved.z() >= ray.least_distance ? std::optional(solved.z()) : std::nullopt;
}

}  // namespace

std::vector<Vec3> corners_world(const Document& document, int figure, const Pose& pose, std::optional<int> layer) {
  const Model& model = *document.figures[figure].model;
  const std::vector<Vec3> vertices = layer_vertices_world(document, figure, pose);
  std::vector<Vec3> corners;
  for (int own = 0; own < count(model.layers); ++own) {
    if (layer.value_or(own) != own) continue;
    const size_t first = first_vertex_of(model, own);
    for (const std::uint32_t index : model.geometries[own].indices) corners.push_back(vertices[first + index]);
  }
  return corners;
}

std::vector<Vec3> rest_corners_world(const Document& document, int figure, std::optional<int> layer) {
  return corners_world(document, figure, document.skeleton->rest_pose(), layer);
}

bool is_drawing(const Document& document, int figure) {
  return std::ranges::all_of(layers_of(document, figure),
                             [](const Layer& layer) { return layer.kind == LayerKind::Picture; });
}

Mat4 rest_frame(const Document& document, int figure) {
  return world_matrix(*document.skeleton, document.skeleton->rest_pose(), document.figures[figure].first_joint);
}

Eigen::Affine2f picture_placement(const Document& document, int figure, int layer) {
  const Model& model = *document.figures[figure].model;
  const std::vector<Vec2>& uvs = model.geometries[layer].uvs;
  // Three vertices that are far apart, so that rounding counts for little.
  std::array<int, 3> picked{};
  const auto span = [&](int vertex) -> Vec2 { return uvs[vertex] - uvs[0]; };
  for (int v = 0; v < count(uvs); ++v) {
    if (span(v).norm() > span(picked[1]).norm()) picked[1] = v;
  }
  const auto area = [&](int vertex) { return std::abs(signed_area(span(picked[1]), span(vertex))); };
  for (int v = 0; v < count(uvs); ++v) {
    if (area(v) > area(picked[2])) picked[2] = v;
  }

  const std::vector<Vec3> vertices = layer_vertices_world(document, figure, document.skeleton->rest_pose());
  const Mat4 to_frame = affine_inverse_or_zero(rest_frame(document, figure));
  Mat3 in_picture;
  Mat3 in_frame;
  for (int k = 0; k < 3; ++k) {
    const Vec3 point = transform_point(to_frame, vertices[first_vertex_of(model, layer) + picked[k]]);
    in_picture.col(k) = Vec3(uvs[picked[k]].x(), 1 - uvs[picked[k]].y(), 1);
    in_frame.col(k) = Vec3(point.x(), point.y(), 1);
  }
  return Eigen::Affine2f(Mat3(in_frame * inverse_or_zero(in_picture)));
}

std::optional<Vec2> span_along(const Ray& ray, std::span<const Vec3> corners) {
  std::vector<float> distances;
  for (size_t first = 0; first + 2 < corners.size(); first += 3) {
    if (const auto distance = distance_to_corners(ray, corners.subspan(first, 3))) distances.push_back(*distance);
  }
  if (distances.empty()) return std::nullopt;
  heap_sort(distances);
  // Clothes and doubled faces lie close together, and the far side of the flesh is beyond them.
  const float least_gap = 0.15F * (distances.back() - distances[0]);
  const auto far_side = std::ranges::lower_bound(distances, distances[0] + least_gap);
  return Vec2(distances[0], *far_side);
}

Vec3 rest_point_under(const Document& document, int figure, const View& view, const Vec2& pixel,
                      const Vec3& anchor_world) {
  const Ray ray = ray_through(view, pixel);
  if (!is_drawing(document, figure)) {
    const std::optional<Vec2> span = span_along(ray, rest_corners_world(document, figure));
    return span ? ray.at(span->mean()) : view.unproject(pixel, anchor_world);
  }
  const Vec3 normal = direction_or(linear_of(rest_frame(document, figure)).col(2), kUnitZ);
  const Vec3 seen_world = view.unproject(pixel, anchor_world);
  const float slope = normal.dot(ray.direction_world);
  const float off = normal.dot(seen_world - anchor_world);
  // Seen nearly edge on, the ray would meet the plane far away.
  return seen_world - (std::abs(slope) > 0.2F ? Vec3(ray.direction_world / slope) : normal) * off;
}

}  // namespace limber::viewer
