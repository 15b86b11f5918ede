#include "io/fbx/morphs.h"

#include "base/sort.h"

namespace limber::fbx {

std::vector<const ufbx_blend_channel*> morph_channels_of(const ufbx_mesh& mesh) {
  std::vector<const ufbx_blend_channel*> channels;
  for (const ufbx_blend_deformer* deformer : mesh.blend_deformers) {
    for (const ufbx_blend_channel* channel : deformer->channels) {
      if (channel->target_shape != nullptr) channels.push_back(channel);
    }
  }
  return channels;
}

Json morph_target_of(Output& out, const ufbx_blend_channel& channel, const Triangulator& triangulator, size_t vertices,
                     const ufbx_matrix& geometry_to_output) {
  if (channel.keyframes.count > 1)
    out.warn({"Blend shapes' in-betweens are left out, so each blends straight to its end."});
  const ufbx_blend_shape& shape = *channel.target_shape;
  struct Move {
    int vertex;
    size_t offset;
  };
  std::vector<Move> moves;
  for (size_t k = 0; k < shape.num_offsets; ++k) {
    const size_t before = moves.size();
    const ufbx_vec3 offset = shape.position_offsets[k];
    if (offset.x != 0 || offset.y != 0 || offset.z != 0)
      triangulator.for_each_vertex_of(shape.offset_vertices[k], [&](int vertex) { moves.push_back({vertex, k}); });
    out.count_numbers(1 + (4 * std::uint64_t{moves.size() - before}));
  }
  heap_sort(moves, &Move::vertex);

  std::vector<int> places;
  std::vector<float> offsets;
  for (const Move& move : moves) {
    if (!places.empty() && places.back() == move.vertex) continue;
    places.push_back(move.vertex);
    const double share = move.offset < shape.offset_weights.count ? shape.offset_weights[move.offset] : 1;
    const ufbx_vec3 offset = ufbx_transform_direction(&geometry_to_output, shape.position_offsets[move.offset]);
    append(offsets, std::array{share * offset.x, share * offset.y, share * offset.z});
  }

  Json accessor;
  if (!places.empty()) {
    Json& sparse = accessor["sparse"];
    sparse["count"] = places.size();
    sparse["indices"]["componentType"] = static_cast<int>(Component::Uint32);
    sparse["indices"]["bufferView"] = out.add_view(bytes_of(places));
    sparse["values"]["bufferView"] = out.add_view(bytes_of(offsets));
  }
  const int index = out.add_accessor(std::move(accessor), vertices, 3, Component::Float);
  if (places.size() < vertices) offsets.resize(offsets.size() + 3);  // The vertices that stay count in the bounds.
  out.set_bounds(index, offsets, 3);
  Json target;
  target["POSITION"] = index;
  return target;
}

}  // namespace limber::fbx
