#include "anim/clip.h"

#include "base/error.h"
#include "base/sort.h"

namespace limber {
namespace {

/// Room grows by a share of the size, so that adding keys one by one takes constant time for each.
template <class T>
void make_room(std::vector<T>& items, size_t more) {
  if (items.size() + more > items.capacity()) items.reserve(items.size() + more + (items.size() / 4));
}

}  // namespace

bool TrackId::is_valid() const {
  switch (owner_kind) {
    case OwnerKind::Joint:
    case OwnerKind::Prop: return channel <= Channel::Scale;
    case OwnerKind::Handle: return channel >= Channel::Target && channel <= Channel::IkWeight;
    case OwnerKind::Morph: return channel == Channel::Weight;
  }
  return false;
}

const char* TrackId::owner_word() const {
  if (is_of_joint()) return "joint";
  if (is_of_prop()) return "prop";
  return is_of_handle() ? "handle" : "morph";
}

Curve empty_curve(Channel channel) {
  if (channel == Channel::Rotation || channel == Channel::Orientation) return {.width = 4, .is_rotation = true};
  const bool is_number = channel == Channel::Twist || channel == Channel::Weight || channel == Channel::IkWeight;
  return {.width = is_number ? 1 : 3};
}

double Clip::duration() const {
  double longest = least_duration;
  for (const Track& track : tracks) longest = std::max(longest, track.curve->times->back());
  return longest;
}

int Clip::key_count() const {
  int total = 0;
  for (const Track& track : tracks) total += track.curve->size();
  return total;
}

const Curve* Clip::find(TrackId id) const {
  const auto found = std::ranges::lower_bound(tracks, id, {}, &Track::id);
  return found != tracks.end() && found->id == id ? &*found->curve : nullptr;
}

Curve& Clip::edit(TrackId id) {
  if (!id.is_valid()) refuse({"a ", id.owner_word(), " has no such channel"});
  auto found = std::ranges::lower_bound(tracks, id, {}, &Track::id);
  if (found == tracks.end() || found->id != id) found = tracks.insert(found, {id, empty_curve(id.channel)});
  is_edited |= !id.is_of_handle();
  return found->curve.edit();
}

void Clip::replace(TrackId id, Curve curve) {
  if (find(id) == nullptr) edit(id);
  const auto found = std::ranges::lower_bound(tracks, id, {}, &Track::id);
  if (found != tracks.begin() && *found[-1].curve->times == *curve.times) curve.times = found[-1].curve->times;
  found->curve = std::move(curve);
  is_edited |= !id.is_of_handle();
}

void Clip::drop_empty_tracks() {
  std::erase_if(tracks, [](const Track& track) { return track.curve->size() == 0; });
}

void Clip::sort_tracks() {
  std::erase_if(tracks, [](const Track& track) { return track.id.owner < 0; });
  heap_sort(tracks, &Track::id);
}

void Clip::set_keys(double seconds, std::span<const KeyValue> keys, Interpolation mode) {
  const bool was_edited = is_edited;
  try {
    for (const auto& [id, numbers] : keys) {
      Curve& curve = edit(id);
      curve.width = count(numbers);
      make_room(curve.times.edit(), 1);
      make_room(curve.values, numbers.size());
      make_room(curve.modes, 1);
      if (!curve.tangents.empty()) make_room(curve.tangents, 2 * numbers.size());
    }
  } catch (...) {
    drop_empty_tracks();
    is_edited = was_edited;
    throw;
  }
  for (const auto& [id, numbers] : keys) edit(id).set_key(seconds, numbers, mode);
}

void Clip::sample(double seconds, Pose& pose) const {
  for (const auto& [id, curve] : tracks) {
    if (id.is_of_joint()) curve->sample(seconds, values_of(pose[id.owner], id.channel));
  }
}

void Clip::release(const Skeleton& skeleton, Pose& pose) const {
  for (const auto& [id, curve] : tracks) {
    if (!id.is_of_joint()) continue;
    std::ranges::copy(values_of(skeleton[id.owner].rest, id.channel), values_of(pose[id.owner], id.channel).begin());
  }
}

}  // namespace limber
