#include "viewer/render/gpu_model.h"

#include "mesh/morphing.h"

namespace limber::viewer {
namespace {

// As in mesh.vert.
constexpr GLuint kPosition = 0;
constexpr GLuint kNormal = 1;
constexpr GLuint kUv = 2;
constexpr GLuint kColor = 3;
constexpr GLuint kFirstBones = 4;
constexpr int kInfluenceSets = 2;

template <class T>
bool upload(std::vector<Buffer>& buffers, GLenum target, const std::vector<T>& items) {
  if (items.empty()) return false;
  glBindBuffer(target, buffers.emplace_back());
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STATIC_DRAW);
  return true;
}

void overwrite(GLuint buffer, const std::vector<Vec3>& vectors) {
  if (vectors.empty()) return;
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vectors.size() * sizeof(Vec3)), vectors.data(),
               GL_DYNAMIC_DRAW);
}

void point_at(GLuint attribute, GLint size, GLenum type, size_t stride = 0, size_t offset = 0) {
  glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(attribute, size, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                        static_cast<GLsizei>(stride), reinterpret_cast<const void*>(offset));
}

/// WebGL allows a stride of 255 bytes at most, so only the sets that are used are sent.
std::vector<Influences> leading_influences(const Geometry& geometry, int sets) {
  std::vector<Influences> leading;
  for (int i = 0; i < count(geometry.influences); ++i) {
    if (i % geometry.influence_sets < sets) leading.push_back(geometry.influences[i]);
  }
  return leading;
}

int count_in_use(const std::vector<Influences>& influences, int sets) {
  int most = 1;
  for (int i = 0; i < count(influences); ++i) {
    for (int k = 0; k < 4; ++k) {
      if (influences[i].weights[k] != 0) most = std::max(most, (4 * (i % sets)) + k + 1);
    }
  }
  return most;
}

}  // namespace

std::shared_ptr<const Texture> plain_texture(std::uint8_t opacity) {
  const auto texture = std::make_shared<const Texture>();
  const std::array<std::uint8_t, 4> white = {255, 255, 255, opacity};
  bind_texture(0, *texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white.data());
  return texture;
}

GpuModel::GpuModel(const Model& model, const TextureSource& texture_for)
    : are_skinned_(model.geometries.size(), true),
      textures_(model.all_images().size() + 1),
      sampled_as_(textures_.size()) {
  // What the attributes are where a geometry has none. Bones default to the first.
  glVertexAttrib4f(kColor, 1, 1, 1, 1);
  glVertexAttrib4f(kFirstBones + 1, 1, 0, 0, 0);
  for (const Geometry& geometry : model.geometries) {
    glBindVertexArray(arrays_.emplace_back());
    Morphable& morphable = morphables_.emplace_back();
    for (const MorphShape& shape : geometry.shapes) morphable.weights.push_back(shape.applied_weight);
    if (upload(buffers_, GL_ARRAY_BUFFER, geometry.positions)) {
      point_at(kPosition, 3, GL_FLOAT);
      morphable.positions = buffers_.back();
    }
    if (upload(buffers_, GL_ARRAY_BUFFER, geometry.normals)) {
      point_at(kNormal, 3, GL_FLOAT);
      morphable.normals = buffers_.back();
    }
    if (upload(buffers_, GL_ARRAY_BUFFER, geometry.uvs)) point_at(kUv, 2, GL_FLOAT);
    if (upload(buffers_, GL_ARRAY_BUFFER, geometry.colors)) point_at(kColor, 4, GL_UNSIGNED_BYTE);
    const int sets = std::min(geometry.influence_sets, kInfluenceSets);
    const std::vector<Influences> influences = leading_influences(geometry, sets);
    upload(buffers_, GL_ARRAY_BUFFER, influences);
    bone_counts_.push_back(count_in_use(influences, sets));
    for (int set = 0; set < sets; ++set) {
      const size_t stride = sets * sizeof(Influences);
      const size_t start = set * sizeof(Influences);
      point_at(kFirstBones + (2 * set), 4, GL_UNSIGNED_SHORT, stride, start + offsetof(Influences, bones));
      point_at(kFirstBones + (2 * set) + 1, 4, GL_FLOAT, stride, start + offsetof(Influences, weights));
    }
    upload(buffers_, GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
  }
  glBindVertexArray(0);

  textures_[0] = plain_texture();
  for (int image = 0; image < count(model.all_images()); ++image) {
    const auto uses_it = [&](const Geometry& geometry) { return geometry.material.image == image; };
    if (std::ranges::any_of(model.geometries, uses_it)) textures_[image + 1] = texture_for(model.all_images()[image]);
  }
}

void GpuModel::bind_material(const Material& material) const {
  bind_texture(0, *texture(material.image));
  if (std::exchange(sampled_as_[material.image + 1], &material) == &material) return;
  set_sampling(material.min_filter, material.is_pixelated ? GL_NEAREST : GL_LINEAR, material.wrap_s, material.wrap_t);
}

void GpuModel::morph(const Model& model, int geometry, std::span<const float> weights) const {
  Morphable& morphable = morphables_[geometry];
  if (weights.empty() || std::ranges::equal(weights, morphable.weights)) return;
  morphable.weights.assign(weights.begin(), weights.end());
  overwrite(morphable.positions, morphed_positions(model.geometries[geometry], weights));
  overwrite(morphable.normals, morphed_normals(model.geometries[geometry], weights));
}

void GpuModel::draw(const Program& program, const Model& model, const Mesh& mesh,
                    std::span<const float> morph_weights) const {
  const Geometry& geometry = model.geometries[mesh.geometry];
  if (geometry.indices.empty()) return;
  morph(model, mesh.geometry, morph_weights);
  glBindVertexArray(arrays_[mesh.geometry]);
  program.set("bone_count", mesh.is_skinned ? bone_counts_[mesh.geometry] : 1);
  // One geometry may be placed both skinned and rigid.
  const bool is_skinned = mesh.is_skinned && geometry.influence_sets > 0;
  if (geometry.influence_sets > 0 && are_skinned_[mesh.geometry] != is_skinned) {
    are_skinned_[mesh.geometry] = is_skinned;
    for (int i = 0; i < 2 * std::min(geometry.influence_sets, kInfluenceSets); ++i)
      (is_skinned ? glEnableVertexAttribArray : glDisableVertexAttribArray)(kFirstBones + i);
  }
  glDrawElements(GL_TRIANGLES, count(geometry.indices), GL_UNSIGNED_INT, nullptr);
}

}  // namespace limber::viewer
