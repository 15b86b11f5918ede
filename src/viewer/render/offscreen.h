#pragma once

#include "viewer/render/gl.h"

namespace limber::viewer {

/// Textures to draw into, with no anti-aliasing.
struct Offscreen {
  /// Leaves its framebuffer bound.
  Offscreen(const Eigen::Vector2i& pixels, bool has_depth) : size(pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(color, GL_RGBA8, GL_COLOR_ATTACHMENT0, GL_LINEAR);
    if (has_depth) attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, GL_NEAREST);
  }

  Eigen::Vector2i size;
  Framebuffer framebuffer;
  Texture color;
  Texture depth;

 private:
  void attach(GLuint texture, GLenum format, GLenum attachment, GLint filter) const {
    bind_texture(0, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, size.x(), size.y());
    set_sampling(filter, filter);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    bind_texture(0, 0);
  }
};

}  // namespace limber::viewer
