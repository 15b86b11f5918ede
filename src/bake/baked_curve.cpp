#include "bake/baked_curve.h"

#include "bake/curve_cut.h"
#include "math/rotation.h"

namespace limber {
namespace {

/// Players take the short way between two keys, and near half a turn they could disagree on which way that is.
constexpr float kWidestSegmentDegrees = 170;
/// Bounds the search for a segment's end, which keeps the work linear in the number of samples.
constexpr int kMostHalvings = 6;

float dot_of(std::span<const float> a, std::span<const float> b) {
  float sum = 0;
  for (size_t c = 0; c < a.size(); ++c) sum += a[c] * b[c];
  return sum;
}

}  // namespace

float BakedCurve::difference(std::span<const float> a, std::span<const float> b) const {
  const float sign = is_rotation() && dot_of(a, b) < 0 ? -1 : 1;
  float sum = 0;
  for (size_t c = 0; c < a.size(); ++c) sum += squared(a[c] - (sign * b[c]));
  const float chord = std::sqrt(sum);
  return is_rotation() ? degrees(4 * std::asin(chord / 2)) : chord * parent_scale;
}

bool BakedCurve::fits(int first, int last, float tolerance) const {
  const std::span<const float> from = samples.value(first);
  const std::span<const float> to = samples.value(last);
  if (is_rotation() && difference(from, to) > kWidestSegmentDegrees) return false;
  const double span = samples.time(last) - samples.time(first);
  const bool is_flat = std::ranges::equal(from, to);
  std::array<float, 4> room{};
  const std::span<float> between(room.data(), from.size());
  for (int key = first + 1; key < last; ++key) {
    if (is_flat && std::ranges::equal(from, samples.value(key))) continue;
    samples.mix(first, last, static_cast<float>((samples.time(key) - samples.time(first)) / span), between);
    if (difference(between, samples.value(key)) > tolerance) return false;
  }
  return true;
}

int BakedCurve::keep_next(int first, float tolerance) {
  int good = first + 1;
  int bad = samples.size();
  while (good + 1 < bad && bad == samples.size()) {
    const int trial = std::min(good + (good - first), bad - 1);
    (fits(first, trial, tolerance) ? good : bad) = trial;
  }
  for (int halvings = 0; good + 1 < bad && halvings < kMostHalvings; ++halvings) {
    const int trial = (good + bad) / 2;
    (fits(first, trial, tolerance) ? good : bad) = trial;
  }
  is_kept[good] = 1;
  return good;
}

void BakedCurve::rebuild() {
  const auto merged = [&](bool keeps_all) {
    Curve curve = empty_curve(id.channel);
    std::vector<double>& times = curve.times.edit();
    const auto add = [&](const Curve& from, int key) {
      if (!times.empty() && from.time(key) <= times.back() + time_slack(times.back())) return;
      times.push_back(from.time(key));
      append_value(curve, from.value(key));
    };
    for (int key = 0, subframe = 0; key < samples.size(); ++key) {
      for (; subframe < count(is_set) && subframes.time(subframe) < samples.time(key); ++subframe) {
        if (is_set[subframe] != 0) add(subframes, subframe);
      }
      if (keeps_all || is_kept[key] != 0) add(samples, key);
    }
    return curve;
  };
  if (std::ranges::count(is_set, 1) > 0) compensated = merged(true);
  thinned.reset();
  if (std::ranges::count(is_kept, 0) > 0) thinned = merged(false);
}

void append_value(Curve& curve, std::span<const float> value) {
  const bool flips = curve.is_rotation && curve.size() > 0 && dot_of(value, curve.value(curve.size() - 1)) < 0;
  for (const float number : value) curve.values.push_back(flips ? -number : number);
  curve.modes.push_back(Interpolation::Linear);
}

void write_keys(Clip& clip, TrackId id, Curve keys, const Surroundings& around) {
  Curve& curve = clip.edit(id);
  const double start = keys.time(0);
  const double end = keys.times->back();
  if (curve.size() == 0 && !around.unkeyed.empty()) curve.set_key(start, around.unkeyed, Interpolation::Linear);
  if (curve.size() == 0 || !(around.has_before || around.has_after)) {
    curve = std::move(keys);
    return;
  }
  // The curve is cut at the nearest whole frame outside the range, or at a key that is nearer.
  double before = (std::ceil((start - (2 * time_slack(start))) * around.fps) - 1) / around.fps;
  double after = (std::floor((end + (2 * time_slack(end))) * around.fps) + 1) / around.fps;
  const auto [first, last] = curve.keys_within(start, end);
  if (first > 0) before = std::max(before, curve.time(first - 1));
  if (last < curve.size()) after = std::min(after, curve.time(last));

  if (around.has_after) {
    Curve tail = curve;
    const int from = cut_curve(tail, after, 1 / around.fps);
    // A hold that ran past the range still jumps where it did.
    if (last > 0 && curve.modes[last - 1] == Interpolation::Step) keys.modes.back() = Interpolation::Step;
    keys.splice(keys.size(), keys.size(), tail.part(from, tail.size()));
  }
  if (around.has_before && before >= 0) {
    const int to = cut_curve(curve, before, 1 / around.fps);
    if (curve.modes[to] != Interpolation::Step) curve.modes[to] = Interpolation::Linear;
    keys.splice(0, 0, curve.part(0, to + 1));
  }
  curve = std::move(keys);
}

}  // namespace limber
