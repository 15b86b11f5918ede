#include "rigging/mask.h"

#include <algorithm>
#include <bit>

namespace limber::rigging {

Mask::Mask(int width, int height)
    : width_(width), height_(height), words_in_row_((width + 63) / 64), words_(size_t(words_in_row_) * height) {}

Mask::Mask(const Pixels& pixels, int least_alpha) : Mask(pixels.width, pixels.height) {
  for (int y = 0; y < height_; ++y) {
    const std::uint8_t* const row = pixels.row(y);
    for (int w = 0; w < words_in_row_; ++w) {
      std::uint64_t bits = 0;
      for (int x = std::min(64 * (w + 1), width_) - 1; x >= 64 * w; --x)
        bits = (bits << 1U) | std::uint64_t{row[(4 * x) + 3] >= least_alpha};
      words_[(y * words_in_row_) + w] = bits;
    }
  }
}

int Mask::area() const {
  int total = 0;
  for (const std::uint64_t bits : words_) total += std::popcount(bits);
  return total;
}

int Mask::extent() const {
  int left = width_;
  int right = 0;
  int top = height_;
  int bottom = 0;
  for (int y = 0; y < height_; ++y) {
    for (int w = 0; w < words_in_row_; ++w) {
      if (word(w, y) == 0) continue;
      left = std::min(left, (64 * w) + std::countr_zero(word(w, y)));
      right = std::max(right, (64 * (w + 1)) - std::countl_zero(word(w, y)));
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  return std::max({right - left, bottom - top, 0});
}

Mask Mask::halved() const {
  Mask half((width_ + 1) / 2, (height_ + 1) / 2);
  for (int y = 0; y < height_; ++y) {
    for (int w = 0; w < words_in_row_; ++w) {
      for (std::uint64_t bits = word(w, y); bits != 0; bits &= bits - 1)
        half.set(((64 * w) + std::countr_zero(bits)) / 2, y / 2);
    }
  }
  return half;
}

}  // namespace limber::rigging
