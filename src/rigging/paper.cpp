#include "rigging/paper.h"

#include <vector>

#include "base/error.h"
#include "math/checks.h"
#include "rigging/pixels.h"

namespace limber {
namespace {

Vec3 median_color(std::vector<Vec3> colors) {
  Vec3 median;
  for (int k = 0; k < 3; ++k) {
    std::ranges::nth_element(colors, colors.begin() + (count(colors) / 2), {}, [&](const Vec3& c) { return c[k]; });
    median[k] = colors[colors.size() / 2][k];
  }
  return median;
}

/// From 0 to about 1. Shadows and glare change a paper's brightness, but hardly its hue, so that counts for more.
float difference_from_paper(const Vec3& color, const Vec3& paper) {
  const Vec3 change = color - paper;
  const float brightness = change.mean();
  return std::max(change.maxCoeff() - change.minCoeff(), std::abs(brightness) * (brightness > 0 ? 0.7F : 1)) / 255;
}

class PaperCutter {
 public:
  PaperCutter(std::span<std::uint8_t> rgba, int width, int height)
      : rgba_(rgba),
        width_(width),
        height_(height),
        stride_(width + 2),
        states_(size_t(stride_) * (height + 2), Border) {}

  void cut(float threshold) {
    mark_ink(threshold);
    // A pencil line has small breaks. Ink is widened to close them while the paper is flooded, and then thinned again.
    const int widening = 1 + (std::max(width_, height_) / 700);
    spread(cells_in(Ink), Blank, NearInk, widening);
    spread(cells_in(Border), Blank, Paper, INT32_MAX);
    spread(cells_in(Paper), NearInk, Paper, widening + 1);
    for (State& state : states_) state = state == Paper || state == Border ? state : Ink;
    drop_specks();
    write_alpha();
  }

 private:
  enum State : std::uint8_t { Border, Blank, NearInk, Ink, Paper, Counted };

  int cell_at(int x, int y) const { return ((y + 1) * stride_) + x + 1; }
  std::uint8_t* pixel_at(int x, int y) const { return &rgba_[4 * ((size_t(y) * width_) + x)]; }
  Vec3 color_at(int x, int y) const { return Eigen::Matrix<std::uint8_t, 3, 1>::Map(pixel_at(x, y)).cast<float>(); }

  struct Swatch {
    /// From 0 to 1 across the picture.
    Vec2 place;
    Vec3 color;
  };

  /// The paper's colour at places round the picture's edge, but for those where the drawing reaches it.
  std::vector<Swatch> edge_swatches() const {
    constexpr int kSwatchesOnSide = 8;
    constexpr int kSamples = 32;
    std::vector<Swatch> swatches;
    std::vector<Vec3> all;
    for (int s = 0; s < 4 * kSwatchesOnSide; ++s) {
      const int side = s / kSwatchesOnSide;
      const auto place_of = [&](int sample) {
        const float along =
            static_cast<float>((s % kSwatchesOnSide * kSamples) + sample) / (kSwatchesOnSide * kSamples);
        const float inset = 0.003F * static_cast<float>(1 + (sample % 4));
        const float depth = side % 2 == 0 ? inset : 1 - inset;
        return side < 2 ? Vec2(along, depth) : Vec2(depth, along);
      };
      std::vector<Vec3> colors(kSamples);
      for (int i = 0; i < kSamples; ++i) {
        const Vec2 at = place_of(i).cwiseProduct(Vec2(width_, height_));
        colors[i] = color_at(static_cast<int>(at.x()), static_cast<int>(at.y()));
      }
      swatches.push_back({place_of(kSamples / 2), median_color(std::move(colors))});
      all.push_back(swatches.back().color);
    }
    const Vec3 usual = median_color(std::move(all));
    for (Swatch& swatch : swatches) {
      const Vec3 change = swatch.color - usual;
      if (change.maxCoeff() - change.minCoeff() > 25 || std::abs(change.mean()) > 70) swatch.color = usual;
    }
    return swatches;
  }

  /// The light on a photographed page is uneven, so the paper's colour is blended from the swatches, tile by tile.
  void mark_ink(float threshold) {
    const std::vector<Swatch> swatches = edge_swatches();
    const int tile = 1 + (std::max(width_, height_) / 64);
    for (int top = 0; top < height_; top += tile) {
      for (int left = 0; left < width_; left += tile) {
        const Vec2 place = Vec2(left + (tile / 2), top + (tile / 2)).cwiseQuotient(Vec2(width_, height_));
        Vec3 paper = kZeroVector;
        float total = 0;
        for (const Swatch& swatch : swatches) {
          const float weight = 1 / squared((swatch.place - place).squaredNorm() + 0.005F);
          paper += swatch.color * weight;
          total += weight;
        }
        paper /= total;
        for (int y = top; y < std::min(top + tile, height_); ++y) {
          for (int x = left; x < std::min(left + tile, width_); ++x)
            states_[cell_at(x, y)] = difference_from_paper(color_at(x, y), paper) > threshold ? Ink : Blank;
        }
      }
    }
  }

  /// Only those with a different cell beside them, as nothing can spread from the others.
  std::vector<int> cells_in(State state) const {
    std::vector<int> cells;
    const auto differs = [&](int cell) { return cell >= 0 && cell < count(states_) && states_[cell] != state; };
    for (int cell = 0; cell < count(states_); ++cell) {
      if (states_[cell] != state) continue;
      if (differs(cell - 1) || differs(cell + 1) || differs(cell - stride_) || differs(cell + stride_))
        cells.push_back(cell);
    }
    return cells;
  }

  /// A flood fill from some cells, for at most so many steps. Returns how many cells it turned.
  int spread(std::vector<int> front, State from, State to, int steps) {
    int turned = 0;
    for (std::vector<int> next; steps-- > 0 && !front.empty(); front.swap(next)) {
      next.clear();
      for (const int cell : front) {
        for (const int beside : {cell - 1, cell + 1, cell - stride_, cell + stride_}) {
          if (beside < 0 || beside >= count(states_) || states_[beside] != from) continue;
          states_[beside] = to;
          next.push_back(beside);
        }
      }
      turned += count(next);
    }
    return turned;
  }

  /// Leaves the islands that stay as Counted.
  void drop_specks() {
    std::vector<std::pair<int, int>> islands;
    int largest = 0;
    for (int cell = 0; cell < count(states_); ++cell) {
      if (states_[cell] != Ink) continue;
      states_[cell] = Counted;
      islands.emplace_back(cell, 1 + spread({cell}, Ink, Counted, INT32_MAX));
      largest = std::max(largest, islands.back().second);
    }
    for (const auto& [cell, area] : islands) {
      if (area >= largest / 400) continue;
      states_[cell] = Paper;
      spread({cell}, Counted, Paper, INT32_MAX);
    }
  }

  /// The outermost pixels fade, which smooths the edge.
  void write_alpha() {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        const int cell = cell_at(x, y);
        int alpha = states_[cell] == Counted ? 255 : 0;
        for (const int beside : {cell - 1, cell + 1, cell - stride_, cell + stride_})
          alpha -= alpha > 0 && states_[beside] == Paper ? 50 : 0;
        pixel_at(x, y)[3] = static_cast<std::uint8_t>(alpha);
      }
    }
  }

  std::span<std::uint8_t> rgba_;
  int width_;
  int height_;
  /// The states have a border of one cell.
  int stride_;
  std::vector<State> states_;
};

}  // namespace

void check_paper_size(int width, int height) {
  check_picture_size(width, height);
  if (width * height <= kMostPaperPixels) return;
  fail(ErrorCode::TooLarge,
       {"the picture has ", width * height, " pixels, but one to cut out of its paper may have ", kMostPaperPixels});
}

bool is_on_paper(std::span<const std::uint8_t> rgba) {
  size_t clear = 0;
  for (size_t at = 3; at < rgba.size(); at += 4) clear += size_t{rgba[at] < 128};
  return clear <= rgba.size() / 4 / 200;
}

void cut_out_paper(std::span<std::uint8_t> rgba, int width, int height, float threshold) {
  check_paper_size(width, height);
  check_between(threshold, 0, 1, "the paper's threshold");
  if (rgba.size() != size_t{4} * width * height) refuse({"the picture needs four bytes for each pixel"});
  PaperCutter(rgba, width, height).cut(threshold);
}

}  // namespace limber
