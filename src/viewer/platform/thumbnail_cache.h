#pragma once

#include "viewer/editor/thumbnails.h"
#include "viewer/render/renderer.h"

namespace limber::viewer {

/// The panels' pictures of poses. Each is drawn when it first comes into sight, a few in a frame.
class ThumbnailCache {
 public:
  /// Its texture; or 0, and it is then waited for, unless a frame's worth already are.
  GLuint find(const Thumbnail& thumbnail);
  bool is_waiting() const { return !waiting_.empty(); }
  /// Draws those that are waited for, on a canvas that is `side` pixels square.
  void draw_waiting(Renderer& renderer, int side);
  void clear();

 private:
  /// Both are by a hash of what is shown.
  std::map<size_t, Texture> textures_;
  std::vector<std::pair<size_t, Thumbnail>> waiting_;
  std::optional<Editor> mannequin_;
};

}  // namespace limber::viewer
