#include "rigging/walls.h"

#include "rigging/keyed.h"

namespace limber::rigging {
namespace {

constexpr int kWallsInLeaf = 4;

/// For a point of a surface.
std::uint64_t morton_code(const Vec3& point) {
  std::uint64_t code = 0;
  for (unsigned bit = 0; bit < 30; ++bit) {
    const auto cell = static_cast<std::uint64_t>((point[static_cast<int>(bit % 3)] + 1) * 511);
    code |= ((cell >> (bit / 3)) & 1U) << bit;
  }
  return code;
}

}  // namespace

struct Walls::Ray {
  Ray(const Vec3& from, const Vec3& target, int own_point) : origin(from), span(target - from), point(own_point) {
    for (int k = 0; k < 3; ++k) inverse_span[k] = 1 / (std::abs(span[k]) > 1e-20F ? span[k] : 1e-20F);
  }

  Vec4 inverse_span = Vec4::Ones();
  Vec3 origin;
  Vec3 span;
  /// That it starts from, or -1.
  int point;
  Crossings crossings;
};

Walls::Walls(const Surface& surface) : surface_(surface) {
  std::vector<std::array<int, 3>> unsorted;
  if (!surface.plane_normal) unsorted = surface.triangles;
  for (const Surface::Edge& edge : surface.edges) {
    if (surface.plane_normal && edge.triangle_count % 2 == 1)
      unsorted.push_back({edge.ends[0], edge.ends[1], edge.ends[1]});
  }
  std::vector<Keyed> order(unsorted.size());
  for (int w = 0; w < count(order); ++w) {
    const auto [a, b, c] = unsorted[w];
    const Vec3 middle = (surface.points[a] + surface.points[b] + surface.points[c]) / 3;
    order[w] = {(std::uint64_t(surface.parts[a]) << 30U) | morton_code(middle), w};
  }
  sort_by_key(order);
  for (const Keyed& item : order) walls_.push_back(unsorted[item.index]);
  boxes_.resize((2 * walls_.size()) + 4);
  fit_box(1, 0, count(walls_));
}

void Walls::fit_box(int node, int first, int end) {
  Vec4& low = boxes_[2 * node];
  Vec4& high = boxes_[(2 * node) + 1];
  if (end - first > kWallsInLeaf) {
    fit_box(2 * node, first, (first + end) / 2);
    fit_box((2 * node) + 1, (first + end) / 2, end);
    low = boxes_[4 * node].cwiseMin(boxes_[(4 * node) + 2]);
    high = boxes_[(4 * node) + 1].cwiseMax(boxes_[(4 * node) + 3]);
    return;
  }
  low = Vec4::Constant(2);
  high = -low;
  // With no end in w, that axis never rules a ray out.
  const Vec4 margin(1e-5F, 1e-5F, 1e-5F, kInfinity);
  for (int i = 3 * first; i < 3 * end; ++i) {
    const Vec4 corner = padded(surface_.points[walls_[i / 3][i % 3]]);
    low = low.cwiseMin(corner - margin);
    high = high.cwiseMax(corner + margin);
  }
}

// Möller and Trumbore's test, 1997. An edge stands for the endless strip that rises from it, across the plane.
void Walls::cross(Ray& ray, const std::array<int, 3>& wall) const {
  if (wall[0] == ray.point || wall[1] == ray.point || wall[2] == ray.point) return;
  const bool is_flat = surface_.plane_normal.has_value();
  const Vec3& corner = surface_.points[wall[0]];
  const Vec3 side = surface_.points[wall[1]] - corner;
  const Vec3 other_side = is_flat ? *surface_.plane_normal : Vec3(surface_.points[wall[2]] - corner);
  const Vec3 offset = ray.origin - corner;
  const Vec3 p = ray.span.cross(other_side);
  const Vec3 q = offset.cross(side);
  const float scale = 1 / side.dot(p);
  const float u = offset.dot(p) * scale;
  const float v = is_flat ? 0 : ray.span.dot(q) * scale;
  const float t = other_side.dot(q) * scale;
  if (u >= 0 && v >= 0 && u + v <= 1 && t > 1e-3F) ++(t < 1 ? ray.crossings.before : ray.crossings.beyond);
}

void Walls::cast(Ray& ray, int node, int first, int end) const {
  if (first == end || ray.crossings.before > 1) return;
  const auto part_of = [&](int wall) { return surface_.parts[walls_[wall][0]]; };
  const int part = ray.point < 0 ? -1 : surface_.parts[ray.point];
  if (part >= 0 && (part_of(first) > part || part_of(end - 1) < part)) return;
  const Vec4 to_low = (boxes_[2 * node] - padded(ray.origin)).cwiseProduct(ray.inverse_span);
  const Vec4 to_high = (boxes_[(2 * node) + 1] - padded(ray.origin)).cwiseProduct(ray.inverse_span);
  if (std::max(to_low.cwiseMin(to_high).maxCoeff(), 0.0F) > to_low.cwiseMax(to_high).minCoeff()) return;
  if (end - first > kWallsInLeaf) {
    cast(ray, 2 * node, first, (first + end) / 2);
    cast(ray, (2 * node) + 1, (first + end) / 2, end);
    return;
  }
  for (int w = first; w < end; ++w) {
    if (part < 0 || part_of(w) == part) cross(ray, walls_[w]);
  }
}

Walls::Crossings Walls::from_point(int point, const Vec3& target) const {
  Ray ray(surface_.points[point], target, point);
  cast(ray, 1, 0, count(walls_));
  return ray.crossings;
}

Walls::Crossings Walls::between(const Vec3& origin, const Vec3& target) const {
  Ray ray(origin, target, -1);
  cast(ray, 1, 0, count(walls_));
  return ray.crossings;
}

}  // namespace limber::rigging
