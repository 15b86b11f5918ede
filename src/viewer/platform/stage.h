#pragma once

#include <imgui.h>

#include "viewer/platform/panel_renderer.h"
#include "viewer/platform/thumbnail_cache.h"
#include "viewer/render/picture_renderer.h"

struct GLFWwindow;

namespace limber::viewer {

/// The page's one GLFW window and WebGL context, on which every viewer takes its turn to draw. Browsers allow only
/// a few contexts, and a page may have many viewers.
class Stage {
 public:
  /// Made on first use. Throws Unsupported without WebGL 2.
  static Stage& shared();

  ImFontAtlas& fonts() { return fonts_; }
  Renderer& renderer();

  /// Sizes the canvas, in device pixels. Call before ImGui's NewFrame().
  void begin_frame(int width, int height, float pixel_ratio);
  void end_frame(ImDrawData* overlay);
  ThumbnailCache& thumbnails() { return thumbnails_; }
  /// Draws some of the thumbnails that have been asked for, which uses the canvas. Returns whether there were any.
  bool draw_thumbnails(float pixel_ratio);
  /// Any pass, but for OpenPose's sticks, into the bottom left of the canvas.
  void draw_picture(const Subject& subject, const Shot& shot);
  void drop_picture_buffers();
  /// For what a viewer's frame shows. Each viewer fills it as it draws.
  GLuint frame_texture();
  /// Drops every GL object, as when the context is lost. They are made again when next needed.
  void release();
  void drop_unused_models();

 private:
  Stage();

  GLFWwindow* window_ = nullptr;
  ImFontAtlas fonts_;
  std::optional<PanelRenderer> panels_;
  std::optional<Renderer> renderer_;
  std::optional<PictureRenderer> pictures_;
  std::optional<Texture> frame_texture_;
  ThumbnailCache thumbnails_;
  float font_pixel_ratio_ = 0;
};

}  // namespace limber::viewer
