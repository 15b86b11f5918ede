#include "bake/curve_cut.h"

namespace limber {
namespace {

/// Between two unit quaternions. It is about a hundredth of a degree.
constexpr float kCutTolerance = 1e-4F;

/// A joint's channels are at most four wide, and the rest is zero.
Vec4 padded(std::span<const float> numbers) {
  Vec4 vector = Vec4::Zero();
  std::ranges::copy(numbers, vector.data());
  return vector;
}

std::span<float> tangent_of(Curve& curve, int key, bool is_leaving) {
  return std::span(curve.tangents)
      .subspan(static_cast<size_t>((2 * key) + (is_leaving ? 1 : 0)) * curve.width, curve.width);
}

/// Stored tangents need each rotation to have the sign that is nearer the one before it.
void align_signs(Curve& curve) {
  bool flips = false;
  for (int key = 1; curve.is_rotation && key < curve.size(); ++key) {
    if (curve.modes[key - 1] != Interpolation::Cubic)
      flips = padded(curve.value(key - 1)).dot(padded(curve.value(key))) < 0;
    for (int c = 0; flips && c < 4; ++c) curve.values[(4 * key) + c] *= -1;
    for (int c = 0; flips && !curve.tangents.empty() && c < 8; ++c) curve.tangents[(8 * key) + c] *= -1;
  }
}

/// A smooth segment's tangents come from the keys beyond its ends, and stored ones do not.
void store_tangents(Curve& curve, int segment) {
  if (segment < 0 || segment + 1 >= curve.size() || curve.modes[segment] != Interpolation::Smooth) return;
  if (curve.tangents.empty()) curve.tangents.resize(2 * curve.values.size());
  align_signs(curve);
  curve.slope(segment, true, tangent_of(curve, segment, true));
  curve.slope(segment, false, tangent_of(curve, segment + 1, false));
  curve.modes[segment] = Interpolation::Cubic;
}

/// The key that `whole`, which is one segment or one key, passes through at this time.
Curve key_on(const Curve& whole, double seconds) {
  Curve key = whole.part(0, 1);
  key.times = std::vector{seconds};
  whole.sample(seconds, key.values);
  if (whole.size() < 2) key.modes[0] = Interpolation::Linear;
  if (key.modes[0] != Interpolation::Cubic) return key;

  const auto span = static_cast<float>(whole.time(1) - whole.time(0));
  const float t = static_cast<float>(seconds - whole.time(0)) / span;
  const Vec4 rise = padded(whole.value(1)) - padded(whole.value(0));
  const Vec4 leaving = padded(std::span(whole.tangents).subspan(whole.width, whole.width));
  const Vec4 arriving = padded(std::span(whole.tangents).subspan(size_t{2} * whole.width, whole.width));
  Vec4 slope = rise * (6 * t * (1 - t) / span) + leaving * ((1 - t) * (1 - (3 * t))) + arriving * (t * ((3 * t) - 2));
  if (whole.is_rotation) {
    const Vec4 unnormalised = padded(whole.value(0)) + rise * (t * t * (3 - (2 * t))) +
                              (leaving * (1 - t) - arriving * t) * (t * (1 - t) * span);
    const Vec4 rotation = padded(key.values);
    slope = (slope - rotation * rotation.dot(slope)) / std::max(unnormalised.norm(), 1e-6F);
  }
  for (const bool is_leaving : {false, true})
    std::copy_n(slope.data(), key.width, tangent_of(key, 0, is_leaving).begin());
  return key;
}

bool follows(const Curve& curve, int segment, const Curve& whole) {
  return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
    const double seconds = std::lerp(curve.time(segment), curve.time(segment + 1), share);
    Vec4 ours;
    Vec4 theirs;
    curve.sample(seconds, {ours.data(), 4});
    whole.sample(seconds, {theirs.data(), 4});
    return (ours - theirs).norm() < kCutTolerance;
  });
}

}  // namespace

int cut_curve(Curve& curve, double seconds, double frame_seconds) {
  const auto [first, last] = curve.keys_within(seconds, seconds);
  for (int segment = first - 2; segment <= first; ++segment) store_tangents(curve, segment);
  if (first < last) return first;

  const Curve whole = curve.part(std::max(first - 1, 0), std::min(first + 1, curve.size()));
  if (first == curve.size()) curve.modes.back() = Interpolation::Linear;
  curve.splice(first, first, key_on(whole, seconds));
  // Part of a normalised cubic is not quite one, so a wide turn takes more keys, on whole frames.
  const bool may_stray = curve.is_rotation && whole.size() == 2 && whole.modes[0] == Interpolation::Cubic;
  for (int segment = first - 1; may_stray && curve.time(segment) < whole.time(1);) {
    const auto [from, to] = std::pair(curve.time(segment), curve.time(segment + 1));
    const double middle = std::nearbyint((from + to) / 2 / frame_seconds) * frame_seconds;
    if (middle <= from + time_slack(from) || middle >= to - time_slack(to) || follows(curve, segment, whole)) {
      ++segment;
    } else {
      curve.splice(segment + 1, segment + 1, key_on(whole, middle));
    }
  }
  return curve.keys_within(seconds, seconds).first;
}

}  // namespace limber
