#pragma once

#include <cstdint>
#include <span>

// Cutting a drawing out of the plain paper that it was drawn on.
namespace limber {

inline constexpr float kUsualPaperThreshold = 0.15F;

/// Throws TooLarge past kMostPaperPixels.
void check_paper_size(int width, int height);
inline constexpr int kMostPaperPixels = 8192 * 8192;

/// Whether nearly all of the picture is opaque, so that it has no outline until its paper is cut out.
bool is_on_paper(std::span<const std::uint8_t> rgba);

/// Writes every pixel's alpha, and leaves the colours, so it can be called again with another threshold. Paper is what
/// can be reached from the picture's edge without differing from the paper's colour there by more than `threshold`,
/// from 0 to 1. Paper inside a closed line stays, and specks go.
void cut_out_paper(std::span<std::uint8_t> rgba, int width, int height, float threshold);

}  // namespace limber
