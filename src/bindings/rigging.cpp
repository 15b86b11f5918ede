// Meshes and pictures that are bound to a skeleton.
#include "bindings/guard.h"
#include "rigging/bind.h"
#include "rigging/heat_weights.h"
#include "rigging/paper.h"
#include "scene/mirror.h"

namespace limber::bindings {
namespace {

using emscripten::val;

BindOptions bind_options(const Document& document, std::optional<int> of_figure, std::optional<int> rigid_joint) {
  return {.figure = figure_of(document, of_figure.value_or(rigid_joint.value_or(0))), .rigid_joint = rigid_joint};
}

/// Copies a few rows at a time out of JavaScript's array.
class RowReader {
 public:
  RowReader(Typed<std::uint8_t> rgba, int width) : rgba_(std::move(rgba)), row_bytes_(4 * width) {}

  const std::uint8_t* operator()(int row) {
    if (row / kRowsInBand != band_) {
      band_ = row / kRowsInBand;
      const int start = band_ * kRowsInBand * row_bytes_;
      bytes_.resize(size_t{kRowsInBand} * row_bytes_);
      val(emscripten::typed_memory_view(bytes_.size(), bytes_.data()))
          .call<void>("set", rgba_.call<val>("subarray", start, start + count(bytes_)));
    }
    return &bytes_[size_t(row % kRowsInBand) * row_bytes_];
  }

 private:
  static constexpr int kRowsInBand = 16;

  Typed<std::uint8_t> rgba_;
  int row_bytes_;
  int band_ = -1;
  Bytes bytes_;
};

Typed<float> uvs_of(const Geometry& geometry) {
  return Typed<float>(std::span(reinterpret_cast<const float*>(geometry.uvs.data()), 2 * geometry.uvs.size()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(rigging) {
  using emscripten::function;
  emscripten::register_type<Typed<std::uint32_t>>("Uint32Array");
  function("bindMesh", guarded([](Scene& scene, const Typed<float>& numbers, const Typed<std::uint32_t>& indices,
                                  std::optional<int> of_figure, std::optional<int> rigid_joint) {
             rigging::check_mesh_size(numbers.size() / 3, indices.size());
             const std::vector<float> xyz = numbers.items();
             std::vector<Vec3> positions(xyz.size() / 3);
             for (size_t v = 0; v < positions.size(); ++v) positions[v] = Vec3(&xyz[3 * v]);
             scene.edit([&](Document& document) {
               bind_mesh(document, std::move(positions), indices.items(),
                         bind_options(document, of_figure, rigid_joint));
             });
           }));
  function("checkPictureSize", guarded([](int width, int height) { check_picture_size(width, height); }));
  function("cutOutPaper", guarded([](const Typed<std::uint8_t>& rgba, int width, int height, float threshold) {
             check_paper_size(width, height);
             Bytes bytes = rgba.items();
             cut_out_paper(bytes, width, height, threshold);
             return Typed<std::uint8_t>(bytes);
           }));
  function("bindImage",
           guarded([](Scene& scene, const Scene& at_call, const Typed<std::uint8_t>& rgba, int width, int height,
                      const Vec3& bottom_left, const Vec3& top_right, const Typed<std::uint8_t>& png,
                      float paper_threshold, std::optional<int> of_figure, std::optional<int> rigid_joint) {
             scene.edit([&](Document& document) {
               Pose shown = document.shown_pose;
               if (at_call.pose().size() == shown.size()) document.shown_pose = at_call.pose();
               bind_picture(document, {width, height, RowReader(rgba, width)},
                            {bind_options(document, of_figure, rigid_joint), bottom_left, top_right, png.items(),
                             paper_threshold});
               document.shown_pose = std::move(shown);
             });
           }));
  // For each skinned mesh, in the order of skinnedPositions(): its number of vertices, its indices and its UVs.
  function("skinnedMeshes", guarded([](const Scene& scene) {
             val meshes = val::array();
             for (const Figure& figure : scene.document().figures) {
               if (!figure.model) continue;
               for (const Mesh& mesh : figure.model->meshes) {
                 if (!mesh.is_skinned) continue;
                 const Geometry& geometry = figure.model->geometries[mesh.geometry];
                 meshes.call<void>("push", count(geometry.positions));
                 meshes.call<void>("push", val(Typed<std::uint32_t>(geometry.indices)));
                 meshes.call<void>("push", val(uvs_of(geometry)));
               }
             }
             return meshes;
           }));
}

}  // namespace limber::bindings
