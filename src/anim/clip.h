#pragma once

#include <compare>
#include <string>
#include <utility>

#include "anim/curve.h"
#include "rig/skeleton.h"

namespace limber {

/// Stored in saved scenes and links: add at the end.
enum class Channel : std::uint8_t {
  // Of a joint:
  Rotation,
  Translation,
  Scale,
  // Of a handle:
  Target,
  Orientation,
  Pole,
  Twist,
  CurvePoints,
  /// A morph has this one too.
  Weight,
  IkWeight,
};

/// What kind of thing a track animates. Another kind goes at the end, with its channels in TrackId::is_valid().
enum class OwnerKind : std::uint8_t { Joint, Handle, Morph, Prop };

/// Whose a channel is when a TrackId does not say.
constexpr OwnerKind default_owner_of(Channel channel) {
  return channel <= Channel::Scale ? OwnerKind::Joint : OwnerKind::Handle;
}

/// One channel of one owner. Replace it whole: assigning to `channel` alone leaves `owner_kind` as it was.
struct TrackId {
  /// A joint's index, a handle's or a prop's id, or a morph's index in its document.
  int owner = 0;
  Channel channel = Channel::Rotation;
  OwnerKind owner_kind = default_owner_of(channel);

  bool is_of_joint() const { return owner_kind == OwnerKind::Joint; }
  bool is_of_handle() const { return owner_kind == OwnerKind::Handle; }
  bool is_of_morph() const { return owner_kind == OwnerKind::Morph; }
  bool is_of_prop() const { return owner_kind == OwnerKind::Prop; }
  /// "joint", "handle", "morph" or "prop".
  const char* owner_word() const;
  /// Whether that kind of owner has that channel.
  bool is_valid() const;
  /// Saved scenes and links list their tracks in this order.
  auto operator<=>(const TrackId&) const = default;

  /// For `auto [owner, channel] = id`, which programs written against release 0.1 use.
  template <size_t Index>
  auto get() const {
    return std::get<Index>(std::pair(owner, channel));
  }
};

constexpr TrackId morph_track(int morph) { return {morph, Channel::Weight, OwnerKind::Morph}; }

/// An empty curve of the right shape; CurvePoints is for one point, and is widened by its user.
Curve empty_curve(Channel channel);

struct Track {
  TrackId id;
  /// Never empty.
  Shared<Curve> curve;
};

/// What one channel is to be keyed with. It borrows its numbers.
struct KeyValue {
  TrackId id;
  std::span<const float> numbers;
};

struct Clip {
  std::string name;
  /// In order of id.
  std::vector<Track> tracks;
  /// The file's own length, where channels that Limber does not play run longer than the tracks.
  double least_duration = 0;
  /// Which figure's file it came from, and its index among that file's animations; or -1.
  int source_figure = -1;
  int source_animation = -1;
  bool is_edited = false;

  /// Seconds from zero to the last key.
  double duration() const;
  int key_count() const;

  const Curve* find(TrackId id) const;
  /// Makes the track if it is missing, for the caller to give a key. Throws unless the id is valid.
  Curve& edit(TrackId id);
  /// The same for a whole curve. If a track beside it has the same times, they share them.
  void replace(TrackId id, Curve curve);
  void drop_empty_tracks();
  /// For when owners have been renumbered. A track whose owner is now -1 goes.
  void sort_tracks();
  /// Gives each channel a key of its own width, in place. If memory runs out, no key has been set.
  void set_keys(double seconds, std::span<const KeyValue> keys, Interpolation mode);

  /// Overwrites the joints' channels that have curves.
  void sample(double seconds, Pose& pose) const;
  /// Puts those channels back to rest.
  void release(const Skeleton& skeleton, Pose& pose) const;
};

/// Where a joint's channel is kept.
template <class MaybeConstTransform>
auto values_of(MaybeConstTransform& transform, Channel channel) {
  if (channel == Channel::Rotation) return std::span(transform.rotation.coeffs().data(), 4);
  return std::span((channel == Channel::Translation ? transform.translation : transform.scale).data(), 3);
}

}  // namespace limber

template <>
struct std::tuple_size<limber::TrackId> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Index>
struct std::tuple_element<Index, limber::TrackId> : std::tuple_element<Index, std::pair<int, limber::Channel>> {};
