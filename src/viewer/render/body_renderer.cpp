#include "viewer/render/body_renderer.h"

#include "generated/shaders.h"
#include "scene/mirror.h"

namespace limber::viewer {
namespace {

constexpr float kTilePixels = 16;
constexpr int kTexelsPerRow = 2048;  // as in body.glsl
/// Keeps a frame short however many bones crowd into one place.
constexpr int kMostBonesInTile = 96;

Vec3 in_view(const View& view, const Vec3& point_world) {
  const Vec3 offset = point_world - view.eye();
  return {offset.dot(view.right()), offset.dot(view.up()), -view.depth(point_world)};
}

/// The texels of body.glsl: first one for each tile that has bones, then each tile's bones.
struct BodyTiles {
  BodyTiles(const View& view, const Subject& subject, float reach) {
    const std::vector<BoneSegment>& segments = subject.body;
    const Vec2 grid = (view.viewport().size / kTilePixels).array().ceil();
    const auto columns = static_cast<int>(grid.x());
    std::vector<std::vector<int>> lists(static_cast<size_t>(grid.prod()));
    for (int s = 0; s < count(segments); ++s) {
      const auto& [from, to, joint, end_joint] = segments[s];
      if (std::max(view.depth(from), view.depth(to)) <= 0) continue;
      const Vec2 a = view.project(from) / kTilePixels;
      const Vec2 b = view.project(to) / kTilePixels;
      // Perspective stretches what is off centre; and a tile's corner is further out than its middle.
      const float margin =
          (1.15F * reach * std::max(view.pixels_per_unit(from), view.pixels_per_unit(to)) / kTilePixels) + 0.8F;
      if (!std::isfinite(a.sum() + b.sum() + margin)) continue;
      const auto bound = [&](float at, int k) { return static_cast<int>(std::clamp(at, 0.0F, grid[k] - 1)); };
      const int left = bound(std::min(a.x(), b.x()) - margin, 0);
      const int right = bound(std::max(a.x(), b.x()) + margin, 0);
      const int bottom = bound(std::max(a.y(), b.y()) + margin, 1);
      for (int y = bound(std::min(a.y(), b.y()) - margin, 1); y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
          std::vector<int>& list = lists[(y * columns) + x];
          const Vec2 middle(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
          if (count(list) < kMostBonesInTile && distance_to_segment(middle, a, b) <= margin) list.push_back(s);
        }
      }
    }

    std::vector<Vec4> ends;
    ends.reserve(2 * segments.size());
    for (const BoneSegment& segment : segments) {
      const Vec4 owner = Vec4::UnitW() * static_cast<float>(figure_of(subject.scene.document(), segment.joint));
      for (const Vec3& end : {segment.from, segment.to}) ends.emplace_back(padded(in_view(view, end)) + owner);
    }
    for (const std::vector<int>& list : lists) tiles += int{!list.empty()};
    texels.resize(tiles);
    for (int place = 0, tile = 0; place < count(lists); ++place) {
      if (lists[place].empty()) continue;
      texels[tile++] =
          Eigen::Vector4i(place % columns, place / columns, count(texels), count(lists[place])).cast<float>();
      for (const int s : lists[place]) {
        for (int end = 0; end < 2; ++end) texels.push_back(ends[(2 * s) + end]);
      }
    }
    texels.resize(((texels.size() / kTexelsPerRow) + 1) * kTexelsPerRow, Vec4::Zero());
  }

  std::vector<Vec4> texels;
  int tiles = 0;
};

}  // namespace

void BodyRenderer::draw(const Subject& subject, const Shot& shot, const Lighting& lighting) {
  const View& view = shot.view;
  if (subject.body.empty()) return;
  const float radius = default_field_radius(subject.scene.skeleton());
  const float smoothness = kDefaultSmoothness * radius;
  const BodyTiles body(view, subject, radius + (2 * smoothness));
  bind_texture(0, tiles_);
  set_sampling(GL_NEAREST, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, kTexelsPerRow, count(body.texels) / kTexelsPerRow, 0, GL_RGBA, GL_FLOAT,
               body.texels.data());

  if (!program_) program_.emplace(shaders::kBodyVert, shaders::kBodyFrag);
  const Viewport& viewport = view.viewport();
  program_->use();
  lighting.set_in(*program_, shot);
  program_->set("tile_pixels", kTilePixels);
  program_->set("screen_pixels", viewport.size);
  program_->set("centre_pixel", Vec2(viewport.free_area.center()));
  program_->set("focal_pixels", view.focal_pixels());
  program_->set("pixel_ratio", static_cast<float>(shot.width) / viewport.size.x());
  program_->set("radius", radius);
  program_->set("smoothness", smoothness);
  program_->set("flat_depth", view.is_flat() ? view.depth(view.eye()) : 0.0F);
  const Mat4 world_to_clip = view.world_to_clip();
  program_->set("world_to_clip", world_to_clip);

  if (!view.is_flat()) glEnable(GL_DEPTH_TEST);
  if (!shot.tells_owners()) glEnable(GL_BLEND);
  glDrawArrays(GL_TRIANGLES, 0, 6 * body.tiles);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace limber::viewer
