#pragma once

#include "scene/document.h"

namespace limber {

/// Limits from three (min, max) pairs, in degrees.
Limits axis_limits(const Vec2& x, const Vec2& y, const Vec2& z);
Limits cone_limits(float swing_degrees, const Vec2& twist_degrees);

/// A cross-section of a rounded shape: an ellipse, `along` the way from its start (0) to its end (1).
struct Section {
  float along;
  float half_width;
  float half_depth;
  /// Moves the ellipse towards the shape's front.
  float forward = 0;
};

/// Assembles a figure whose joints all rest unrotated, so that everything is given in the figure's own space.
class FigureBuilder {
 public:
  /// Returns the joint's index.
  int joint(std::string name, int parent, const Vec3& position, const Limits& limits = {});
  /// A joint whose name is also its humanoid name.
  int humanoid(const std::string& name, int parent, const Vec3& position, const Limits& limits = {});
  /// The same, with a human's limits.
  int bone(const std::string& name, int parent, const Vec3& position);
  void set_tail(int joint, const Vec3& position);
  Joint& operator[](int joint) { return joints_[joint]; }
  Vec3 position(int joint) const { return positions_[joint]; }

  /// While on, X is negated in every position and shape, and limits are mirrored to suit.
  void mirror(bool is_on) { side_ = is_on ? -1 : 1; }
  /// For the shapes that follow, as sRGB 0xRRGGBB.
  void paint(std::uint32_t color) { color_ = color; }

  /// A smooth solid through the sections, closed at both ends. Its depth runs as near `front` as it can.
  void loft(int joint, const Vec3& start, const Vec3& end, std::initializer_list<Section> sections,
            const Vec3& front = kUnitZ);
  void ellipsoid(int joint, const Vec3& centre, const Vec3& radii);
  void ball(int joint, const Vec3& centre, float radius) { ellipsoid(joint, centre, Vec3::Constant(radius)); }
  /// A flat, outlined piece around two circles, at the depth of the first: later layers need a greater Z.
  void cut_out(int joint, const Vec3& from, float from_radius, const Vec2& to, float to_radius,
               bool is_outlined = true);

  /// Hands the last shape over to another joint, gradually, between these heights.
  void blend_upwards(int joint, float from_height, float to_height);
  /// Shares every vertex since the last call between the two nearest of these joints, so that it bends smoothly.
  void blend_along(std::span<const int> chain);

  Document finish(Dimensions dimensions);

 private:
  Vec3 placed(const Vec3& position) const { return {position.x() * side_, position.y(), position.z()}; }
  void add_vertex(int joint, const Vec3& position, std::uint32_t color);
  void add_triangle(int a, int b, int c);
  void add_rings(int joint, const Vec3& start, const Vec3& end, const Vec3& front, std::span<const Section> rings);
  void add_outline_shape(int joint, const Vec3& from, float from_radius, const Vec2& to, float to_radius,
                         std::uint32_t color);

  std::vector<Joint> joints_;
  /// As given, before mirroring.
  std::vector<Vec3> positions_;
  std::vector<Vec3> positions_world_;
  Geometry geometry_;
  float side_ = 1;
  std::uint32_t color_ = 0xFFFFFF;
  int shape_start_ = 0;
  int blended_vertices_ = 0;
};

Document make_mannequin();
Document make_puppet();
Document make_quadruped();
Document make_tentacle();

}  // namespace limber
