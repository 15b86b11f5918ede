#pragma once

#include "anim/clip.h"

namespace limber {

/// One joint's rotation or translation, on its way from samples to keys.
struct BakedCurve {
  TrackId id;
  /// The value at every key frame, and which of them are kept.
  Curve samples;
  std::vector<std::uint8_t> is_kept;
  /// The true value at every subframe, if the curve is compensated, and which of them have become keys.
  Curve subframes;
  std::vector<std::uint8_t> is_set;
  /// Made by rebuild(), where they differ from the samples.
  std::optional<Curve> compensated;
  std::optional<Curve> thinned;
  /// The world length of one unit of the joint's translation.
  float parent_scale = 0;

  /// All the samples, and the kept ones; each with the subframes that are set.
  const Curve& unsimplified() const { return compensated ? *compensated : samples; }
  const Curve& written() const { return thinned ? *thinned : unsimplified(); }

  bool is_rotation() const { return samples.is_rotation; }
  /// Degrees, or a world length.
  float difference(std::span<const float> a, std::span<const float> b) const;

  /// Keeps the farthest sample that a straight segment from `first` can go to, and returns it.
  int keep_next(int first, float tolerance);
  void rebuild();

 private:
  bool fits(int first, int last, float tolerance) const;
};

/// Adds a linear key, leaving the times to the caller. A rotation takes the sign nearer the key before it.
void append_value(Curve& curve, std::span<const float> value);

/// What lies around a baked range, and is to play as it did.
struct Surroundings {
  double fps = 30;
  /// Whether the clip has keys, of any track, before the range and after it.
  bool has_before = false;
  bool has_after = false;
  /// The value outside the range of a channel that has no keys. If empty, the range's first and last keys hold.
  std::span<const float> unkeyed;
};

/// Puts `keys` in place of the clip's own from their first time to their last. Whole frames outside keep their values.
void write_keys(Clip& clip, TrackId id, Curve keys, const Surroundings& around);

}  // namespace limber
