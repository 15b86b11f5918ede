#include "io/saved/clips.h"

#include <cstring>
#include <map>

#include "base/capacity.h"
#include "scene/props.h"
#include "scene/stored.h"

namespace limber {
namespace {

struct SavedTrack {
  TrackId id;
  int keys = 0;
  int width = 0;
  /// Offsets into the clip's bytes.
  int times = 0;
  int values = 0;
  int modes = 0;
  int tangents = -1;
};

void describe_clip(const Archive& entry, Clip& clip) {
  entry.value("name", clip.name);
  entry.value("leastDuration", clip.least_duration);
  entry.value("sourceFigure", clip.source_figure);
  entry.value("sourceAnimation", clip.source_animation);
  entry.value("edited", clip.is_edited);
}

/// Morphs' and props' tracks have lists of their own, which release 0.1 passes over.
const char* list_for(TrackId id) {
  if (id.is_of_prop()) return "propTracks";
  return id.is_of_morph() ? "morphTracks" : "tracks";
}

void describe_track(const Archive& entry, SavedTrack& track) {
  entry.choice(
      "channel", track.id.channel,
      {"rotation", "translation", "scale", "target", "orientation", "pole", "twist", "curve", "weight", "ikWeight"});
  if (!track.id.is_of_morph() && !track.id.is_of_prop())
    track.id.owner_kind = entry.has("handle", track.id.is_of_handle()) ? OwnerKind::Handle : OwnerKind::Joint;
  entry.value(track.id.owner_word(), track.id.owner);
  entry.value("keys", track.keys);
  entry.value("width", track.width);
  entry.value("times", track.times);
  entry.value("values", track.values);
  entry.value("modes", track.modes);
  entry.value("tangents", track.tangents);
}

template <class T>
std::vector<T> array_at(const Field& track, ByteSpan bytes, int offset, std::uint64_t size) {
  if (offset < 0 || offset + (size * sizeof(T)) > bytes.size()) track.reject({"claims more keys than the file holds"});
  std::vector<T> items(static_cast<size_t>(size));
  std::memcpy(items.data(), &bytes[offset], items.size() * sizeof(T));
  return items;
}

}  // namespace

Bytes write_saved_clip(const Archive& entry, const Clip& clip) {
  Clip copy = clip;
  describe_clip(entry, copy);
  Bytes bytes;
  const auto add = [&](ByteSpan more) {
    append_bytes(bytes, more);
    return count(bytes) - count(more);
  };
  std::map<const void*, int> shared_times;
  for (int t = 0; t < count(clip.tracks); ++t) {
    const Curve& curve = *clip.tracks[t].curve;
    const auto [times, is_new] = shared_times.try_emplace(&*curve.times);
    if (is_new) times->second = add(bytes_of(*curve.times));
    SavedTrack track{clip.tracks[t].id,         curve.size(), curve.width, times->second, add(bytes_of(curve.values)),
                     add(bytes_of(curve.modes))};
    if (!curve.tangents.empty()) track.tangents = add(bytes_of(curve.tangents));
    const char* const list = list_for(track.id);
    describe_track(entry.item(list, entry.field()[list].size()), track);
  }
  return bytes;
}

Clip read_saved_clip(const Archive& entry, ByteSpan keys, const Document& document) {
  Clip clip;
  std::map<const void*, int> track_with_times;
  std::uint64_t value_bytes = 0;
  const int first_of_morphs = entry.size_of_list("tracks", 0);
  const int first_of_props = first_of_morphs + entry.size_of_list("morphTracks", 0);
  for (int t = 0; t < first_of_props + entry.size_of_list("propTracks", 0); ++t) {
    SavedTrack track;
    int place = t;
    if (t >= first_of_morphs) {
      track.id = t < first_of_props ? morph_track(0) : prop_track(0, Channel::Rotation);
      place -= t < first_of_props ? first_of_morphs : first_of_props;
    }
    const Archive item = entry.item(list_for(track.id), place);
    const Field& field = item.field();
    describe_track(item, track);
    if (!track.id.is_valid()) field.reject({"has a channel that its owner does not have"});
    Curve curve = empty_curve(track.id.channel);
    if (track.id.channel == Channel::CurvePoints)
      curve.width = std::clamp<int>(track.width / 3, 1, capacity::kCurvePoints) * 3;
    if (track.keys < 1 || track.width != curve.width) field.reject({"has no keys, or keys of the wrong width"});
    if (!has_owner(track.id, document))
      field.reject(
          {"is of a ", t < first_of_morphs ? "joint or handle" : track.id.owner_word(), " that the scene has not"});
    if (place > 0 && track.id <= clip.tracks.back().id) field.reject({"is out of order"});

    const std::uint64_t numbers = static_cast<std::uint64_t>(track.keys) * track.width;
    value_bytes += 4 * numbers;
    if (value_bytes > keys.size()) field.reject({"claims more keys than the file holds"});
    curve.values = array_at<float>(field, keys, track.values, numbers);
    curve.modes = array_at<Interpolation>(field, keys, track.modes, track.keys);
    if (track.tangents >= 0) curve.tangents = array_at<float>(field, keys, track.tangents, 2 * numbers);
    curve.times = array_at<double>(field, keys, track.times, track.keys);
    const int first_user = track_with_times.try_emplace(&keys[track.times], t).first->second;
    if (first_user < t && clip.tracks[first_user].curve->size() == track.keys)
      curve.times = clip.tracks[first_user].curve->times;
    if (!has_usable_keys(curve)) field.reject({"has damaged keys"});
    clip.tracks.push_back({track.id, std::move(curve)});
  }
  clip.sort_tracks();
  describe_clip(entry, clip);
  return clip;
}

}  // namespace limber
