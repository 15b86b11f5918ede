#include "figures/blobs.h"

#include <optional>

namespace limber {
namespace {

/// In cells. A vertex takes no notice of a blob that is farther away.
constexpr float kBlobReach = 4.5F;
constexpr float kFarFromBlobs = 1000;

using GridIndex = std::array<int, 3>;

/// The lesser, rounded off by a parabola where the two are within `width` of each other.
float melted(float a, float b, float width) {
  const float overlap = width - std::abs(a - b);
  return std::min(a, b) - (overlap > 0 ? squared(overlap) / (4 * width) : 0);
}

/// A blob, made ready for measuring many points.
class BlobField {
 public:
  explicit BlobField(const Blob& blob)
      : blob_(&blob),
        to_unit_(padded(blob.radii.cwiseInverse())),
        unit_span_(padded(blob.span).cwiseProduct(to_unit_)),
        per_span_(1 / std::max(unit_span_.squaredNorm(), 1e-6F)) {
    const float c = blob.turn.x();
    const float s = blob.turn.y();
    const Vec3& r = blob.radii;
    const Vec3 span((c * blob.span.x()) - (s * blob.span.y()), (s * blob.span.x()) + (c * blob.span.y()),
                    blob.span.z());
    const Vec3 reach =
        Vec3(Vec2(c * r.x(), s * r.y()).norm(), Vec2(s * r.x(), c * r.y()).norm(), r.z()) * std::max(blob.taper, 1.0F);
    low = blob.start + span.cwiseMin(0) - reach;
    high = blob.start + span.cwiseMax(0) + reach;
  }

  /// Negative inside. It is the error of the ellipsoid's equation over its slope, so it is true only near the surface.
  [[gnu::noinline]] float distance(float x, float y, float z) const {
    x = std::abs(x) - blob_->start.x();
    y -= blob_->start.y();
    const Vec2& turn = blob_->turn;
    Vec4 unit = Vec4((turn.x() * x) + (turn.y() * y), (turn.x() * y) - (turn.y() * x), z - blob_->start.z(), 0)
                    .cwiseProduct(to_unit_);
    const float growth = blob_->taper - 1;
    const float along = std::clamp((unit.dot(unit_span_) + growth) * per_span_, 0.0F, 1.0F);
    unit -= unit_span_ * along;
    const float length = unit.norm();
    return (length - 1 - (growth * along)) * (length + 1e-6F) / (unit.cwiseProduct(to_unit_).norm() + 1e-7F);
  }

  /// The distance from the solid once this blob has joined it.
  float joined(float solid, float own) const {
    return blob_->blend < 0 ? -melted(-solid, own, -blob_->blend) : melted(solid, own, blob_->blend);
  }

  const Blob& blob() const { return *blob_; }

  /// The box around it.
  Vec3 low;
  Vec3 high;

 private:
  const Blob* blob_;
  Vec4 to_unit_;
  Vec4 unit_span_;
  float per_span_;
};

/// Takes a point that is near the surface onto it.
BlobVertex vertex_near(std::span<const BlobField> fields, const Vec3& point, float cell) {
  const float step = 0.4F * cell;
  BlobVertex vertex{point, kZeroVector, {kFarFromBlobs, kFarFromBlobs, kFarFromBlobs}};
  // A step each way along each axis, and then the point itself.
  std::array<float, 7> solid{};
  solid.fill(kFarFromBlobs);
  for (const BlobField& field : fields) {
    if ((field.low - point).cwiseMax(point - field.high).maxCoeff() > kBlobReach * cell) continue;
    const float own = field.distance(point.x(), point.y(), point.z());
    float& of_group = vertex.distances[field.blob().group];
    of_group = melted(of_group, own, cell);
    solid[6] = field.joined(solid[6], own);
    for (int probe = 0; probe < 6 && own < std::abs(field.blob().blend) + (2 * cell); ++probe) {
      Vec3 at = point;
      at[probe / 2] += probe % 2 == 0 ? step : -step;
      solid[probe] = field.joined(solid[probe], field.distance(at.x(), at.y(), at.z()));
    }
  }
  vertex.normal = direction_or({solid[0] - solid[1], solid[2] - solid[3], solid[4] - solid[5]}, kUnitY);
  vertex.position -= vertex.normal * std::clamp(solid[6], -step, step);
  return vertex;
}

/// The distances from the solid at the corners of cubes. One layer of cubes has the plane of symmetry through its
/// middle.
class BlobGrid {
 public:
  BlobGrid(std::span<const BlobField> fields, float cell) : cell_(cell) {
    for (int k = 0; k < 3; ++k) {
      float low = kInfinity;
      float high = -kInfinity;
      for (const BlobField& field : fields) {
        low = std::min(low, field.low[k]);
        high = std::max(high, field.high[k]);
      }
      first_[k] = static_cast<int>(std::floor(low / cell)) - 3;
      if (k == 0) first_[k] = std::max(first_[k], -1);
      sizes[k] = static_cast<int>(std::ceil(high / cell)) + 3 - first_[k];
    }
    strides = {1, sizes[0], sizes[0] * sizes[1]};
    distances.assign(static_cast<size_t>(strides[2]) * sizes[2], kFarFromBlobs);
    for (const BlobField& field : fields) add(field);
  }

  float coordinate(int axis, float index) const { return (index + static_cast<float>(first_[axis]) + 0.5F) * cell_; }

  /// The mean of the points at which the surface crosses a cube's edges, if it does.
  std::optional<Vec3> crossing(const GridIndex& cube, int at) const {
    Vec3 sum = kZeroVector;
    float crossings = 0;
    for (int edge = 0; edge < 12; ++edge) {
      const int axis = edge / 4;
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      const int along_u = edge % 2;
      const int along_v = edge / 2 % 2;
      const int corner = at + (along_u * strides[u]) + (along_v * strides[v]);
      const float from = distances[corner];
      const float to = distances[corner + strides[axis]];
      if ((from < 0) == (to < 0)) continue;
      sum[axis] += from / (from - to);
      sum[u] += static_cast<float>(along_u);
      sum[v] += static_cast<float>(along_v);
      ++crossings;
    }
    if (crossings == 0) return std::nullopt;
    for (int k = 0; k < 3; ++k) sum[k] = coordinate(k, static_cast<float>(cube[k]) + (sum[k] / crossings));
    if (cube[0] + first_[0] < 0) sum.x() = 0;
    return sum;
  }

  GridIndex sizes{};
  GridIndex strides{};
  std::vector<float> distances;

 private:
  void add(const BlobField& field) {
    const float margin = std::abs(field.blob().blend) + (1.5F * cell_);
    GridIndex from{};
    GridIndex to{};
    for (int k = 0; k < 3; ++k) {
      from[k] = std::max(static_cast<int>(std::floor((field.low[k] - margin) / cell_)) - first_[k], 0);
      to[k] = std::min(static_cast<int>(std::ceil((field.high[k] + margin) / cell_)) - first_[k], sizes[k]);
    }
    // The layer beyond the plane of symmetry must match the one before it.
    if (from[0] + first_[0] == 0 && first_[0] < 0) from[0] = 0;
    for (int z = from[2]; z < to[2]; ++z) {
      for (int y = from[1]; y < to[1]; ++y) {
        for (int x = from[0]; x < to[0]; ++x) {
          float& solid = distances[x + (y * strides[1]) + (z * strides[2])];
          solid = field.joined(
              solid, field.distance(coordinate(0, static_cast<float>(x)), coordinate(1, static_cast<float>(y)),
                                    coordinate(2, static_cast<float>(z))));
        }
      }
    }
  }

  GridIndex first_{};
  float cell_;
};

/// It is cut along the diagonal on which the surface curves least, which keeps outlines smooth.
void add_blob_quad(const std::array<int, 4>& corners, BlobMesh& mesh) {
  const auto flatness = [&](int from) {
    return mesh.vertices[corners[from]].normal.dot(mesh.vertices[corners[from + 2]].normal);
  };
  const int first = flatness(0) < flatness(1) ? 1 : 0;
  for (const int corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(corners[(first + corner) % 4]);
}

}  // namespace

BlobMesh mesh_blobs(std::span<const Blob> blobs, float cell) {
  const std::vector<BlobField> fields(blobs.begin(), blobs.end());
  const BlobGrid grid(fields, cell);
  BlobMesh mesh;
  std::vector<int> vertex_at(grid.distances.size());
  GridIndex cube{};
  for (cube[2] = 0; cube[2] + 1 < grid.sizes[2]; ++cube[2]) {
    for (cube[1] = 0; cube[1] + 1 < grid.sizes[1]; ++cube[1]) {
      for (cube[0] = 0; cube[0] + 1 < grid.sizes[0]; ++cube[0]) {
        const int at = cube[0] + (cube[1] * grid.strides[1]) + (cube[2] * grid.strides[2]);
        if (grid.distances[at] == kFarFromBlobs) continue;
        const std::optional<Vec3> point = grid.crossing(cube, at);
        if (!point) continue;
        vertex_at[at] = count(mesh.vertices);
        mesh.vertices.push_back(vertex_near(fields, *point, cell));

        // Each edge that the surface crosses joins the four cubes around it, of which this is the last.
        const bool is_inside = grid.distances[at] < 0;
        for (int axis = 0; axis < 3; ++axis) {
          const int u = (axis + (is_inside ? 1 : 2)) % 3;
          const int v = 3 - axis - u;
          if (cube[u] == 0 || cube[v] == 0 || is_inside == (grid.distances[at + grid.strides[axis]] < 0)) continue;
          const int back = at - grid.strides[u];
          add_blob_quad(
              {vertex_at[at], vertex_at[back], vertex_at[back - grid.strides[v]], vertex_at[at - grid.strides[v]]},
              mesh);
        }
      }
    }
  }
  return mesh;
}

}  // namespace limber
