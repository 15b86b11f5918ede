#include "figures/builder.h"

#include "humanoid/bones.h"
#include "math/rotation.h"

namespace limber {
namespace {

constexpr std::uint32_t kInk = 0x2B2733;

std::uint8_t linear_byte(std::uint32_t srgb) {
  const float value = static_cast<float>(srgb & 0xFFU) / 255;
  const float linear = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  return static_cast<std::uint8_t>(std::lround(linear * 255));
}

Vec2 on_circle(int step, int steps) {
  const float angle = 2 * kPi * static_cast<float>(step) / static_cast<float>(steps);
  const auto [sines, cosines] = sines_and_cosines(Vec4::Constant(angle));
  return {cosines.x(), sines.x()};
}

}  // namespace

Limits axis_limits(const Vec2& x, const Vec2& y, const Vec2& z) {
  return {.kind = LimitKind::Axes, .range_degrees = {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}}};
}

Limits cone_limits(float swing_degrees, const Vec2& twist_degrees) {
  Limits limits = axis_limits(Vec2::Zero(), twist_degrees, Vec2::Zero());
  limits.kind = LimitKind::Cone;
  limits.swing_degrees = swing_degrees;
  return limits;
}

int FigureBuilder::joint(std::string name, int parent, const Vec3& position, const Limits& limits) {
  Joint& joint = joints_.emplace_back(Joint{.limits = limits, .name = std::move(name), .parent = parent});
  joint.rest.translation = placed(position) - (parent < 0 ? kZeroVector : positions_world_[parent]);
  if (side_ < 0) {  // in a mirror across X, turns about Y and Z run the other way
    joint.limits.range_degrees.min.tail<2>() = Vec2::Zero() - limits.range_degrees.max.tail<2>();
    joint.limits.range_degrees.max.tail<2>() = Vec2::Zero() - limits.range_degrees.min.tail<2>();
  }
  positions_.push_back(position);
  positions_world_.push_back(placed(position));
  return count(joints_) - 1;
}

int FigureBuilder::humanoid(const std::string& name, int parent, const Vec3& position, const Limits& limits) {
  const int index = joint(name, parent, position, limits);
  joints_[index].humanoid = name;
  return index;
}

int FigureBuilder::bone(const std::string& name, int parent, const Vec3& position) {
  const int index = humanoid(name, parent, position);
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    if (bone_name(bone) == name) joints_[index].limits = t_pose_limits(bone);
  }
  return index;
}

void FigureBuilder::set_tail(int joint, const Vec3& position) {
  joints_[joint].tip = placed(position) - positions_world_[joint];
}

void FigureBuilder::add_vertex(int joint, const Vec3& position, std::uint32_t color) {
  geometry_.positions.push_back(placed(position));
  geometry_.colors.push_back({linear_byte(color >> 16U), linear_byte(color >> 8U), linear_byte(color), 255});
  geometry_.influences.push_back({.bones = {static_cast<std::uint16_t>(joint)}, .weights = {1}});
}

void FigureBuilder::add_triangle(int a, int b, int c) {
  for (const int corner : {a, side_ > 0 ? b : c, side_ > 0 ? c : b}) geometry_.indices.push_back(corner);
}

void FigureBuilder::add_rings(int joint, const Vec3& start, const Vec3& end, const Vec3& front,
                              std::span<const Section> rings) {
  const Vec3 axis = (end - start).normalized();
  const Vec3 depth = across(front, axis).normalized();
  const Vec3 width = depth.cross(axis);
  const float widest = std::ranges::max(rings, {}, &Section::half_width).half_width;
  const int sides = std::clamp(2 * static_cast<int>(4 + (110 * widest)), 10, 32);
  shape_start_ = count(geometry_.positions);
  const auto centre = [&](const Section& ring) -> Vec3 {
    return start + (end - start) * ring.along + depth * ring.forward;
  };

  // The first and last rings are single points.
  const int first_pole = count(geometry_.positions);
  add_vertex(joint, centre(rings.front()), color_);
  for (const Section& ring : rings.subspan(1, rings.size() - 2)) {
    for (int side = 0; side < sides; ++side) {
      const Vec2 around = on_circle(side, sides);
      add_vertex(joint, centre(ring) + depth * (ring.half_depth * around.x()) - width * (ring.half_width * around.y()),
                 color_);
    }
  }
  add_vertex(joint, centre(rings.back()), color_);

  const int last_ring = count(rings) - 1;
  const auto vertex = [&](int ring, int side) {
    if (ring == 0) return first_pole;
    return first_pole + 1 + ((ring - 1) * sides) + (ring == last_ring ? 0 : side % sides);
  };
  for (int ring = 0; ring < last_ring; ++ring) {
    for (int side = 0; side < sides; ++side) {
      if (ring > 0) add_triangle(vertex(ring, side), vertex(ring, side + 1), vertex(ring + 1, side + 1));
      if (ring + 1 < last_ring) add_triangle(vertex(ring, side), vertex(ring + 1, side + 1), vertex(ring + 1, side));
    }
  }
}

void FigureBuilder::loft(int joint, const Vec3& start, const Vec3& end, std::initializer_list<Section> sections,
                         const Vec3& front) {
  // Cutting the corners of the outline, rounds it without ever bulging past it.
  std::vector<Vec4> outline;
  outline.emplace_back(sections.begin()->along, 0, 0, sections.begin()->forward);
  for (const Section& s : sections) outline.emplace_back(s.along, s.half_width, s.half_depth, s.forward);
  outline.emplace_back(outline.back().x(), 0, 0, outline.back().w());
  const int rounds = sections.begin()->half_width > 0.012F ? 2 : 1;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Vec4> finer{outline.front()};
    for (int i = 0; i + 1 < count(outline); ++i) {
      if (i > 0) finer.emplace_back(outline[i] * 0.75F + outline[i + 1] * 0.25F);
      if (i + 2 < count(outline)) finer.emplace_back(outline[i] * 0.25F + outline[i + 1] * 0.75F);
    }
    finer.push_back(outline.back());
    outline = std::move(finer);
  }
  std::vector<Section> rings;
  rings.reserve(outline.size());
  for (const Vec4& point : outline) rings.push_back({point.x(), point.y(), point.z(), point.w()});
  add_rings(joint, start, end, front, rings);
}

void FigureBuilder::ellipsoid(int joint, const Vec3& centre, const Vec3& radii) {
  const int steps = radii.maxCoeff() > 0.02F ? 12 : 5;
  std::vector<Section> rings;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 at = on_circle(step, 2 * steps);
    rings.push_back({(1 - at.x()) / 2, radii.x() * at.y(), radii.z() * at.y()});
  }
  const Vec3 up(0, radii.y(), 0);
  add_rings(joint, centre - up, centre + up, kUnitZ, rings);
}

void FigureBuilder::add_outline_shape(int joint, const Vec3& from, float from_radius, const Vec2& to, float to_radius,
                                      std::uint32_t color) {
  constexpr int kSteps = 48;
  const int first = count(geometry_.positions);
  for (int step = 0; step < kSteps; ++step) {
    // The hull of two circles: in each direction, whichever reaches farther.
    const Vec2 outward = on_circle(step, kSteps);
    const Vec2 on_first = from.head<2>() + outward * from_radius;
    const Vec2 on_second = to + outward * to_radius;
    const Vec2 point = on_first.dot(outward) > on_second.dot(outward) ? on_first : on_second;
    add_vertex(joint, {point.x(), point.y(), from.z()}, color);
    if (step >= 2) add_triangle(first, first + step - 1, first + step);
  }
}

void FigureBuilder::cut_out(int joint, const Vec3& from, float from_radius, const Vec2& to, float to_radius,
                            bool is_outlined) {
  constexpr float kLine = 0.008F;
  if (is_outlined)
    add_outline_shape(joint, from - Vec3(0, 0, 0.001F), from_radius + kLine, to, to_radius + kLine, kInk);
  add_outline_shape(joint, from, from_radius, to, to_radius, color_);
}

void FigureBuilder::blend_upwards(int joint, float from_height, float to_height) {
  for (int v = shape_start_; v < count(geometry_.positions); ++v) {
    const float share = std::clamp((geometry_.positions[v].y() - from_height) / (to_height - from_height), 0.0F, 1.0F);
    Influences& influences = geometry_.influences[v];
    if (share > 0) influences.bones[1] = static_cast<std::uint16_t>(joint);
    if (share == 1) influences.bones[0] = 0;
    influences.weights = {1 - share, share};
  }
}

void FigureBuilder::blend_along(std::span<const int> chain) {
  const Vec3 start = positions_world_[chain.front()];
  const Vec3 end = positions_world_[chain.back()];
  const int last = count(chain) - 1;
  for (; blended_vertices_ < count(geometry_.positions); ++blended_vertices_) {
    // A vertex follows one bone wholly at that bone's middle.
    const float along =
        (nearest_on_segment(geometry_.positions[blended_vertices_], start, end) * static_cast<float>(last)) - 0.5F;
    const int below = std::clamp(static_cast<int>(std::floor(along)), 0, last - 1);
    const float share = std::clamp(along - static_cast<float>(below), 0.0F, 1.0F);
    const auto above = static_cast<std::uint16_t>(share > 0 ? chain[below + 1] : 0);
    geometry_.influences[blended_vertices_] = {.bones = {static_cast<std::uint16_t>(chain[below]), above},
                                               .weights = {1 - share, share}};
  }
}

Document FigureBuilder::finish(Dimensions dimensions) {
  geometry_.influence_sets = 1;
  geometry_.material.is_unlit = dimensions == Dimensions::Two;
  geometry_.normals.assign(geometry_.positions.size(), kZeroVector);
  for (size_t i = 0; i < geometry_.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return geometry_.positions[geometry_.indices[i + k]]; };
    const Vec3 area = (corner(1) - corner(0)).cross(corner(2) - corner(0));
    for (size_t k = 0; k < 3; ++k) geometry_.normals[geometry_.indices[i + k]] += area;
  }
  for (Vec3& normal : geometry_.normals) normal = direction_or(normal, kUnitZ);

  auto model = std::make_shared<Model>();
  model->geometries.push_back(std::move(geometry_));
  model->meshes.push_back({.is_skinned = true});
  std::vector<Bone>& skin = model->skins.emplace_back();
  for (int j = 0; j < count(joints_); ++j) skin.push_back({to_matrix({.translation = -positions_world_[j]}), j});
  Document document(Skeleton(std::move(joints_)), std::move(model));
  document.dimensions = dimensions;
  return document;
}

}  // namespace limber
