#pragma once

#include "anim/curve.h"

// A curve's keys by the frames that they are at. Lists of frames are in order, and have no repeats.
namespace limber {

/// Keys nearer than this, in frames, are at one frame: a file's times are floats, and a step may be two close keys.
inline double frame_slack(double frame) { return 1e-3 + (1.2e-7 * std::abs(frame)); }

/// Adds the frames of these times to a list. One that is all but whole becomes whole.
void add_key_frames(std::span<const double> seconds, double fps, std::vector<double>& frames);

/// For each key, the index of the frame that it is at, or -1.
std::vector<int> match_frames(const Curve& curve, std::span<const double> frames, double fps);

Curve keys_at(const Curve& curve, std::span<const double> frames, double fps);
Curve keys_not_at(const Curve& curve, std::span<const double> frames, double fps);

/// The keys at `from`, each at the frame in the same place in `to`, which is an even shift or stretch of it.
Curve retimed_keys(const Curve& curve, std::span<const double> from, std::span<const double> to, double fps);

/// The keys of both, which are of one width, but for those of `curve` that one of `added` lands on.
Curve with_keys(const Curve& curve, const Curve& added, double fps);

}  // namespace limber
