#include "anim/curve.h"

#include "math/rotation.h"

namespace limber {
namespace {

/// -1 if a rotation key has to be negated to lie on the same side as another.
float sign_towards(const Curve& curve, int key, int other) {
  if (!curve.is_rotation) return 1;
  return Vec4(curve.value(key).data()).dot(Vec4(curve.value(other).data())) < 0 ? -1 : 1;
}

/// The harmonic mean of the slopes on both sides, which keeps a cubic between its keys.
float smooth_slope(const Curve& curve, int key, int component) {
  if (key == 0 || key + 1 == curve.size()) return 0;
  const auto slope_to = [&](int other) {
    const float rise = (curve.value(other)[component] * sign_towards(curve, other, key)) - curve.value(key)[component];
    return rise / static_cast<float>(curve.time(other) - curve.time(key));
  };
  const float before = slope_to(key - 1);
  const float after = slope_to(key + 1);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/// Stored tangents come with their keys' signs already chosen.
float end_sign(const Curve& curve, int segment) {
  return curve.modes[segment] == Interpolation::Cubic ? 1 : sign_towards(curve, segment + 1, segment);
}

float slope_of(const Curve& curve, int segment, bool at_start, int component) {
  const int key = at_start ? segment : segment + 1;
  switch (curve.modes[segment]) {
    case Interpolation::Cubic:
      return curve.tangents[((2 * static_cast<size_t>(key) + (at_start ? 1 : 0)) * curve.width) + component];
    case Interpolation::Smooth: return smooth_slope(curve, key, component) * (at_start ? 1 : end_sign(curve, segment));
    case Interpolation::Linear:
      return ((curve.value(segment + 1)[component] * end_sign(curve, segment)) - curve.value(segment)[component]) /
             static_cast<float>(curve.time(segment + 1) - curve.time(segment));
    case Interpolation::Step: break;
  }
  return 0;
}

template <class T>
void replace(std::vector<T>& items, int first, int last, int stride, const std::vector<T>& with) {
  const auto at = [&](int key) { return items.begin() + (static_cast<std::ptrdiff_t>(key) * stride); };
  items.insert(items.erase(at(first), at(last)), with.begin(), with.end());
}

template <class T>
std::vector<T> slice(const std::vector<T>& items, int first, int last, std::ptrdiff_t stride) {
  return items.empty() ? items : std::vector<T>(items.begin() + (first * stride), items.begin() + (last * stride));
}

}  // namespace

void Curve::sample(double seconds, std::span<float> out) const {
  const int key =
      static_cast<int>(std::ranges::upper_bound(*times, seconds + time_slack(seconds)) - times->begin()) - 1;
  if (key < 0 || key + 1 == size() || modes[key] == Interpolation::Step || seconds <= time(key)) {
    std::ranges::copy(value(std::max(key, 0)), out.begin());
    return;
  }
  const std::span<const float> from = value(key);
  const std::span<const float> to = value(key + 1);
  const double span = time(key + 1) - time(key);
  const auto t = static_cast<float>((seconds - time(key)) / span);
  if (modes[key] == Interpolation::Linear) {
    mix(key, key + 1, t, out);
    return;
  }

  const float sign = end_sign(*this, key);
  for (int c = 0; c < width; ++c) {
    const float bulge = (slope_of(*this, key, true, c) * (1 - t)) - (slope_of(*this, key, false, c) * t);
    out[c] = from[c] + (((to[c] * sign) - from[c]) * t * t * (3 - (2 * t))) +
             (bulge * t * (1 - t) * static_cast<float>(span));
  }
  if (is_rotation) {
    Eigen::Map<Vec4> rotation(out.data());
    rotation = rotation.squaredNorm() > 1e-12F ? rotation.normalized() : Vec4(from.data());
  }
}

void Curve::mix(int from_key, int to_key, float share, std::span<float> out) const {
  const std::span<const float> from = value(from_key);
  const std::span<const float> to = value(to_key);
  if (is_rotation && !std::ranges::equal(from, to)) {
    Eigen::Map<Quat>(out.data()) = slerp(Quat(from.data()), Quat(to.data()), share);
  } else {
    for (int c = 0; c < width; ++c) out[c] = from[c] + ((to[c] - from[c]) * share);
  }
}

void Curve::slope(int segment, bool at_start, std::span<float> out) const {
  for (int c = 0; c < width; ++c) out[c] = slope_of(*this, segment, at_start, c);
}

void Curve::set_key(double seconds, std::span<const float> value, Interpolation mode) {
  const auto [first, last] = keys_within(seconds, seconds);
  if (last == first + 1 && tangents.empty()) {  // Splicing would shift every later key, and back.
    times.edit()[first] = seconds;
    std::ranges::copy(value, &values[static_cast<size_t>(first) * width]);
    modes[first] = mode;
    return;
  }
  splice(first, last,
         {.times = std::vector{seconds}, .values = {value.begin(), value.end()}, .modes = {mode}, .width = width});
}

std::pair<int, int> Curve::keys_within(double start, double end) const {
  return {static_cast<int>(std::ranges::lower_bound(*times, start - time_slack(start)) - times->begin()),
          static_cast<int>(std::ranges::upper_bound(*times, end + time_slack(end)) - times->begin())};
}

void Curve::splice(int first, int last, const Curve& keys) {
  if (!tangents.empty() || !keys.tangents.empty()) {
    tangents.resize(2 * values.size());
    std::vector<float> added = keys.tangents;
    added.resize(2 * keys.values.size());
    replace(tangents, first, last, 2 * width, added);
  }
  replace(times.edit(), first, last, 1, *keys.times);
  replace(values, first, last, width, keys.values);
  replace(modes, first, last, 1, keys.modes);
}

Curve Curve::part(int first, int last) const {
  return {slice(*times, first, last, 1),
          slice(values, first, last, width),
          slice(modes, first, last, 1),
          slice(tangents, first, last, std::ptrdiff_t{2} * width),
          width,
          is_rotation};
}

}  // namespace limber
