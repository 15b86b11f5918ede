#pragma once

#include "scene/document.h"
#include "viewer/editor/prop_rays.h"

// Where a figure's layers lie, and what is under a pixel. The figure must have layers.
namespace limber::viewer {

/// Three for each triangle, in a pose: of one layer, or of all.
std::vector<Vec3> corners_world(const Document& document, int figure, const Pose& pose,
                                std::optional<int> layer = std::nullopt);
std::vector<Vec3> rest_corners_world(const Document& document, int figure, std::optional<int> layer = std::nullopt);

/// Whether all its layers are pictures.
bool is_drawing(const Document& document, int figure);
/// From the space of its first joint, at rest. A drawing lies in that space's XY plane.
Mat4 rest_frame(const Document& document, int figure);

/// From a picture's unit square, with Y up, to the space of rest_frame().
Eigen::Affine2f picture_placement(const Document& document, int figure, int layer);

/// The distances at which a ray first enters the triangles, and next leaves them. They are equal for a sheet.
std::optional<Vec2> span_along(const Ray& ray, std::span<const Vec3> corners);

/// Where a joint that is put under a pixel goes: in a drawing's plane, or half way through a solid. Beside a solid, it
/// is as far away as `anchor_world`.
Vec3 rest_point_under(const Document& document, int figure, const View& view, const Vec2& pixel,
                      const Vec3& anchor_world);

}  // namespace limber::viewer
