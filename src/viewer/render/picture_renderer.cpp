#include "viewer/render/picture_renderer.h"

#include "generated/shaders.h"

namespace limber::viewer {
namespace {

/// An outline is about three times as wide, so that a picture looks the same at any size.
constexpr float kLineSigmaPerSide = 1.0F / 1200;
constexpr int kDepthUnit = 2;

/// How finely lines are looked for. It is a power of two, so that the tiles of a large picture share one grid.
float line_samples_per_pixel(const Vec2& picture_pixels) {
  float samples = picture_pixels.maxCoeff() <= 1536 && picture_pixels.minCoeff() <= 1280 ? 2 : 1;
  while (samples * picture_pixels.minCoeff() > 3000) samples /= 2;
  return samples;
}

/// As edges.frag wants it.
Vec2 stored_depth_per_side(const View& view) {
  const float side_per_depth = view.viewport().whole().sizes().minCoeff() / view.focal_pixels();
  const float slope = -view.world_to_clip().row(2).head<3>().dot(view.back());
  // Clip depth is linear in 2D, and in perspective is slope - k / depth. The stored depth is half of it, plus a half.
  if (view.is_flat()) return {0.5F * slope * view.depth(view.eye()) * side_per_depth, 0};
  return Vec2(0.5F * (slope + 1), -1) * side_per_depth;
}

void bind_offscreen(std::optional<Offscreen>& target, const Eigen::Vector2i& size, bool has_depth) {
  if (!target || target->size != size) target.emplace(size, has_depth);
  // WebGL refuses to draw into a texture that a sampler could read.
  for (const int unit : {kDepthUnit, 0}) bind_texture(unit, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
}

void use_screen_program(std::optional<Program>& program, const char* fragment_source) {
  if (!program) program.emplace(shaders::kScreenVert, fragment_source);
  program->use();
}

}  // namespace

void PictureRenderer::draw(Renderer& renderer, const Subject& subject, const Shot& shot) {
  if (shot.pass == Pass::Mask) return draw_mask(renderer, subject, shot);
  renderer.draw(subject, shot);
  if (shot.pass == Pass::Toon) draw_lines(renderer, subject, shot, {0.13F, 0.1F, 0.16F});
  if (shot.pass == Pass::LineArt) draw_lines(renderer, subject, shot, kZeroVector);
  if (shot.pass == Pass::LineArtControlNet) draw_lines(renderer, subject, shot, Vec3::Ones());
}

void PictureRenderer::drop_buffers() {
  surfaces_.reset();
  edges_.reset();
}

void PictureRenderer::cover(GLuint texture, int width, int height) const {
  bind_texture(0, texture);
  glViewport(0, 0, width, height);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindVertexArray(0);
}

void PictureRenderer::draw_mask(Renderer& renderer, const Subject& subject, const Shot& shot) {
  // The canvas's anti-aliasing would mix the colours at the edges.
  bind_offscreen(surfaces_, {shot.width, shot.height}, true);
  renderer.draw(subject, shot);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  use_screen_program(copy_program_, shaders::kCopyFrag);
  cover(surfaces_->color, shot.width, shot.height);
}

void PictureRenderer::draw_lines(Renderer& renderer, const Subject& subject, const Shot& shot, const Vec3& ink) {
  const Viewport& viewport = shot.view.viewport();
  const Vec2 picture_pixels = viewport.whole().sizes();
  const float samples_per_pixel = line_samples_per_pixel(picture_pixels);
  const float sigma = std::max(picture_pixels.minCoeff() * samples_per_pixel * kLineSigmaPerSide, 1.0F);
  const float reach = std::ceil(2.3F * sigma);
  const float bevel_reach = std::ceil(12 * sigma);
  // A line just outside a tile reaches into it, and is found by looking further out still.
  const float margin = reach + (2 * bevel_reach) + 3;
  const Vec2 samples = (viewport.size * samples_per_pixel).array().ceil() + (2 * margin);
  const Eigen::Vector2i size = samples.cast<int>();
  const Eigen::AlignedBox2f picture = viewport.whole().translated(Vec2::Constant(margin / samples_per_pixel));

  bind_offscreen(surfaces_, size, true);
  renderer.draw(subject, {.view = shot.view.through({samples / samples_per_pixel, picture, picture}),
                          .width = size.x(),
                          .height = size.y(),
                          .pass = Pass::Surface,
                          .has_background = false,
                          .has_props = shot.has_props});

  bind_offscreen(edges_, size, false);
  use_screen_program(edge_program_, shaders::kEdgesFrag);
  edge_program_->set("depths", kDepthUnit);
  edge_program_->set("bevel_reach", static_cast<int>(bevel_reach));
  edge_program_->set("depth_per_side", stored_depth_per_side(shot.view));
  bind_texture(kDepthUnit, surfaces_->depth);
  cover(surfaces_->color, size.x(), size.y());

  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  use_screen_program(ink_program_, shaders::kInkFrag);
  ink_program_->set("origin", Vec2(margin, samples.y() - margin - (viewport.size.y() * samples_per_pixel)));
  ink_program_->set("samples_per_pixel", samples_per_pixel);
  ink_program_->set("sigma", sigma);
  ink_program_->set("reach", static_cast<int>(reach));
  ink_program_->set("ink", ink);
  glEnable(GL_BLEND);
  blend_over();
  cover(edges_->color, shot.width, shot.height);
  glDisable(GL_BLEND);
}

}  // namespace limber::viewer
