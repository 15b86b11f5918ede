#pragma once

#include "viewer/render/offscreen.h"
#include "viewer/render/renderer.h"

namespace limber::viewer {

/// Draws any pass of a picture, in as many steps of the Renderer as that takes. Of OpenPose's, only the background.
class PictureRenderer {
 public:
  /// Into the canvas, from its bottom left corner. The view's pixels must be the shot's.
  void draw(Renderer& renderer, const Subject& subject, const Shot& shot);
  /// They are large, and are made again when next needed.
  void drop_buffers();

 private:
  void draw_mask(Renderer& renderer, const Subject& subject, const Shot& shot);
  /// Over what the canvas has.
  void draw_lines(Renderer& renderer, const Subject& subject, const Shot& shot, const Vec3& ink);
  /// With the program that is in use.
  void cover(GLuint texture, int width, int height) const;

  /// Compiled when first needed.
  std::optional<Program> copy_program_;
  std::optional<Program> edge_program_;
  std::optional<Program> ink_program_;
  std::optional<Offscreen> surfaces_;
  std::optional<Offscreen> edges_;
  VertexArray no_vertices_;
};

}  // namespace limber::viewer
