#include "io/fbx/takes.h"

#include <map>
#include <set>

#include "io/fbx/bake_take.h"

namespace limber::fbx {
namespace {

struct Take {
  const ufbx_anim_stack* source;
  TimeRange range;
  std::vector<Track> tracks;
};

std::vector<Take> baked_takes(Output& out, const ufbx_scene& scene, const NodePlaces& places) {
  std::vector<Take> takes;
  for (const ufbx_anim_stack* source : scene.anim_stacks) {
    if (const TimeRange range = survey_take(out, *source); range.start <= range.end) takes.push_back({source, range});
  }
  for (Take& take : takes) {
    // Several takes may be stretches of the same curves. A lone one's stated range is only where the timeline stood.
    const TimeRange stated{std::max(take.source->time_begin, take.range.start),
                           std::min(take.source->time_end, take.range.end)};
    if (takes.size() > 1 && stated.start < stated.end) take.range = stated;
    take.tracks = bake_take(out, *take.source, take.range, places);
  }
  return takes;
}

void add_animation(Output& out, const Take& take) {
  Json animation;
  animation["name"] = view_of(take.source->name);
  std::map<std::vector<float>, int> inputs;
  for (const Track& track : take.tracks) {
    const auto [input, is_new] = inputs.try_emplace(track.times);
    if (is_new) {
      input->second = out.add_floats(track.times, 1);
      out.set_bounds(input->second, track.times, 1);
    }
    Json sampler;
    sampler["input"] = input->second;
    sampler["output"] =
        out.add_floats(track.values, track.path == "weights" ? 1 : track.values.size() / track.times.size());
    Json channel;
    channel["target"]["node"] = track.node;
    channel["target"]["path"] = track.path;
    channel["sampler"] = add_to(animation, "samplers", std::move(sampler));
    add_to(animation, "channels", std::move(channel));
  }
  add_to(out.json(), "animations", std::move(animation));
}

}  // namespace

void add_takes(Output& out, const ufbx_scene& scene, const NodePlaces& places) {
  std::vector<Take> takes = baked_takes(out, scene, places);
  // Exporters key everything. What no take moves is left out, but for the bones' rotations, which make a take a whole
  // pose.
  std::set<std::pair<int, std::string_view>> kept;
  for (const NodePlace& place : places) {
    if (place.is_bone) kept.emplace(place.node, "rotation");
  }
  for (const Take& take : takes) {
    for (const Track& track : take.tracks) {
      if (track.moves) kept.emplace(track.node, track.path);
    }
  }
  for (Take& take : takes) {
    std::erase_if(take.tracks, [&](const Track& track) { return !kept.contains({track.node, track.path}); });
    if (!take.tracks.empty()) add_animation(out, take);
    take.tracks.clear();
  }
}

}  // namespace limber::fbx
