#pragma once

namespace limber {

/// The build of a `woman`, a `man` or a `child`.
struct BodyShape {
  /// Metres.
  float height = 1.7F;
  /// Years.
  float age = 25;
  /// These run from 0 to 1.
  float femininity = 0.5F;
  float weight = 0.5F;
  float muscle = 0.5F;
  float head_size = 0.5F;

  bool operator==(const BodyShape&) const = default;
};

}  // namespace limber
