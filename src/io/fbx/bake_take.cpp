#include "io/fbx/bake_take.h"

#include "base/sort.h"
#include "io/fbx/morphs.h"

namespace limber::fbx {
namespace {

/// The most samples that the curve between two keys becomes.
constexpr size_t kMostSegments = 128;

/// A multiple of the frame rate, so that every frame is a sample.
double sample_rate_of(const ufbx_scene& scene) { return frame_rate_of(scene) * std::ceil(23 / frame_rate_of(scene)); }

bool are_near(std::span<const float> values, std::span<const float> others, float sign) {
  for (size_t k = 0; k < values.size(); ++k) {
    const float other = sign * others[k % others.size()];
    if (std::abs(values[k] - other) > 1e-6F * std::max(std::abs(other), 1.0F)) return false;
  }
  return true;
}

class TrackSampler {
 public:
  TrackSampler(Output& out, TimeRange range, double frame_rate)
      // Programs count frames from 0 or from 1, and such a take keeps its numbers. Any other is moved to begin at 0.
      : out_(out), range_(range), origin_(range.start >= 0 && range.start * frame_rate < 1.5 ? 0 : range.start) {}

  /// `times` are the file's, in order. `append_value(index, time, values)` gives the value for one of them, at a time
  /// that differs from it only where the range cuts the curve.
  template <class AppendValue>
  Track sample(int node, std::string_view path, std::span<const double> times, std::span<const double> rest,
               AppendValue append_value) const {
    Track track{.node = node, .path = path};
    for (size_t k = 0; k < times.size(); ++k) {
      const double time = std::clamp(times[k], range_.start, range_.end);
      const float written = usable(time - origin_);
      if (!track.times.empty() && written <= track.times.back()) continue;
      out_.count_numbers(1 + rest.size());
      track.times.push_back(written);
      append_value(k, time, track.values);
    }
    std::vector<float> own;
    append(own, rest);
    track.moves = !are_near(track.values, own, 1) && !(path == "rotation" && are_near(track.values, own, -1));
    if (!track.times.empty()) shorten_if_constant(track, rest.size());
    return track;
  }

  template <class Keys, class Value>
  Track sample_keys(int node, std::string_view path, Keys keys, Value rest, Value (*evaluate)(Keys, double)) const {
    std::vector<double> times;
    times.reserve(keys.count);
    for (const auto& key : keys) times.push_back(key.time);
    return sample(node, path, times, rest.v, [&](size_t k, double time, std::vector<float>& values) {
      append(values, (time == keys[k].time ? keys[k].value : evaluate(keys, time)).v);
    });
  }

 private:
  /// Exporters key every channel on every frame. Two keys hold such a value for as long as the take lasts.
  void shorten_if_constant(Track& track, size_t width) const {
    if (!are_near(track.values, std::span(track.values).first(width), 1)) return;
    track.times = {usable(range_.start - origin_), usable(range_.end - origin_)};
    if (track.times[0] == track.times[1]) track.times.pop_back();
    track.values.resize(track.times.size() * width);
    for (size_t k = width; k < track.values.size(); ++k) track.values[k] = track.values[k - width];
    track.values.shrink_to_fit();
  }

  Output& out_;
  TimeRange range_;
  double origin_;
};

/// In percent. Empty if the take leaves the channel alone.
ufbx_baked_vec3_list weight_keys_of(ufbx_baked_anim& baked, const ufbx_blend_channel& channel) {
  if (const ufbx_baked_element* const element = ufbx_find_baked_element_by_element_id(&baked, channel.element_id)) {
    for (const ufbx_baked_prop& property : element->props) {
      if (view_of(property.name) == "DeformPercent") return property.keys;
    }
  }
  return {};
}

/// glTF keys all of a mesh's weights together.
Track weights_track(Output& out, const TrackSampler& sampler, ufbx_baked_anim& baked, const ufbx_mesh& mesh, int node) {
  std::vector<ufbx_baked_vec3_list> curves;
  std::vector<double> rest;
  std::vector<double> times;
  for (const ufbx_blend_channel* channel : morph_channels_of(mesh)) {
    rest.push_back(channel->weight);
    curves.push_back(weight_keys_of(baked, *channel));
    out.count_numbers(1 + curves.back().count);
    for (const ufbx_baked_vec3& key : curves.back()) times.push_back(key.time);
  }
  heap_sort(times);
  return sampler.sample(node, "weights", times, rest, [&](size_t /*index*/, double time, std::vector<float>& values) {
    for (size_t c = 0; c < curves.size(); ++c)
      values.push_back(usable(curves[c].count > 0 ? ufbx_evaluate_baked_vec3(curves[c], time).x / 100 : rest[c]));
  });
}

}  // namespace

double frame_rate_of(const ufbx_scene& scene) {
  const double stated = scene.settings.frames_per_second;
  return stated >= 1 && stated <= 1000 ? stated : 30;
}

TimeRange survey_take(Output& out, const ufbx_anim_stack& take) {
  const double sample_rate = sample_rate_of(*take.element.scene);
  TimeRange range;
  for (const ufbx_anim_layer* layer : take.layers) {
    for (const ufbx_anim_prop& property : layer->anim_props) {
      double most = 1;
      for (const ufbx_anim_curve* curve : property.anim_value->curves) {
        if (curve == nullptr || curve->keyframes.count == 0) continue;
        const double first = curve->keyframes[0].time;
        const double last = curve->keyframes[curve->keyframes.count - 1].time;
        range = {std::min(range.start, first), std::max(range.end, last)};
        const auto keys = static_cast<double>(curve->keyframes.count);
        most = std::max({most, keys, std::min(kMostSegments * keys, (last - first) * sample_rate)});
      }
      // ufbx holds each key as several doubles, and evaluates every layer for it.
      out.count_numbers(static_cast<std::uint64_t>(most) * (4 + take.layers.count));
    }
  }
  return range;
}

std::vector<Track> bake_take(Output& out, const ufbx_anim_stack& take, TimeRange range, const NodePlaces& places) {
  const ufbx_scene& scene = *take.element.scene;
  out.count_numbers(4 * std::uint64_t{scene.nodes.count});
  ufbx_bake_opts options{};
  options.temp_allocator = options.result_allocator = bounded_allocator();
  options.resample_rate = sample_rate_of(scene);
  options.max_keyframe_segments = kMostSegments;
  ufbx_error error;
  const std::unique_ptr<ufbx_baked_anim, decltype(&ufbx_free_baked_anim)> baked(
      ufbx_bake_anim(&scene, take.anim, &options, &error), ufbx_free_baked_anim);
  if (!baked) fail_with(error);

  const TrackSampler sampler(out, range, frame_rate_of(scene));
  std::vector<Track> tracks;
  for (const ufbx_baked_node& keys : baked->nodes) {
    const int node = places[keys.typed_id].node;
    if (node < 0) continue;
    const ufbx_transform& rest = scene.nodes[keys.typed_id]->local_transform;
    tracks.push_back(
        sampler.sample_keys(node, "translation", keys.translation_keys, rest.translation, ufbx_evaluate_baked_vec3));
    tracks.push_back(
        sampler.sample_keys(node, "rotation", keys.rotation_keys, rest.rotation, ufbx_evaluate_baked_quat));
    normalize_rotations(tracks.back().values);
    tracks.push_back(sampler.sample_keys(node, "scale", keys.scale_keys, rest.scale, ufbx_evaluate_baked_vec3));
  }
  for (const ufbx_node* node : scene.nodes) {
    if (const int mesh_node = places[node->typed_id].mesh_node; mesh_node >= 0)
      tracks.push_back(weights_track(out, sampler, *baked, *node->mesh, mesh_node));
  }
  std::erase_if(tracks, [](const Track& track) { return track.times.empty(); });
  return tracks;
}

}  // namespace limber::fbx
