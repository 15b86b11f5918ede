#include "camera/prop_extent.h"

#include "mesh/skinning.h"

namespace limber {
namespace {

struct MeasuredModel {
  std::weak_ptr<const Model> model;
  Box3 extent;
};

}  // namespace

Box3 extent_local(const Prop& prop) {
  // Every frame asks, and a model never changes.
  thread_local std::vector<MeasuredModel> measured;
  for (const MeasuredModel& entry : measured) {
    if (entry.model.lock() == prop.model) return entry.extent;
  }
  std::erase_if(measured, [](const MeasuredModel& entry) { return entry.model.expired(); });
  std::vector<Vec3> points;
  append_prop_vertices(prop, {}, points);
  Box3 extent;
  for (const Vec3& point : points) extent.extend(point);
  measured.push_back({prop.model, extent});
  return extent;
}

void append_prop_vertices(const Prop& prop, const Transform& transform, std::vector<Vec3>& points) {
  const size_t first = points.size();
  append_posed_vertices(*prop.model, {}, true, points);
  const Mat4 matrix = to_matrix(transform);
  for (Vec3& point : std::span(points).subspan(first)) point = transform_point(matrix, point);
}

void append_prop_vertices(const Scene& scene, std::vector<Vec3>& points_world) {
  for (const Prop& prop : *scene.document().props)
    append_prop_vertices(prop, shown_transform(scene, prop), points_world);
}

Box3 extent_of_props(const Scene& scene) {
  Box3 extent_world;
  for (const Prop& prop : *scene.document().props) {
    const Box3 box = extent_local(prop);
    const Mat4 to_world = to_matrix(shown_transform(scene, prop));
    for (int corner = 0; corner < 8; ++corner)
      extent_world.extend(transform_point(to_world, box.corner(static_cast<Box3::CornerType>(corner))));
  }
  return extent_world;
}

}  // namespace limber
