#include "io/gltf/keys.h"

#include "math/rotation.h"

namespace limber {
namespace {

Interpolation mode_for(const Curve& curve) {
  const std::span<const Interpolation> segments = std::span(curve.modes).first(std::max(curve.size() - 1, 1));
  const Interpolation highest = std::ranges::max(segments);
  if (highest <= Interpolation::Linear) return highest;
  return curve.size() > 1 ? Interpolation::Cubic : Interpolation::Linear;
}

}  // namespace

void add_key_time(GltfKeys& keys, double seconds) {
  // Rounded down, so that a player which samples at the key's exact time has reached it.
  auto time = static_cast<float>(seconds);
  if (time > seconds) time = std::nextafter(time, -kInfinity);
  if (!keys.times.empty() && time <= keys.times.back()) time = std::nextafter(keys.times.back(), kInfinity);
  keys.times.push_back(time);
}

GltfKeys gltf_keys_of(const Curve& curve) {
  GltfKeys keys{.mode = mode_for(curve)};
  const bool is_cubic = keys.mode == Interpolation::Cubic;
  Vec4 arriving = Vec4::Zero();
  const auto add_value = [&](const Vec4& value) {
    keys.values.insert(keys.values.end(), value.data(), value.data() + curve.width);
  };
  const auto add_key = [&](double seconds, const Vec4& value, const Vec4& leaving) {
    add_key_time(keys, seconds);
    if (is_cubic) add_value(arriving);
    add_value(value);
    if (is_cubic) add_value(leaving);
  };
  const auto value_at = [&](int key) {
    Vec4 value = Vec4::Zero();
    std::ranges::copy(curve.value(key), value.data());
    return value;
  };

  float sign = 1;  // keeps each rotation on the same side as the last
  for (int key = 0; key + 1 < curve.size(); ++key) {
    const Interpolation mode = curve.modes[key];
    const double start = curve.time(key);
    const double span = curve.time(key + 1) - start;
    const float start_sign = sign;
    const Vec4 from = value_at(key) * sign;
    if (curve.is_rotation && mode != Interpolation::Cubic && from.dot(value_at(key + 1)) * sign < 0) sign = -sign;
    const Vec4 to = value_at(key + 1) * sign;

    if (mode == Interpolation::Step || !is_cubic || span <= 0) {
      add_key(start, from, Vec4::Zero());
      arriving.setZero();
      const double gap = 1e-5 + (4 * time_slack(start + span));
      if (mode == Interpolation::Step && keys.mode != mode && span > 2 * gap)
        add_key(start + span - gap, from, arriving);
    } else if (mode == Interpolation::Linear && curve.is_rotation) {
      // A cubic follows an even turn only over a small angle.
      const int pieces = 1 + static_cast<int>(angle_between(Quat(from), Quat(to)) / radians(4));
      Vec4 here = from;
      for (int piece = 0; piece < pieces; ++piece) {
        const Vec4 next =
            slerp(Quat(from), Quat(to), static_cast<float>(piece + 1) / static_cast<float>(pieces)).coeffs();
        const Vec4 slope = (next - here) * static_cast<float>(pieces / span);
        add_key(start + (span * piece / pieces), here, slope);
        arriving = slope;
        here = next;
      }
    } else {
      Vec4 slope = Vec4::Zero();
      curve.slope(key, true, {slope.data(), 4});
      add_key(start, from, slope * start_sign);
      curve.slope(key, false, {slope.data(), 4});
      arriving = slope * start_sign;
    }
  }
  add_key(curve.time(curve.size() - 1), value_at(curve.size() - 1) * sign, Vec4::Zero());
  return keys;
}

}  // namespace limber
