#include "viewer/render/renderer.h"

#include "camera/prop_extent.h"
#include "camera/reference_box.h"
#include "generated/shaders.h"
#include "math/rotation.h"
#include "mesh/morphing.h"
#include "mesh/skinning.h"
#include "scene/morphs.h"

namespace limber::viewer {
namespace {

constexpr int kShadowPixels = 512;
constexpr int kBonesPerRow = 256;
constexpr int kBoneUnit = 1;
constexpr int kReferenceUnit = 2;

/// 1, 2 or 5 times a power of ten, so that the grid can be read as a ruler.
float round_length(float about) {
  const float decade = std::pow(10.0F, std::floor(std::log10(about)));
  const float digit = about / decade;
  if (digit < 2) return decade;
  return decade * (digit < 5 ? 2.0F : 5.0F);
}

Lighting lighting_for(const Subject& subject, const Shot& shot) {
  const Document& document = subject.scene.document();
  const Quat to_world = document.upright.conjugate();
  const Quat aim = rotation_about(kUnitY, radians(document.light.azimuth_degrees)) *
                   rotation_about(kUnitX, -radians(document.light.elevation_degrees));
  Lighting lighting{to_world * kUnitY, to_world * aim * kUnitZ};
  if (shot.pass != Pass::Depth) return lighting;
  lighting.depths =
      shot.depth_range ? *shot.depth_range : depth_range_of(subject.scene, subject.guide, shot.view, shot.has_props);
  lighting.depths.y() += 0.01F * subject.guide.size;
  // The floor needs shades of its own, in front of the figures and behind them.
  if (shot.has_floor && !shot.view.is_flat()) lighting.depths += Vec2(-0.4F, 0.5F) * subject.guide.size;
  return lighting;
}

/// Of every pass but the colour one, which has a backdrop.
Vec4 background_of(const Shot& shot) {
  if (!shot.has_background) return Vec4::Zero();
  switch (shot.pass) {
    case Pass::Toon: return {0.965F, 0.955F, 0.935F, 1};
    case Pass::LineArt: return Vec4::Ones();
    case Pass::Normal:
    case Pass::NormalControlNet: return {0.5F, 0.5F, 1, 1};
    default: return Vec4::UnitW();
  }
}

bool is_in_color(const Shot& shot) { return shot.pass == Pass::Color || shot.pass == Pass::Toon; }

Box3 shown_bounds(const Subject& subject) {
  Box3 bounds;
  const std::vector<Mat4>& world = subject.scene.world_matrices();
  for (int j = 0; j < count(world); ++j) {
    if (subject.guide.bones[j].is_shown || j + 1 == count(world)) bounds.extend(origin_of(world[j]));
  }
  return bounds;
}

/// Toon outlines are shells turned inside out, which would hide the figure if both their sides were drawn.
void cull_for(const Material& material, const Mat4& mesh_to_world) {
  if (material.is_double_sided) return glDisable(GL_CULL_FACE);
  glEnable(GL_CULL_FACE);
  glCullFace(linear_of(mesh_to_world).determinant() < 0 ? GL_FRONT : GL_BACK);
}

}  // namespace

Vec2 Renderer::Floor::cells(const Vec3& point_world) const {
  return Vec2(x_world.dot(point_world - origin_world), y_world.dot(point_world - origin_world)) / x_world.squaredNorm();
}

void Renderer::Part::draw(const Program& program) const {
  gpu->draw(program, *model, *mesh, weights_of_mesh(*model, *mesh, face_weights));
}

Renderer::Renderer(ImageLoader load_image)
    : load_image_(std::move(load_image)),
      mesh_program_(shaders::kMeshVert, shaders::kMeshFrag),
      shadow_program_(shaders::kMeshVert, shaders::kShadowFrag),
      backdrop_program_(shaders::kScreenVert, shaders::kBackdropFrag) {
  bind_texture(0, bone_texture_);
  set_sampling(GL_NEAREST, GL_NEAREST);
  bind_texture(0, shadow_texture_);
  glTexStorage2D(GL_TEXTURE_2D, 4, GL_R8, kShadowPixels, kShadowPixels);
  set_sampling(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shadow_texture_, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Renderer::drop_unused_models() {
  models_.remove_if([](const Uploaded& entry) { return entry.model.expired(); });
  references_.remove_if([](const UploadedImage& entry) { return entry.image.expired(); });
}

std::shared_ptr<const Texture> Renderer::texture_for(const Model& model, const Image& image,
                                                     const DecodedPicture* decoded) {
  for (const Uploaded& entry : models_) {
    const std::shared_ptr<const Model> other = entry.model.lock();
    if (!other || other->layers.empty() || model.layers.empty()) continue;
    const std::span<const Image> images = other->all_images();
    for (int i = 0; i < count(images); ++i) {
      if (entry.gpu.texture(i) && (&images[i] == &image || images[i].bytes == image.bytes)) return entry.gpu.texture(i);
    }
  }
  // Until it is decoded, a model is white and a picture is clear.
  const bool is_picture = !model.layers.empty() && model.layers[0].kind == LayerKind::Picture;
  std::shared_ptr<const Texture> texture = plain_texture(is_picture ? 0 : 255);
  if (decoded == nullptr || decoded->png != image.bytes) {
    load_image_(image, *texture);
    return texture;
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, decoded->width, decoded->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               decoded->rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

const GpuModel& Renderer::uploaded(const std::shared_ptr<const Model>& model, const DecodedPicture* decoded) {
  for (const Uploaded& entry : models_) {
    if (entry.model.lock() == model) return entry.gpu;
  }
  drop_unused_models();
  models_.push_back({model, GpuModel(*model, [&](const Image& image) { return texture_for(*model, image, decoded); })});
  return models_.back().gpu;
}

void Renderer::pose_props(const Scene& scene) {
  int owner = count(scene.document().figures);
  for (const Prop& prop : *scene.document().props) {
    const GpuModel& gpu = uploaded(prop.model);
    const Mat4 to_world = to_matrix(shown_transform(scene, prop));
    for (const Mesh& mesh : prop.model->meshes) {
      parts_.push_back({prop.model.get(), &gpu, &mesh, count(bone_matrices_), {}, owner});
      for (const Bone& bone : prop.model->skins[mesh.skin]) bone_matrices_.emplace_back(to_world * bone.to_joint);
    }
    ++owner;
  }
}

void Renderer::pose_parts(const Subject& subject, const Shot& shot) {
  const Scene& scene = subject.scene;
  parts_.clear();
  bone_matrices_.clear();
  std::vector<Mat4> matrices;
  std::vector<int> first_bones;
  face_weights_.resize(scene.document().figures.size());
  for (int f = 0; f < count(face_weights_); ++f) {
    const Figure& figure = scene.document().figures[f];
    face_weights_[f] = shown_weights(scene.document(), f);
    if (!figure.model || !subject.has_meshes) continue;
    const GpuModel& gpu = uploaded(figure.model, subject.aids.decoded);
    first_bones.clear();
    for (const std::vector<Bone>& skin : figure.model->skins) {
      first_bones.push_back(count(bone_matrices_));
      skin_matrices(skin, std::span(scene.world_matrices()).subspan(figure.first_joint), matrices);
      if (f == subject.aids.figure && count(first_bones) == subject.aids.shifted_layer + 1) {
        for (Mat4& matrix : matrices) matrix.col(3) += padded(subject.aids.shift_world);
      }
      bone_matrices_.insert(bone_matrices_.end(), matrices.begin(), matrices.end());
    }
    const int weighted_bone = f == subject.aids.figure ? subject.aids.weighted_joint : -1;
    for (const Mesh& mesh : figure.model->meshes)
      parts_.push_back(
          {figure.model.get(), &gpu, &mesh, first_bones[mesh.skin], face_weights_[f], f, 0, weighted_bone});
  }
  if (shot.has_props) pose_props(scene);
  const int rows = (count(bone_matrices_) / kBonesPerRow) + 1;
  const int columns = rows > 1 ? kBonesPerRow : count(bone_matrices_);
  bone_matrices_.resize(static_cast<size_t>(rows) * columns, Mat4::Zero());
  bind_texture(kBoneUnit, bone_texture_);
  if (rows > bone_rows_) {
    bone_rows_ = rows;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 4 * kBonesPerRow, rows, 0, GL_RGBA, GL_FLOAT, nullptr);
  }
  if (columns > 0) glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4 * columns, rows, GL_RGBA, GL_FLOAT, bone_matrices_.data());
}

Vec3 Renderer::draw_shadow(const Subject& subject, const Floor& floor, const Vec3& key_world) {
  // Squashes the world onto the floor, along the light. A very low one casts the shadow of a higher one.
  const float cell = floor.x_world.norm();
  const Vec3 up = floor.y_world.cross(floor.x_world) / squared(cell);
  const Vec2 slope =
      Vec2(key_world.dot(floor.x_world), key_world.dot(floor.y_world)) / (cell * std::max(key_world.dot(up), 0.3F));
  const Vec3 x = (floor.x_world / cell - up * slope.x()) / cell;
  const Vec3 y = (floor.y_world / cell - up * slope.y()) / cell;
  const Box3 bounds = shown_bounds(subject).merged(extent_of_props(subject.scene));
  const Vec3 middle = bounds.center() - floor.origin_world;
  const Vec3 area(x.dot(middle), y.dot(middle),
                  0.5F * std::max(x.norm(), y.norm()) * (bounds.diagonal().norm() + (0.5F * subject.guide.size)));
  Mat4 world_to_clip = Mat4::Zero();
  world_to_clip.row(0) = Vec4(x.x(), x.y(), x.z(), -x.dot(bounds.center())) / area.z();
  world_to_clip.row(1) = Vec4(y.x(), y.y(), y.z(), -y.dot(bounds.center())) / area.z();
  world_to_clip(3, 3) = 1;
  // Moving the camera or the pointer leaves the shadow as it was.
  if (world_to_clip == shadowed_projection_ && bone_matrices_ == shadowed_bones_ && face_weights_ == shadowed_faces_)
    return area;
  shadowed_faces_ = face_weights_;
  shadowed_projection_ = world_to_clip;
  shadowed_bones_ = bone_matrices_;

  glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
  glViewport(0, 0, kShadowPixels, kShadowPixels);
  glClear(GL_COLOR_BUFFER_BIT);
  shadow_program_.use();
  shadow_program_.set("world_to_clip", world_to_clip);
  shadow_program_.set("bone_matrices", kBoneUnit);
  for (const Part& part : parts_) {
    shadow_program_.set("first_bone", part.first_bone);
    part.draw(shadow_program_);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  bind_texture(0, shadow_texture_);
  glGenerateMipmap(GL_TEXTURE_2D);
  return area;
}

void Renderer::bind_reference(const Reference& reference) {
  for (const UploadedImage& entry : references_) {
    if (entry.image.lock() == reference.image) return bind_texture(kReferenceUnit, entry.texture);
  }
  drop_unused_models();
  references_.push_back({reference.image});
  bind_texture(kReferenceUnit, references_.back().texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);  // clear until decoded
  set_sampling(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
  load_image_(*reference.image, references_.back().texture);
}

Renderer::Floor Renderer::prepare_floor(const Program& program, const Subject& subject, const Shot& shot,
                                        const Lighting& lighting) {
  const View& view = shot.view;
  const Quat to_world = subject.scene.document().upright.conjugate();
  const float cell = round_length(subject.guide.size / 10);
  Floor floor = view.is_flat() ? Floor{kZeroVector, view.right() * cell, view.up() * cell}
                               : Floor{lighting.sky_world * subject.floor_height, to_world * Vec3(cell, 0, 0),
                                       to_world * Vec3(0, 0, cell)};
  const bool has_shadow = shot.has_floor && is_in_color(shot) && !view.is_flat() && !parts_.empty();
  const Vec3 shadow_area = has_shadow ? draw_shadow(subject, floor, lighting.key_world) : kZeroVector;
  glViewport(0, 0, shot.width, shot.height);

  const Mat4 world_to_clip = view.world_to_clip();
  Mat3 floor_to_clip;
  int column = 0;
  for (const Vec4& source :
       {padded(floor.x_world), padded(floor.y_world), Vec4(padded(floor.origin_world) + Vec4::UnitW())}) {
    const Vec4 clip = world_to_clip * source;
    floor_to_clip.col(column++) = Vec3(clip.x(), clip.y(), clip.w());
  }
  program.use();
  program.set("clip_to_floor", inverse_or_zero(floor_to_clip));
  program.set("fade_centre", floor.cells(shown_bounds(subject).center()));
  program.set("fade_radius", (view.is_flat() ? 1.6F : 1.1F) * subject.guide.size / floor.x_world.norm());
  program.set("shadow_area", shadow_area);
  return floor;
}

void Renderer::draw_floor(const Subject& subject, const Shot& shot, const Lighting& lighting) {
  // In 2D the floor is seen edge on, and only its grid, which is then on the wall, can be drawn.
  if (shot.view.is_flat() && shot.pass >= Pass::Depth) return;
  if (!floor_program_) floor_program_.emplace(shaders::kScreenVert, shaders::kFloorFrag);
  const Floor floor = prepare_floor(*floor_program_, subject, shot, lighting);
  Mat3 floor_to_world;
  floor_to_world << floor.x_world, floor.y_world, floor.origin_world;
  floor_program_->set("floor_to_world", floor_to_world);
  floor_program_->set("line_pixels", std::max(shot.view.viewport().whole().sizes().minCoeff() / 1024, 1.0F));
  lighting.set_in(*floor_program_, shot);
  bind_texture(0, shadow_texture_);
  glBindVertexArray(no_vertices_);
  glEnable(GL_BLEND);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
}

void Renderer::draw_backdrop(const Subject& subject, const Shot& shot, const Lighting& lighting) {
  prepare_floor(backdrop_program_, subject, shot, lighting);
  backdrop_program_.set("has_floor", static_cast<int>(shot.has_floor));
  const Document& document = subject.scene.document();
  const Viewport& viewport = shot.view.viewport();
  const Vec2 half = viewport.size / 2;
  const Vec2 shift = half - viewport.free_area.center();
  backdrop_program_.set("clip_to_picture", Vec4(half.x(), half.y(), shift.x(), -shift.y()));
  backdrop_program_.set("picture_size", Vec2(viewport.whole().sizes()));
  backdrop_program_.set("is_light", static_cast<int>(shot.is_light));
  const Vec3 flat = shot.backdrop_color.value_or(kZeroVector);
  backdrop_program_.set("flat_color", Vec4(flat.x(), flat.y(), flat.z(), shot.backdrop_color ? 1 : 0));
  backdrop_program_.set("reference", document.reference.image ? kReferenceUnit : 0);
  backdrop_program_.set("reference_opacity", document.reference.image ? document.reference.opacity : 0.0F);
  const Eigen::AlignedBox2f box = reference_box(document.reference, viewport);
  const Vec2 offset = box.center() - viewport.free_area.center();
  backdrop_program_.set("reference_box", Vec4(offset.x(), -offset.y(), box.sizes().x(), box.sizes().y()));
  if (document.reference.image) bind_reference(document.reference);
  bind_texture(0, shadow_texture_);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::sort_parts(const View& view) {
  for (Part& part : parts_) {
    if (!part.is_blended()) continue;
    const float depth =
        view.back().dot(posed_centre(*part.model, *part.mesh, std::span(bone_matrices_).subspan(part.first_bone)));
    part.nearness = std::isfinite(depth) ? depth : 0;
  }
  std::ranges::stable_sort(parts_, {}, [](const Part& part) {
    return std::tuple(part.is_blended(), part.material().render_queue, part.nearness);
  });
}

void Renderer::draw_parts(std::span<const Part> parts, const Shot& shot, const Lighting& lighting) {
  if (parts.empty()) return;
  const bool is_onion_skin = lighting.onion_color.w() > 0;
  const bool is_blended = parts[0].is_blended() && !is_onion_skin && !shot.tells_owners();
  mesh_program_.use();
  mesh_program_.set("world_to_clip", shot.view.world_to_clip());
  mesh_program_.set("bone_matrices", kBoneUnit);
  mesh_program_.set("is_blended", static_cast<int>(is_blended));
  lighting.set_in(mesh_program_, shot);
  glEnable(GL_DEPTH_TEST);
  if (is_blended || is_onion_skin) glEnable(GL_BLEND);
  for (const Part& part : parts) {
    const Material& material = part.material();
    // Depth and normal maps are of the nearest surface, whatever it is made of.
    glDepthMask(static_cast<GLboolean>(!is_blended || material.writes_depth || !is_in_color(shot)));
    const float cutoff = material.alpha_mode == AlphaMode::Mask ? material.alpha_cutoff : -1;
    // What is clear must not hide what is behind, and what is faint is nobody's.
    const float blend_cutoff = shot.tells_owners() ? 0.5F : 0.02F;
    mesh_program_.set("alpha_cutoff", part.is_blended() ? blend_cutoff : cutoff);
    mesh_program_.set("owner", part.owner);
    const MaterialBind change = material_change(
        part.model->face, part.model->geometries[part.mesh->geometry].source_material, part.face_weights);
    mesh_program_.set("base_color", Vec4(material.base_color + change.color));
    mesh_program_.set("uv_change", change.uv_transform);
    mesh_program_.set("is_unlit", static_cast<int>(material.is_unlit));
    mesh_program_.set("first_bone", part.first_bone);
    mesh_program_.set("weighted_bone", part.weighted_bone);
    cull_for(material, bone_matrices_[part.first_bone]);
    part.gpu->bind_material(material);
    part.draw(mesh_program_);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
}

void Renderer::draw_onion_skin(const OnionSkin& skin, Shot shot, Lighting lighting) {
  shot.view = skin.view;
  lighting.onion_color = skin.is_earlier ? Vec4(1, 0.3F, 0.06F, 0.3F) : Vec4(0.06F, 0.42F, 1, 0.3F);
  pose_parts(skin.subject, shot);
  // The first pass finds the nearest surface, so that the second tints each pixel once.
  for (const GLboolean is_seen : {GL_FALSE, GL_TRUE}) {
    glColorMask(is_seen, is_seen, is_seen, is_seen);
    draw_parts(parts_, shot, lighting);
  }
  glBindVertexArray(no_vertices_);
  body_.draw(skin.subject, shot, lighting);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void Renderer::draw(const Subject& subject, const Shot& shot, std::span<const OnionSkin> onion_skins) {
  const Lighting lighting = lighting_for(subject, shot);
  pose_parts(subject, shot);

  blend_over();
  glViewport(0, 0, shot.width, shot.height);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (shot.pass == Pass::Color && shot.has_background) {
    draw_backdrop(subject, shot, lighting);
  } else {
    glClearBufferfv(GL_COLOR, 0, background_of(shot).data());
    if (shot.has_floor && shot.pass != Pass::OpenPose) draw_floor(subject, shot, lighting);
  }
  if (shot.pass == Pass::OpenPose) return;
  glDepthFunc(GL_LEQUAL);
  for (const OnionSkin& skin : onion_skins) draw_onion_skin(skin, shot, lighting);
  if (!onion_skins.empty()) pose_parts(subject, shot);
  sort_parts(shot.view);
  const auto blended = std::ranges::find_if(parts_, &Part::is_blended);
  draw_parts({parts_.begin(), blended}, shot, lighting);
  glBindVertexArray(no_vertices_);
  body_.draw(subject, shot, lighting);
  draw_parts({blended, parts_.end()}, shot, lighting);
  const float opacity = subject.scene.document().reference.figure_opacity;
  if (opacity < 1 && shot.pass == Pass::Color && shot.has_background) {
    // The backdrop goes over the figures again, so that it shows through them and their own far sides do not.
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, opacity);
    glBlendFunc(GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
    draw_backdrop(subject, shot, lighting);
    glDisable(GL_BLEND);
  }
  glBindVertexArray(0);
}

}  // namespace limber::viewer
