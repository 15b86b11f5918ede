#pragma once

#include "viewer/editor/drawings.h"
#include "viewer/editor/layer_shapes.h"

// Small pictures, drawn in thick strokes.
namespace limber::test {

struct PenStroke {
  Vec2 from;
  Vec2 to;
  float radius;
  std::uint8_t grey = 40;
};

/// Later strokes cover earlier ones. Around them it is clear, or else light paper.
inline viewer::DecodedPicture stroked_picture(const char* name, int side, std::span<const PenStroke> strokes,
                                              bool is_on_paper) {
  viewer::DecodedPicture picture{name, side, side};
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const Vec2 at = Eigen::Vector2i(pixel % side, pixel / side).cast<float>() + Vec2(0.5F, 0.5F);
    std::array<std::uint8_t, 4> color = {230, 230, 230, is_on_paper ? std::uint8_t{255} : std::uint8_t{0}};
    for (const auto& [from, to, radius, grey] : strokes) {
      if (distance_to_segment(at, from, to) < radius) color = {grey, grey, grey, 255};
    }
    picture.rgba.insert(picture.rgba.end(), color.begin(), color.end());
  }
  return picture;
}

inline constexpr int kPersonPixels = 128;

/// In an A-pose, with a big head, and a faint tuft on its left cheek.
inline viewer::DecodedPicture sample_person(bool is_on_paper = false) {
  const std::array<PenStroke, 7> strokes = {{{{80, 26}, {88, 26}, 4, 150},
                                             {{64, 24}, {64, 25}, 20},
                                             {{64, 52}, {64, 78}, 11},
                                             {{72, 52}, {106, 78}, 4},
                                             {{56, 52}, {22, 78}, 4},
                                             {{70, 82}, {80, 121}, 5},
                                             {{58, 82}, {48, 121}, 5}}};
  return stroked_picture("person.png", kPersonPixels, strokes, is_on_paper);
}

/// On a sheet of the person's size, just above its head's right side.
inline viewer::DecodedPicture sample_hat() {
  const PenStroke brim{{30, 8}, {40, 5}, 4};
  return stroked_picture("hat.png", kPersonPixels, {&brim, 1}, false);
}

/// Where make_drawing() puts a pixel of these.
inline Vec3 sample_point_world(float x, float y) {
  return Vec3(x - (kPersonPixels / 2.0F), kPersonPixels - y, 0) * (1.8F / kPersonPixels);
}

/// Between two lists of points, in any order: the furthest that one of the first is from all of the second.
inline float largest_stray(std::span<const Vec3> first, std::span<const Vec3> second) {
  float farthest = 0;
  for (size_t i = 0; i < first.size(); i += 1 + (first.size() / 20)) {
    float nearest = kInfinity;
    for (const Vec3& other : second)
      nearest =
          std::min(nearest, std::hypot(other.x() - first[i].x(), other.y() - first[i].y(), other.z() - first[i].z()));
    farthest = std::max(farthest, nearest);
  }
  return farthest;
}

}  // namespace limber::test
