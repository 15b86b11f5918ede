#pragma once

#include "anim/clip.h"

namespace limber {

/// Reads a decimal number, with a point or a comma and perhaps an exponent, and moves `at` past it.
/// NaN if there is none. The text must end in a character that is no part of a number.
double read_decimal(const char*& at);

/// The columns of a BVH frame that feed one track.
struct MotionTrack {
  TrackId id;
  /// For channels that the joint has not.
  Vec3 fallback = kZeroVector;
  /// In the file's order, which for rotations runs from the outermost inwards.
  std::array<int, 3> columns{};
  std::array<int, 3> axes{};
  int size = 0;
  /// The keys, once read.
  std::vector<float> values;
};

struct Motion {
  int frames = 0;
  /// The file stops in the middle of a frame, which is left out.
  bool is_cut_short = false;
};

/// Reads frames of `columns` numbers into the tracks. `rows` must end in a line break, and begins on `first_line`.
/// `claimed_frames` is only a hint.
Motion read_motion(std::string_view rows, int first_line, int columns, double claimed_frames,
                   std::span<MotionTrack> tracks);

}  // namespace limber
