#include "anim/key_frames.h"

namespace limber {
namespace {

Curve without_keys(const Curve& curve) { return {.width = curve.width, .is_rotation = curve.is_rotation}; }

/// Appends the keys [first, last).
void append_keys(Curve& to, const Curve& from, int first, int last) {
  if (first < last) to.splice(to.size(), to.size(), from.part(first, last));
}

Curve keys_by_match(const Curve& curve, std::span<const double> frames, double fps, bool wants_matched) {
  const std::vector<int> matches = match_frames(curve, frames, fps);
  Curve kept = without_keys(curve);
  int first = 0;
  for (int key = 0; key <= curve.size(); ++key) {
    if (key < curve.size() && (matches[key] >= 0) == wants_matched) continue;
    append_keys(kept, curve, first, key);
    first = key + 1;
  }
  return kept;
}

}  // namespace

void add_key_frames(std::span<const double> seconds, double fps, std::vector<double>& frames) {
  std::vector<double> merged;
  const auto add = [&](double frame) {
    if (merged.empty() || frame - merged.back() > frame_slack(frame)) merged.push_back(frame);
  };
  auto old = frames.begin();
  for (const double time : seconds) {
    const double whole = std::nearbyint(time * fps);
    const double frame = std::abs((time * fps) - whole) <= frame_slack(whole) ? whole : time * fps;
    for (; old != frames.end() && *old <= frame; ++old) add(*old);
    add(frame);
  }
  std::for_each(old, frames.end(), add);
  frames = std::move(merged);
}

std::vector<int> match_frames(const Curve& curve, std::span<const double> frames, double fps) {
  std::vector<int> matches(curve.size(), -1);
  int index = 0;
  for (int key = 0; key < curve.size(); ++key) {
    const double frame = curve.time(key) * fps;
    const double slack = frame_slack(frame);
    while (index < count(frames) && frames[index] < frame - slack) ++index;
    if (index < count(frames) && frames[index] <= frame + slack) matches[key] = index;
  }
  return matches;
}

Curve keys_at(const Curve& curve, std::span<const double> frames, double fps) {
  return keys_by_match(curve, frames, fps, true);
}

Curve keys_not_at(const Curve& curve, std::span<const double> frames, double fps) {
  return keys_by_match(curve, frames, fps, false);
}

Curve retimed_keys(const Curve& curve, std::span<const double> from, std::span<const double> to, double fps) {
  Curve keys = keys_at(curve, from, fps);
  const std::vector<int> matches = match_frames(keys, from, fps);
  // Of several keys at one frame, the last lands on it exactly and the others keep their distance.
  double last_seconds = 0;
  std::vector<double>& times = keys.times.edit();
  for (int key = keys.size() - 1; key >= 0; --key) {
    if (key + 1 == keys.size() || matches[key] != matches[key + 1]) last_seconds = times[key];
    times[key] = std::max((to[matches[key]] / fps) + (times[key] - last_seconds), 0.0);
  }
  if (from.size() > 1) {
    const auto speed = static_cast<float>((from.back() - from.front()) / (to.back() - to.front()));
    for (float& tangent : keys.tangents) tangent *= speed;
  }
  return keys;
}

Curve with_keys(const Curve& curve, const Curve& added, double fps) {
  std::vector<double> landings;
  add_key_frames(*added.times, fps, landings);
  const Curve kept = keys_not_at(curve, landings, fps);
  Curve merged = without_keys(added);
  for (int ours = 0, theirs = 0; ours < kept.size() || theirs < added.size();) {
    const auto is_ours_next = [&] {
      return ours < kept.size() && (theirs == added.size() || kept.time(ours) < added.time(theirs));
    };
    const int first_of_ours = ours;
    while (is_ours_next()) ++ours;
    append_keys(merged, kept, first_of_ours, ours);
    const int first_of_theirs = theirs;
    while (theirs < added.size() && !is_ours_next()) ++theirs;
    append_keys(merged, added, first_of_theirs, theirs);
  }
  return merged;
}

}  // namespace limber
