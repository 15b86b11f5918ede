#pragma once

#include <list>

#include "viewer/editor/onion_skins.h"
#include "viewer/render/body_renderer.h"
#include "viewer/render/gpu_model.h"

namespace limber::viewer {

/// Draws the backdrop, the figures' meshes and the props. One serves every viewer on a page.
class Renderer {
 public:
  explicit Renderer(ImageLoader load_image);

  /// Into the framebuffer that is bound, which must be the canvas's if the shot has a shadow. It draws no line art's
  /// lines.
  void draw(const Subject& subject, const Shot& shot, std::span<const OnionSkin> onion_skins = {});
  /// Frees the buffers of models that no scene or undo step has any more.
  void drop_unused_models();

 private:
  struct Uploaded {
    std::weak_ptr<const Model> model;
    GpuModel gpu;
  };

  struct UploadedImage {
    std::weak_ptr<const Image> image;
    Texture texture;
  };

  struct Part {
    const Model* model;
    const GpuModel* gpu;
    const Mesh* mesh;
    int first_bone;
    /// All its figure's, from shown_weights().
    std::span<const float> face_weights;
    /// The number of its figure or, counting on from the last figure, of its prop.
    int owner = 0;
    /// Of a blended part: how far its middle is towards the viewer.
    float nearness = 0;
    /// The bone of its skin whose weights colour it, or -1.
    int weighted_bone = -1;

    void draw(const Program& program) const;
    bool is_blended() const { return material().alpha_mode == AlphaMode::Blend; }
    const Material& material() const { return model->geometries[mesh->geometry].material; }
  };

  /// The plane that the grid lies on.
  struct Floor {
    Vec3 origin_world;
    /// One cell long.
    Vec3 x_world;
    Vec3 y_world;

    Vec2 cells(const Vec3& point_world) const;
  };

  /// Each edit of a figure's layers makes another model, and those share the textures of pictures that are the same.
  std::shared_ptr<const Texture> texture_for(const Model& model, const Image& image, const DecodedPicture* decoded);
  const GpuModel& uploaded(const std::shared_ptr<const Model>& model, const DecodedPicture* decoded = nullptr);
  void pose_props(const Scene& scene);
  void pose_parts(const Subject& subject, const Shot& shot);
  Vec3 draw_shadow(const Subject& subject, const Floor& floor, const Vec3& key_world);
  void bind_reference(const Reference& reference);
  /// Draws the shadow if the shot has one, and leaves the program in use, with the uniforms of floor.glsl.
  Floor prepare_floor(const Program& program, const Subject& subject, const Shot& shot, const Lighting& lighting);
  /// Over a plain or a clear background.
  void draw_floor(const Subject& subject, const Shot& shot, const Lighting& lighting);
  void draw_backdrop(const Subject& subject, const Shot& shot, const Lighting& lighting);
  /// Opaque parts first, and then blended ones, by their queue and from the farthest.
  void sort_parts(const View& view);
  /// All of them blended, or none, unless they are an onion skin's.
  void draw_parts(std::span<const Part> parts, const Shot& shot, const Lighting& lighting);
  /// Leaves the depth buffer clear, so that the figures themselves cover it.
  void draw_onion_skin(const OnionSkin& skin, Shot shot, Lighting lighting);

  ImageLoader load_image_;
  Program mesh_program_;
  Program shadow_program_;
  Program backdrop_program_;
  /// Compiled when first needed.
  std::optional<Program> floor_program_;
  BodyRenderer body_;
  VertexArray no_vertices_;
  Texture bone_texture_;
  int bone_rows_ = 0;
  Texture shadow_texture_;
  Framebuffer shadow_framebuffer_;
  std::list<Uploaded> models_;
  std::list<UploadedImage> references_;
  std::vector<Part> parts_;
  std::vector<Mat4> bone_matrices_;
  /// For each figure.
  std::vector<std::vector<float>> face_weights_;
  /// What the shadow texture was drawn from.
  std::vector<std::vector<float>> shadowed_faces_;
  std::vector<Mat4> shadowed_bones_;
  Mat4 shadowed_projection_ = Mat4::Zero();
};

}  // namespace limber::viewer
