#include "io/gltf/vertices.h"

#include <numeric>
#include <utility>

#include "base/capacity.h"
#include "math/rotation.h"

namespace limber {

void add_scaled(std::span<Vec3> vectors, std::span<const float> offsets, float weight) {
  for (size_t v = 0; v < vectors.size(); ++v) vectors[v] += Vec3(&offsets[3 * v]) * weight;
}

VertexOffsets compact_offsets(std::vector<Vec3> all) {
  const auto moves = [](const Vec3& offset) { return offset.x() != 0 || offset.y() != 0 || offset.z() != 0; };
  const auto moved = static_cast<size_t>(std::ranges::count_if(all, moves));
  // With its index, an offset takes a third more room.
  if (4 * moved >= 3 * all.size()) return {{}, std::move(all)};
  VertexOffsets compact{std::vector<std::uint32_t>(moved), std::vector<Vec3>(moved)};
  for (std::uint32_t vertex = 0, i = 0; i < moved; ++vertex) {
    if (!moves(all[vertex])) continue;
    compact.vertices[i] = vertex;
    compact.offsets[i++] = all[vertex];
  }
  return compact;
}

void place_uvs(Geometry& geometry, const Vec2& offset, float angle, const Vec2& scale) {
  const auto [sines, cosines] = sines_and_cosines(Vec4::Constant(wrapped_near(angle, 0)));
  const Vec2 along_u = Vec2(cosines.x(), -sines.x()) * scale.x();
  const Vec2 along_v = Vec2(sines.x(), cosines.x()) * scale.y();
  for (Vec2& uv : geometry.uvs) uv = Vec2(offset + along_u * uv.x() + along_v * uv.y());
}

void set_colors(Geometry& geometry, std::span<const float> colors) {
  geometry.colors.resize(geometry.positions.size());
  const size_t width = colors.size() / geometry.colors.size();
  for (size_t v = 0; v < geometry.colors.size(); ++v) {
    geometry.colors[v][3] = 255;
    for (size_t k = 0; k < width; ++k)
      geometry.colors[v][k] =
          static_cast<std::uint8_t>(std::nearbyint(std::clamp(colors[(v * width) + k], 0.0F, 1.0F) * 255));
  }
}

void set_influences(Geometry& geometry, int set, std::span<const std::uint32_t> bones, std::span<const float> weights) {
  const auto sets = static_cast<size_t>(geometry.influence_sets);
  geometry.influences.resize(geometry.positions.size() * sets);
  for (size_t i = 0; i < bones.size(); ++i) {
    Influences& four = geometry.influences[(i / 4 * sets) + set];
    four.bones[i % 4] = static_cast<std::uint16_t>(std::min<std::uint32_t>(bones[i], UINT16_MAX));
    four.weights[i % 4] = weights[i] > 0 && weights[i] <= capacity::kMagnitude ? weights[i] : 0;
  }
}

void normalize_weights(Geometry& geometry) {
  const auto sets = static_cast<size_t>(geometry.influence_sets);
  for (size_t first = 0; first < geometry.influences.size(); first += sets) {
    const std::span<Influences> vertex = std::span(geometry.influences).subspan(first, sets);
    float total = 0;
    for (const Influences& four : vertex) total += Vec4(four.weights.data()).sum();
    if (total < 1e-20F) total = vertex[0].weights[0] = 1;
    for (Influences& four : vertex) {
      for (int k = 0; k < 4; ++k) {
        four.weights[k] /= total;
        if (four.weights[k] == 0) four.bones[k] = 0;
      }
    }
  }
}

int highest_bone(const Geometry& geometry) {
  std::uint16_t highest = 0;
  for (const Influences& four : geometry.influences) highest = std::max(highest, std::ranges::max(four.bones));
  return highest;
}

bool make_triangles(Geometry& geometry, Topology topology) {
  std::vector<std::uint32_t>& indices = geometry.indices;
  if (indices.empty()) {
    indices.resize(geometry.positions.size());
    std::iota(indices.begin(), indices.end(), 0U);
  }
  if (std::ranges::max(indices) >= geometry.positions.size()) return false;
  if (topology == Topology::Triangles || indices.size() < 3) {
    indices.resize(indices.size() / 3 * 3);
    return true;
  }
  const std::vector<std::uint32_t> run = std::exchange(indices, {});
  indices.resize(3 * (run.size() - 2));
  for (size_t t = 0; t + 2 < run.size(); ++t) {
    const size_t flip = topology == Topology::Strip ? t % 2 : 0;
    indices[3 * t] = run[topology == Topology::Fan ? 0 : t];
    indices[(3 * t) + 1] = run[t + 1 + flip];
    indices[(3 * t) + 2] = run[t + 2 - flip];
  }
  return true;
}

}  // namespace limber
