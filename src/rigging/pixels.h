#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace limber {

/// A decoded picture. It is read a row at a time, so that a large one need not be copied into wasm's memory.
struct Pixels {
  int width = 0;
  int height = 0;
  /// RGBA, not premultiplied. Row 0 is the top. The bytes are valid until the next call.
  std::function<const std::uint8_t*(int row)> row;
};

/// The bytes must outlive the result.
inline Pixels pixels_in(std::span<const std::uint8_t> rgba, int width, int height) {
  return {width, height, [=](int row) { return rgba.data() + (size_t{4} * width * row); }};
}

/// Throws unless both are from 1 to kMostPictureSide.
void check_picture_size(int width, int height);
inline constexpr int kMostPictureSide = 16'384;

}  // namespace limber
