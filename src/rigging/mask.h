#pragma once

#include <vector>

#include "rigging/pixels.h"

namespace limber::rigging {

/// One bit for each pixel of a picture. All that lies outside it is clear.
class Mask {
 public:
  Mask(int width, int height);
  /// Of the pixels whose alpha is at least this.
  Mask(const Pixels& pixels, int least_alpha);

  int width() const { return width_; }
  int height() const { return height_; }
  bool has(int x, int y) const {
    return x >= 0 && y >= 0 && x < width_ && y < height_ && ((word(x / 64, y) >> (x % 64)) & 1U) != 0;
  }
  void set(int x, int y) { words_[(y * words_in_row_) + (x / 64)] |= std::uint64_t{1} << (x % 64); }

  /// Sixty-four pixels, from the lowest bit.
  std::uint64_t word(int index, int y) const { return words_[(y * words_in_row_) + index]; }
  int words_in_row() const { return words_in_row_; }

  /// How many pixels are set.
  int area() const;
  /// The longer side of the box around them.
  int extent() const;
  /// Half as wide and high, and set wherever any of four pixels is.
  Mask halved() const;

 private:
  int width_;
  int height_;
  int words_in_row_;
  std::vector<std::uint64_t> words_;
};

}  // namespace limber::rigging
