#pragma once

#include "camera/view.h"
#include "posing/rig_guide.h"

namespace limber::viewer {

/// Numbered as in passes.glsl.
enum class Pass : std::uint8_t {
  Color,
  Toon,
  /// Black on white.
  LineArt,
  /// White on black.
  LineArtControlNet,
  Depth,
  /// Red is right.
  Normal,
  /// Red is left.
  NormalControlNet,
  Mask,
  OpenPose,
  /// Not a picture: the normals and owners that lines are found in.
  Surface,
};

/// Which picture to take through the scene's camera.
struct PictureOptions {
  static constexpr int kLongestSide = 16384;

  /// In pixels.
  int width = 1024;
  int height = 1024;
  Pass pass = Pass::Color;
  bool has_background = true;
  /// Nothing leaves it to the pass.
  std::optional<bool> has_floor;
  bool has_props = true;
  /// The nearest and the farthest depths that the depth pass shades. Nothing fits them to this one picture.
  std::optional<Vec2> depth_range;

  bool shows_floor() const { return has_floor.value_or(has_background && (pass == Pass::Color || pass == Pass::Toon)); }
  bool operator==(const PictureOptions&) const = default;
};

/// The part of the viewport that shows the picture to be exported.
struct PictureFrame {
  PictureOptions options;
  bool is_shown = false;

  bool operator==(const PictureFrame&) const = default;
};

/// The largest box of the picture's shape in the middle of `room`. It lies on whole pixels, and is never empty.
Eigen::AlignedBox2f fit_frame(const PictureOptions& options, const Eigen::AlignedBox2f& room);

/// How far the nearest and the farthest points of the scene are, along the line of sight.
Vec2 depth_range_of(const Scene& scene, const RigGuide& guide, const View& view, bool has_props);

}  // namespace limber::viewer
