#include "viewer/platform/thumbnail_cache.h"

#include "figures/figures.h"
#include "viewer/editor/body.h"

namespace limber::viewer {
namespace {

constexpr size_t kThumbnailsPerFrame = 9;
/// Far more than are ever in sight.
constexpr size_t kMostThumbnailsKept = 200;

}  // namespace

GLuint ThumbnailCache::find(const Thumbnail& thumbnail) {
  const std::string_view bytes(reinterpret_cast<const char*>(thumbnail.pose.turns.data()), sizeof thumbnail.pose.turns);
  const size_t key = std::hash<std::string_view>()(bytes) + (thumbnail.is_of_hand ? 1 : 0);
  if (const auto found = textures_.find(key); found != textures_.end()) return found->second;
  const auto is_same = [&](const auto& waited) { return waited.first == key; };
  if (waiting_.size() < kThumbnailsPerFrame && std::ranges::none_of(waiting_, is_same))
    waiting_.emplace_back(key, thumbnail);
  return 0;
}

void ThumbnailCache::draw_waiting(Renderer& renderer, int side) {
  if (textures_.size() > kMostThumbnailsKept) textures_.clear();
  if (!mannequin_) mannequin_.emplace(make_figure("mannequin"));
  for (const auto& [key, thumbnail] : std::exchange(waiting_, {})) {
    const View view = stage_thumbnail(*mannequin_, thumbnail);
    renderer.draw(subject_of(*mannequin_), {view, side, side, Pass::Color, false});
    bind_texture(0, textures_[key]);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);
    set_sampling(GL_LINEAR, GL_LINEAR);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, side, side);
  }
}

void ThumbnailCache::clear() {
  textures_.clear();
  waiting_.clear();
}

}  // namespace limber::viewer
