#include "rigging/surface.h"

#include <numeric>

#include "base/error.h"
#include "rigging/keyed.h"

namespace limber::rigging {
namespace {

constexpr unsigned kIndexBits = 21;

std::uint64_t key_of(int a, int b, int c) {
  return (((std::uint64_t(a) << kIndexBits) | unsigned(b)) << kIndexBits) | unsigned(c);
}

/// Merges the vertices that share a cell of a fine grid, as those on a seam of UVs or normals do.
void weld_points(Surface& surface, std::span<const Vec3> positions_world) {
  constexpr float kCells = 1U << 17U;
  std::vector<Keyed> order(positions_world.size());
  for (int v = 0; v < count(order); ++v) {
    const Vec3 point = surface.place_of(positions_world[v]);
    const auto cell = [&](int axis) { return static_cast<int>(std::lround((point[axis] + 2) * kCells)); };
    order[v] = {key_of(cell(0), cell(1), cell(2)), v};
  }
  sort_by_key(order);
  surface.point_of_vertex.resize(order.size());
  for (int i = 0; i < count(order); ++i) {
    if (i == 0 || order[i].key != order[i - 1].key)
      surface.points.push_back(surface.place_of(positions_world[order[i].index]));
    surface.point_of_vertex[order[i].index] = count(surface.points) - 1;
  }
}

/// Winding is dropped, as meshes often get it wrong, or have each face both ways round.
void find_triangles(Surface& surface, std::span<const std::uint32_t> indices) {
  std::vector<Keyed> order;
  for (int i = 0; i < count(indices); i += 3) {
    const auto corner = [&](int k) { return surface.point_of_vertex[indices[i + k]]; };
    const int low = std::min({corner(0), corner(1), corner(2)});
    const int high = std::max({corner(0), corner(1), corner(2)});
    const int middle = corner(0) + corner(1) + corner(2) - low - high;
    if (low < middle && middle < high) order.push_back({key_of(low, middle, high), i});
  }
  sort_by_key(order);
  for (int i = 0; i < count(order); ++i) {
    if (i > 0 && order[i].key == order[i - 1].key) continue;
    const auto corner = [&](int k) { return surface.point_of_vertex[indices[order[i].index + k]]; };
    surface.triangles.push_back({corner(0), corner(1), corner(2)});
  }
}

/// Twice the triangle's area long.
Vec3 area_normal(const Surface& surface, const std::array<int, 3>& corners) {
  const Vec3& first = surface.points[corners[0]];
  return Vec3(surface.points[corners[1]] - first).cross(Vec3(surface.points[corners[2]] - first));
}

void flatten_if_flat(Surface& surface) {
  Vec3 largest = kZeroVector;
  for (const auto& corners : surface.triangles) {
    const Vec3 normal = area_normal(surface, corners);
    if (normal.squaredNorm() > largest.squaredNorm()) largest = normal;
  }
  const Vec3 normal = direction_or(largest, kUnitZ);
  for (const auto& corners : surface.triangles) {
    const auto depth = [&](int k) { return normal.dot(surface.points[corners[k]]); };
    if (std::abs(depth(1) - depth(0)) + std::abs(depth(2) - depth(0)) > 2e-4F) return;
  }
  surface.plane_normal = normal;
  for (Vec3& point : surface.points) point = across(point, normal);
}

void find_edges(Surface& surface) {
  surface.areas.resize(surface.points.size());
  std::vector<Keyed> order(3 * surface.triangles.size());
  for (int i = 0; i < count(order); ++i) {
    const auto& corners = surface.triangles[i / 3];
    const auto [low, high] = std::minmax(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    order[i] = {key_of(0, low, high), i};
  }
  sort_by_key(order);
  for (int i = 0; i < count(order); ++i) {
    const int at = order[i].index;
    const auto& corners = surface.triangles[at / 3];
    const auto [low, high] = std::minmax(corners[(at + 1) % 3], corners[(at + 2) % 3]);
    if (i == 0 || order[i].key != order[i - 1].key) surface.edges.push_back({{low, high}});
    const Vec3& opposite = surface.points[corners[at % 3]];
    const float twice_area = area_normal(surface, corners).norm();
    const float dot = Vec3(surface.points[low] - opposite).dot(Vec3(surface.points[high] - opposite));
    surface.edges.back().conductance += std::clamp(dot / (2 * twice_area + 1e-20F), -100.0F, 100.0F);
    ++surface.edges.back().triangle_count;
    surface.areas[corners[at % 3]] += twice_area / 6;
  }
  for (Surface::Edge& edge : surface.edges) edge.conductance = std::max(edge.conductance, 1e-3F);
}

/// By union-find.
void find_parts(Surface& surface) {
  std::vector<int>& parts = surface.parts;
  parts.resize(surface.points.size());
  std::iota(parts.begin(), parts.end(), 0);
  const auto root_of = [&](int point) {
    while (parts[point] != point) point = parts[point] = parts[parts[point]];
    return point;
  };
  for (const Surface::Edge& edge : surface.edges) {
    const int root = root_of(edge.ends[0]);
    parts[root_of(edge.ends[1])] = root;
  }
  for (int point = 0; point < count(parts); ++point) parts[point] = root_of(point);
}

}  // namespace

Surface::Surface(std::span<const Vec3> positions_world, std::span<const std::uint32_t> indices) {
  Box3 bounds;
  for (const Vec3& position : positions_world) bounds.extend(position);
  centre_world = bounds.center();
  size_world = bounds.sizes().maxCoeff();
  if (!(size_world > 1e-20F)) refuse({"the mesh has no size, as all its vertices are at one point"});
  weld_points(*this, positions_world);
  find_triangles(*this, indices);
  flatten_if_flat(*this);
  find_edges(*this);
  find_parts(*this);
}

Vec3 Surface::place_of(const Vec3& point_world) const {
  const Vec3 point = (point_world - centre_world) / size_world;
  return plane_normal ? across(point, *plane_normal) : point;
}

}  // namespace limber::rigging
