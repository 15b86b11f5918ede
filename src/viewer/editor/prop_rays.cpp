#include "viewer/editor/prop_rays.h"

namespace limber::viewer {
namespace {

/// The ray in a mesh's space. Its direction is left unnormalised, so that distances stay those of the world.
struct LocalRay {
  LocalRay(const Ray& ray, const Mat4& to_world)
      : to_local(inverse_or_zero(linear_of(to_world))),
        origin(to_local * (ray.origin_world - origin_of(to_world))),
        direction(to_local * ray.direction_world) {}

  Mat3 to_local;
  Vec3 origin;
  Vec3 direction;
};

/// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection" (1997), for both sides of each triangle.
void hit_triangles(const Geometry& geometry, const Mat4& to_world, const Ray& ray, RayHit& nearest) {
  // A ray along the edge between two triangles must not slip through.
  constexpr float kOverlap = 1e-4F;
  const LocalRay local(ray, to_world);
  for (size_t i = 0; i + 2 < geometry.indices.size(); i += 3) {
    const Vec3& corner = geometry.positions[geometry.indices[i]];
    const Vec3 first = geometry.positions[geometry.indices[i + 1]] - corner;
    const Vec3 second = geometry.positions[geometry.indices[i + 2]] - corner;
    const Vec3 p = local.direction.cross(second);
    const float determinant = first.dot(p);
    if (determinant == 0) continue;
    const Vec3 offset = local.origin - corner;
    const float u = offset.dot(p) / determinant;
    if (u < -kOverlap || u > 1 + kOverlap) continue;
    const Vec3 q = offset.cross(first);
    const float v = local.direction.dot(q) / determinant;
    const float distance = second.dot(q) / determinant;
    if (!(v >= -kOverlap && u + v <= 1 + kOverlap && distance >= ray.least_distance && distance < nearest.distance))
      continue;
    const Vec3 normal = direction_or(local.to_local.transpose() * first.cross(second).normalized(), kUnitY);
    nearest.distance = distance;
    nearest.normal_world = normal * (normal.dot(ray.direction_world) > 0 ? -1.0F : 1.0F);
  }
}

}  // namespace

Ray ray_through(const View& view, const Vec2& pixel) {
  if (view.is_flat()) return {view.unproject(pixel, view.eye()), -view.back(), -kInfinity};
  const Vec2 slope = (pixel - view.viewport().free_area.center()) / view.focal_pixels();
  return {view.eye(), (view.right() * slope.x() - view.up() * slope.y() - view.back()).normalized()};
}

std::optional<float> distance_to_box(const Ray& ray, const Box3& box, const Mat4& to_world) {
  const LocalRay local(ray, to_world);
  if (local.direction == kZeroVector) return std::nullopt;
  float enters = ray.least_distance;
  float leaves = kInfinity;
  for (int k = 0; k < 3; ++k) {
    if (local.direction[k] == 0) {
      if (local.origin[k] < box.min()[k] || local.origin[k] > box.max()[k]) return std::nullopt;
      continue;
    }
    const float to_min = (box.min()[k] - local.origin[k]) / local.direction[k];
    const float to_max = (box.max()[k] - local.origin[k]) / local.direction[k];
    enters = std::max(enters, std::min(to_min, to_max));
    leaves = std::min(leaves, std::max(to_min, to_max));
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<RayHit> first_hit(const Scene& scene, const Prop& prop, const Ray& ray) {
  const Mat4 to_world = to_matrix(shown_transform(scene, prop));
  if (!distance_to_box(ray, extent_local(prop), to_world)) return std::nullopt;
  RayHit nearest{kZeroVector, kInfinity, prop.id};
  for (const Mesh& mesh : prop.model->meshes) {
    const Mat4 mesh_to_world = to_world * prop.model->skins[mesh.skin][0].to_joint;
    hit_triangles(prop.model->geometries[mesh.geometry], mesh_to_world, ray, nearest);
  }
  return nearest.distance < kInfinity ? std::optional(nearest) : std::nullopt;
}

std::optional<RayHit> first_hit(const Scene& scene, const Ray& ray, const std::function<bool(const Prop&)>& counts) {
  std::optional<RayHit> nearest;
  for (const Prop& prop : *scene.document().props) {
    const std::optional<RayHit> hit = counts(prop) ? first_hit(scene, prop, ray) : std::nullopt;
    if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
  }
  return nearest;
}

}  // namespace limber::viewer
