#pragma once

#include "viewer/editor/picture.h"
#include "viewer/render/gl.h"

namespace limber::viewer {

/// What to draw.
struct Shot {
  View view;
  /// In device pixels.
  int width;
  int height;
  Pass pass = Pass::Color;
  bool has_background = true;
  bool is_light = false;
  bool has_floor = has_background && pass == Pass::Color;
  bool has_props = true;
  /// In sRGB. Default: the theme's gradient.
  std::optional<Vec3> backdrop_color;
  /// As in PictureOptions.
  std::optional<Vec2> depth_range;

  /// As in lighting.glsl.
  bool tells_owners() const { return pass == Pass::Mask || pass == Pass::Surface; }
};

/// The uniforms of lighting.glsl.
struct Lighting {
  Vec3 sky_world;
  /// Towards the light.
  Vec3 key_world;
  /// Of the nearest and the farthest points, for the depth pass.
  Vec2 depths = Vec2(0, 1);
  /// An onion skin's colour and opacity; zero for the figures themselves.
  Vec4 onion_color = Vec4::Zero();

  void set_in(const Program& program, const Shot& shot) const {
    Mat3 axes;
    axes << shot.view.right(), shot.view.up(), shot.view.back();
    program.set("view_axes", axes);
    program.set("eye_world", shot.view.eye());
    program.set("sky", sky_world);
    program.set("key_world", key_world);
    program.set("depths", depths);
    program.set("onion_color", onion_color);
    program.set("pass", static_cast<int>(shot.pass));
  }
};

}  // namespace limber::viewer
