#include "figures/built_in_props.h"

#include "base/count.h"
#include "base/error.h"
#include "math/rotation.h"

namespace limber {
namespace built_in_prop {
namespace {

enum Kind : std::uint8_t { Box, Cylinder, Sphere, Chair, Table, Stairs, Wall, Cup, Phone, Sword, Staff };
constexpr std::array kNames = {"box",  "cylinder", "sphere", "chair", "table", "stairs",
                               "wall", "cup",      "phone",  "sword", "staff"};

enum Form : std::uint8_t { Block, Rod, Ball, Blade, Mug };

enum Paint : std::uint8_t { Slate, Stone, Walnut, Oak, China, Black, Glass, Steel, Brass, Leather };
/// Linear RGB.
constexpr std::array<std::array<std::uint8_t, 3>, 10> kPaints = {{{72, 96, 122},
                                                                  {138, 134, 126},
                                                                  {66, 30, 14},
                                                                  {98, 52, 24},
                                                                  {36, 104, 122},
                                                                  {6, 7, 9},
                                                                  {26, 62, 112},
                                                                  {150, 162, 178},
                                                                  {150, 94, 22},
                                                                  {24, 11, 6}}};

/// An upright solid, in millimetres. One that is off the middle along X has a twin on the other side.
struct Piece {
  Kind kind;
  Form form;
  Paint paint;
  std::int16_t x, z, bottom, top, half_width, half_depth;
};

// Pieces sink into each other a little, so that no two share a vertex.
constexpr auto kPieces = std::to_array<Piece>({
    {Box, Block, Slate, 0, 0, 0, 450, 225, 225},       {Cylinder, Rod, Slate, 0, 0, 0, 450, 200, 200},
    {Sphere, Ball, Slate, 0, 0, 0, 300, 150, 150},     {Chair, Block, Oak, 0, 0, 415, 450, 220, 215},
    {Chair, Block, Walnut, 190, 182, 0, 420, 18, 18},  {Chair, Block, Walnut, 190, -200, 0, 880, 18, 18},
    {Chair, Block, Oak, 0, -198, 660, 860, 180, 11},   {Table, Block, Oak, 0, 0, 700, 740, 600, 375},
    {Table, Block, Walnut, 530, 305, 0, 705, 28, 28},  {Table, Block, Walnut, 530, -305, 0, 705, 28, 28},
    {Stairs, Block, Stone, 0, 550, 0, 170, 500, 150},  {Stairs, Block, Stone, 0, 270, 0, 340, 500, 150},
    {Stairs, Block, Stone, 0, -10, 0, 510, 500, 150},  {Stairs, Block, Stone, 0, -290, 0, 680, 500, 150},
    {Stairs, Block, Stone, 0, -560, 0, 850, 500, 140}, {Wall, Block, Stone, 0, 0, 0, 2400, 1000, 60},
    {Cup, Mug, China, 0, 0, 0, 100, 40, 40},           {Cup, Block, China, 0, 52, 73, 82, 6, 15},
    {Cup, Block, China, 0, 51, 24, 33, 6, 16},         {Cup, Block, China, 0, 65, 26, 80, 6, 5},
    {Phone, Block, Black, 0, 0, 0, 150, 36, 4},        {Phone, Block, Glass, 0, 4, 6, 144, 32, 1},
    {Sword, Ball, Brass, 0, 0, 0, 44, 24, 24},         {Sword, Rod, Leather, 0, 0, 36, 270, 15, 15},
    {Sword, Block, Brass, 0, 0, 264, 286, 105, 13},    {Sword, Blade, Steel, 0, 0, 280, 1100, 27, 5},
    {Staff, Rod, Walnut, 0, 0, 0, 1700, 16, 16},
});

/// Each point is a height, and a share of the piece's width.
std::vector<Vec2> profile_of(Form form, float height, float bevel, float half_width) {
  if (form == Blade) return {{0, 1}, {0.88F * height, 0.75F}, {height, 0.02F}};
  if (form == Mug) return {{0, 0.75F}, {bevel, 0.88F}, {height, 1}, {height, 0.9F}, {bevel, 0.78F}, {bevel, 0.7F}};
  std::vector<Vec2> profile;
  if (form == Ball) {
    constexpr int kSteps = 16;
    for (int step = 0; step <= kSteps; ++step) {
      const Vec3 at = rotation_about(kUnitZ, kPi * static_cast<float>(step) / kSteps) * kUnitX;
      profile.emplace_back(height * (1 - at.x()) / 2, std::max(at.y(), 0.01F));
    }
    return profile;
  }
  const float inner = form == Block ? 0 : 1 - (bevel / half_width);
  return {{0, inner}, {bevel, 1}, {height - bevel, 1}, {height, inner}};
}

/// Sweeps the profile round the piece's outline. A block's is a rectangle, from which the profile swells by the bevel.
/// Vertices are shared, and each takes the normal of the larger face beside it, so that only the bevels look round.
void add_piece(const Piece& piece, float side, Geometry& geometry) {
  const Vec3 base = Vec3(side * static_cast<float>(piece.x), piece.bottom, piece.z) / 1000;
  const Vec3 size = Vec3(piece.half_width, static_cast<float>(piece.top - piece.bottom), piece.half_depth) / 1000;
  const float bevel = std::min(0.008F, 0.3F * size.minCoeff());
  const bool is_block = piece.form == Block;
  const Vec3 swell = is_block ? Vec3::Constant(bevel) : size;
  const std::vector<Vec2> profile = profile_of(piece.form, size.y(), bevel, size.x());
  const int sides = is_block || piece.form == Blade ? 8 : 28;
  const int first = count(geometry.positions);
  const int last = count(profile) - 1;
  const auto add_triangle = [&](int a, int b, int c) {
    for (const int corner : {a, b, c}) geometry.indices.push_back(first + corner);
  };
  for (int ring = 0; ring <= last; ++ring) {
    // Upwards and outwards, along the profile on both sides of the ring. The caps run to the axis.
    Vec2 along = Vec2::Zero();
    for (const int from : {ring - 1, ring}) {
      Vec2 span = (profile[std::min(from + 1, last)] - profile[std::max(from, 0)]).cwiseProduct(Vec2(1, swell.x()));
      if (from < 0) span.y() = size.x() * (is_block ? 1 : profile[0].y());
      if (from == last) span.y() = -size.x() * (is_block ? 1 : profile[last].y());
      along += span * span.norm();
    }
    for (int s = 0; s < sides; ++s) {
      const auto around = [&](int step) -> Vec3 {
        return rotation_about(kUnitY, 2 * kPi * static_cast<float>(step) / static_cast<float>(sides)) * kUnitZ;
      };
      const Vec3 outwards = around(is_block ? s + (s % 2) : s);
      Vec3 point = outwards.cwiseProduct(swell) * profile[ring].y();
      if (is_block) point += (around(s + 1 - (s % 2)) * std::numbers::sqrt2_v<float>).cwiseProduct(size - swell);
      point.y() = profile[ring].x();
      geometry.positions.emplace_back(base + point);
      const Vec3 facing = outwards.cwiseQuotient(swell).normalized();
      geometry.normals.push_back(direction_or(facing * along.x() - kUnitY * along.y(), facing));
      const auto [red, green, blue] = kPaints[piece.paint];
      geometry.colors.push_back({red, green, blue, 255});

      const int here = (ring * sides) + s;
      const int next = (ring * sides) + ((s + 1) % sides);
      if (ring < last) {
        add_triangle(here, next, next + sides);
        add_triangle(here, next + sides, here + sides);
      }
      if (s == 0 || s + 1 == sides) continue;
      if (ring == 0) add_triangle(0, next, here);
      if (ring == last) add_triangle(ring * sides, here, next);
    }
  }
}

std::shared_ptr<const Model> make_model(int kind) {
  auto model = std::make_shared<Model>();
  Geometry& geometry = model->geometries.emplace_back();
  for (const Piece& piece : kPieces) {
    if (piece.kind != kind) continue;
    add_piece(piece, 1, geometry);
    if (piece.x != 0) add_piece(piece, -1, geometry);
  }
  model->skins.emplace_back().emplace_back();
  model->meshes.emplace_back();
  return model;
}

int kind_named(std::string_view name) { return static_cast<int>(std::ranges::find(kNames, name) - kNames.begin()); }

std::optional<PropGrip> grip_of(int kind) {
  switch (kind) {
    case Chair: return PropGrip{.point = {0, 0.76F, -0.2F}, .radius = 0.208F};
    case Table: return PropGrip{.point = {0, 0.72F, 0}, .radius = 0.6F};
    case Wall: return PropGrip{rotation_about(kUnitY, -kPi / 2), {0.93F, 1.3F, 0}, 0.06F, 0.3F};
    case Cup: return PropGrip{.point = {0, 0.048F, 0}, .radius = 0.038F, .roll_degrees = -90};
    case Phone: return PropGrip{.point = {0, 0.06F, 0}, .radius = 0.008F, .roll_degrees = -90, .finger_radius = 0.03F};
    case Sword: return PropGrip{.point = {0, 0.205F, 0}, .radius = 0.015F, .spacing = 0.11F, .roll_degrees = -90};
    case Staff: return PropGrip{.point = {0, 1.1F, 0}, .radius = 0.016F, .spacing = 0.35F};
    default: return std::nullopt;
  }
}

}  // namespace
}  // namespace built_in_prop

std::span<const char* const> built_in_props() { return built_in_prop::kNames; }

Prop make_prop(std::string_view name) {
  const int kind = built_in_prop::kind_named(name);
  if (kind == count(built_in_props())) {
    std::string names;
    for (const char* const known : built_in_props()) names += text({names.empty() ? "" : ", ", known});
    refuse({"a built-in prop must be one of ", names, ", but is ", in_quotes(name)});
  }
  thread_local std::array<std::shared_ptr<const Model>, built_in_prop::kNames.size()> models;
  if (!models[kind]) models[kind] = built_in_prop::make_model(kind);
  return {.name = std::string(name), .model = models[kind], .is_built_in = true};
}

std::optional<PropGrip> built_in_grip(const Prop& prop) {
  return prop.is_built_in ? built_in_prop::grip_of(built_in_prop::kind_named(prop.name)) : std::nullopt;
}

}  // namespace limber
