#include "body/convex_parts.h"

#include <numeric>

#include "base/sort.h"
#include "body/hull.h"
#include "math/transform.h"
#include "mesh/skinning.h"

namespace limber {
namespace {

constexpr float kSurfaceSamples = 4000;
/// A model with more corners than this is taken as one piece, and goes by its samples alone.
constexpr int kMostCornersKept = 12'000;
constexpr int kMostConvexParts = 40;
/// Of the model's size. A hull may stand this far off the surface.
constexpr float kHullSlack = 0.012F;
/// Of a part's samples. Its hull may bury these, as where a leg is sunk in a seat.
constexpr float kBuriedShare = 0.02F;

struct SurfacePoint {
  Vec3 position;
  /// Zero at a triangle's corner.
  Vec3 normal;
};

struct ConvexPart {
  ConvexPart(std::vector<SurfacePoint> surface, float slack) : points(std::move(surface)) {
    for (const SurfacePoint& point : points) corners.push_back(point.position);
    const Hull hull(corners);
    corners = hull.corners;
    for (const auto& [position, normal] : points)
      buried += normal != kZeroVector && hull.nearness_of(position + normal * slack, slack).distance < 0 ? 1 : 0;
    if (static_cast<float>(buried) < kBuriedShare * static_cast<float>(points.size())) buried = 0;
  }

  std::vector<SurfacePoint> points;
  std::vector<Vec3> corners;
  /// How many of the points face a hollow that the hull fills.
  int buried = 0;
};

/// Three for each triangle.
std::vector<Vec3> triangle_corners(const Model& model) {
  std::vector<Vec3> positions;
  append_posed_vertices(model, {}, true, positions);
  std::vector<Vec3> corners;
  size_t first = 0;
  for (const Mesh& mesh : model.meshes) {
    const Geometry& geometry = model.geometries[mesh.geometry];
    const size_t begin = corners.size();
    for (const std::uint32_t index : geometry.indices) corners.push_back(positions[first + index]);
    if (linear_of(model.skins[mesh.skin][0].to_joint).determinant() < 0)
      std::reverse(corners.begin() + static_cast<std::ptrdiff_t>(begin), corners.end());
    first += geometry.positions.size();
  }
  return corners;
}

/// Numbers each triangle by the connected piece that it is in, from 0. Too many pieces count as one.
std::vector<int> pieces_of_triangles(std::span<const Vec3> corners) {
  std::vector<int> links(corners.size() / 3);
  if (count(corners) > kMostCornersKept) return links;
  std::iota(links.begin(), links.end(), 0);
  const auto root_of = [&](int triangle) {
    while (links[triangle] != triangle) triangle = links[triangle] = links[links[triangle]];
    return triangle;
  };
  std::vector<int> order(corners.size());
  std::iota(order.begin(), order.end(), 0);
  heap_sort(order, [&](int c) { return std::tuple(corners[c].x(), corners[c].y(), corners[c].z()); });
  for (int i = 1; i < count(order); ++i) {
    if (corners[order[i]] != corners[order[i - 1]]) continue;
    const int one = root_of(order[i] / 3);
    const int other = root_of(order[i - 1] / 3);
    links[std::max(one, other)] = std::min(one, other);
  }
  int pieces = 0;
  for (int t = 0; t < count(links); ++t) links[t] = links[t] == t ? pieces++ : links[links[t]];
  if (pieces > kMostConvexParts / 2) std::ranges::fill(links, 0);
  return links;
}

/// Points spread evenly over each piece.
std::vector<std::vector<SurfacePoint>> sample_pieces(std::span<const Vec3> corners) {
  const std::vector<int> piece_of = pieces_of_triangles(corners);
  const auto area_vector = [&](int t) -> Vec3 {
    return (corners[(3 * t) + 1] - corners[3 * t]).cross(corners[(3 * t) + 2] - corners[3 * t]);
  };
  double total_area = 1e-30;
  for (int t = 0; t < count(piece_of); ++t) total_area += area_vector(t).stableNorm();
  std::vector<std::vector<SurfacePoint>> pieces(std::ranges::max(piece_of) + 1);
  double due = 0;
  int taken = 0;
  for (int t = 0; t < count(piece_of); ++t) {
    const std::span<const Vec3> triangle = corners.subspan(size_t{3} * t, 3);
    std::vector<SurfacePoint>& piece = pieces[piece_of[t]];
    for (int c = 0; c < 3 && count(corners) <= kMostCornersKept; ++c) piece.push_back({triangle[c], kZeroVector});
    const Vec3 area = area_vector(t);
    for (due += kSurfaceSamples * area.stableNorm() / total_area; taken < due; ++taken) {
      // Roberts's R2 sequence, folded into the triangle.
      Vec2 at(std::fmod(0.7548777F * static_cast<float>(taken), 1.0F),
              std::fmod(0.5698403F * static_cast<float>(taken), 1.0F));
      if (at.sum() > 1) at = Vec2::Ones() - at;
      piece.push_back({triangle[0] + (triangle[1] - triangle[0]) * at.x() + (triangle[2] - triangle[0]) * at.y(),
                       area.stableNormalized()});
    }
  }
  return pieces;
}

/// Orders the points along an axis, and returns how many go to the first of the two parts whose boxes are smallest;
/// or 0 if they cannot be parted.
int cut_along_best_axis(std::vector<SurfacePoint>& points, float slack) {
  const auto order_along = [&](int axis) {
    heap_sort(points, [axis](const SurfacePoint& point) { return point.position[axis]; });
  };
  const auto volume_of = [&](const Box3& box) { return ((box.sizes() / slack) + Vec3::Constant(0.5F)).prod(); };
  std::tuple best(kInfinity, 0, 0);
  std::vector<float> volumes_after(points.size());
  for (int axis = 0; axis < 3; ++axis) {
    order_along(axis);
    Box3 box;
    for (int p = count(points) - 1; p >= 0; --p) volumes_after[p] = volume_of(box.extend(points[p].position));
    box.setEmpty();
    for (int p = 1; p < count(points); ++p) {
      box.extend(points[p - 1].position);
      const float at = points[p].position[axis];
      if (at - points[p - 1].position[axis] < 1e-3F * slack) continue;
      // Where no cut saves much, as in a ring, the middle of the longest side is best.
      const float margin = std::min(at - points[0].position[axis], points.back().position[axis] - at);
      best =
          std::min(best, {(volume_of(box) + volumes_after[p]) * (1 - (0.4F * kHullSlack * margin / slack)), axis, p});
    }
  }
  order_along(std::get<1>(best));
  return std::get<2>(best);
}

}  // namespace

std::vector<std::vector<Vec3>> convex_parts(const Model& model) {
  const std::vector<Vec3> corners = triangle_corners(model);
  Box3 bounds;
  for (const Vec3& corner : corners) bounds.extend(corner);
  const float slack = kHullSlack * bounds.sizes().stableNorm();
  const auto is_finite = [](const Vec3& corner) { return corner.allFinite(); };
  if (count(corners) < 3 || !std::ranges::all_of(corners, is_finite) || !(slack > 0 && slack < kInfinity)) return {};

  std::vector<ConvexPart> parts;
  for (std::vector<SurfacePoint>& piece : sample_pieces(corners)) {
    if (!piece.empty()) parts.emplace_back(std::move(piece), slack);
  }
  while (!parts.empty() && count(parts) < kMostConvexParts) {
    ConvexPart& worst = *std::ranges::max_element(parts, {}, &ConvexPart::buried);
    if (std::exchange(worst.buried, 0) == 0) break;
    std::vector<SurfacePoint> points = std::move(worst.points);
    const auto middle = points.begin() + cut_along_best_axis(points, slack);
    if (middle == points.begin()) continue;
    worst = ConvexPart({points.begin(), middle}, slack);
    parts.emplace_back(std::vector(middle, points.end()), slack);
  }
  std::vector<std::vector<Vec3>> hulls(parts.size());
  for (int p = 0; p < count(parts); ++p) hulls[p] = std::move(parts[p].corners);
  return hulls;
}

}  // namespace limber
