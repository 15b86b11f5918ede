#pragma once

#include <functional>
#include <span>

#include "mesh/model.h"
#include "viewer/render/gl.h"

namespace limber::viewer {

/// Decodes an image into a texture, with mipmaps, whenever it gets round to it.
using ImageLoader = std::function<void(const Image&, GLuint texture)>;

/// Gives the texture for one of a model's images.
using TextureSource = std::function<std::shared_ptr<const Texture>(const Image&)>;

/// A texture of one pixel, which is left bound to unit 0.
std::shared_ptr<const Texture> plain_texture(std::uint8_t opacity = 255);

/// A model's buffers and textures.
class GpuModel {
 public:
  GpuModel(const Model& model, const TextureSource& texture_for);

  /// The program must be in use, and have mesh.vert. `morph_weights` are the mesh's, from weights_of_mesh().
  void draw(const Program& program, const Model& model, const Mesh& mesh, std::span<const float> morph_weights) const;
  /// To texture unit 0. One of the model's own materials.
  void bind_material(const Material& material) const;
  /// White for -1, and null for an image that no material has.
  const std::shared_ptr<const Texture>& texture(int image) const { return textures_[image + 1]; }

 private:
  /// Where a geometry's positions and normals are, and the weights of its shapes that they have now.
  struct Morphable {
    GLuint positions = 0;
    GLuint normals = 0;
    std::vector<float> weights;
  };

  /// Morphs are mixed on the CPU, and only when they change, so the GPU holds no targets however many there are.
  void morph(const Model& model, int geometry, std::span<const float> weights) const;

  std::vector<VertexArray> arrays_;
  /// For each geometry: how many of its influences are ever used.
  std::vector<int> bone_counts_;
  std::vector<Buffer> buffers_;
  /// For each geometry, whether its influences are switched on; for each texture, the material that last set it up.
  mutable std::vector<bool> are_skinned_;
  mutable std::vector<Morphable> morphables_;
  std::vector<std::shared_ptr<const Texture>> textures_;
  mutable std::vector<const Material*> sampled_as_;
};

}  // namespace limber::viewer
