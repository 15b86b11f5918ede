#include "rigging/outline.h"

#include <bit>
#include <numeric>

#include "math/types.h"

namespace limber::rigging {
namespace {

/// Follows one loop from the corner where a run of pixels' top sides begins, and marks the top sides that it passes.
void trace_loop(const Mask& mask, GridPoint start, int spacing, Mask& passed, std::vector<GridPoint>& points) {
  GridPoint at = start;
  GridPoint heading{1, 0};
  int run = 0;
  do {
    if (heading.x == 1) passed.set(at.x, at.y);
    at = {at.x + heading.x, at.y + heading.y};
    ++run;
    const GridPoint left{-heading.y, heading.x};
    const auto has_ahead = [&](int side) {
      return mask.has(at.x - int{heading.x + (side * left.x) < 0}, at.y - int{heading.y + (side * left.y) < 0});
    };
    const bool has_left = has_ahead(1);
    const bool has_right = has_ahead(-1);
    if (has_left && !has_right) continue;
    const auto add = [&](int half_pixels_back) {
      const GridPoint point{(2 * at.x) - (half_pixels_back * heading.x), (2 * at.y) - (half_pixels_back * heading.y)};
      if (points.empty() || points.back() != point) points.push_back(point);
    };
    const int pieces = (run + spacing - 1) / spacing;
    for (int piece = pieces - 1; piece > 0; --piece) add(2 * (run * piece / pieces));
    run = 0;
    // Where two pixels touch only at a corner, the outline passes it twice, and keeps half a pixel off each time.
    const int bevel = int{has_right && !has_left};
    add(bevel);
    heading = has_right ? GridPoint{-left.x, -left.y} : left;
    add(-bevel);
  } while (at != start || heading.x != 1);
  if (points.front() == points.back()) points.pop_back();
}

/// Too small for anything to lie inside it.
bool is_pinhole(std::span<const GridPoint> loop) {
  constexpr int kMostPixels = 4;
  std::int64_t twice_area = 0;
  for (size_t i = 2; i < loop.size(); ++i) twice_area += turn_of(loop[0], loop[i - 1], loop[i]);
  return twice_area < 0 && twice_area >= -8 * kMostPixels;
}

Vec2 in_pixels(GridPoint point) { return {static_cast<float>(point.x) / 2, static_cast<float>(point.y) / 2}; }

class OutlineSimplifier {
 public:
  OutlineSimplifier(const Outline& traced, const Mask& mask, int spacing)
      : traced_(traced),
        mask_(mask),
        tolerance_(std::max(static_cast<float>(spacing) / 4, 0.75F)),
        next_(traced.next),
        previous_(next_.size()),
        cell_size_(std::max(spacing / 2, std::max(mask.width(), mask.height()) / 256) + 1),
        columns_((2 * mask.width() / cell_size_) + 1),
        first_in_cell_(size_t(columns_) * ((2 * mask.height() / cell_size_) + 1), -1),
        next_in_cell_(next_.size()) {
    for (int p = 0; p < count(next_); ++p) {
      previous_[next_[p]] = p;
      const auto [x, y] = traced.points[p];
      next_in_cell_[p] = std::exchange(first_in_cell_[(y / cell_size_ * columns_) + (x / cell_size_)], p);
    }
  }

  /// Makes no edge longer than this, in pixels.
  void fill_dents(float longest) {
    std::vector<int> waiting(next_.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    for (size_t i = 0; i < waiting.size(); ++i) {
      const int p = waiting[i];
      if (next_[p] < 0 || !can_skip(p, longest)) continue;
      waiting.push_back(previous_[p]);
      waiting.push_back(next_[p]);
      next_[previous_[p]] = next_[p];
      previous_[next_[p]] = previous_[p];
      next_[p] = -1;
    }
  }

  Outline result() const {
    Outline outline;
    std::vector<int> places(next_.size());
    for (int p = 0; p < count(next_); ++p) {
      if (next_[p] < 0) continue;
      places[p] = count(outline.points);
      outline.points.push_back(traced_.points[p]);
      outline.next.push_back(next_[p]);
    }
    for (int& next : outline.next) next = places[next];
    return outline;
  }

 private:
  bool can_skip(int p, float longest) const {
    const int before = previous_[p];
    const int after = next_[p];
    const std::vector<GridPoint>& points = traced_.points;
    if (next_[after] == before || turn_of(points[before], points[p], points[after]) > 0) return false;
    const Vec2 from = in_pixels(points[before]);
    const Vec2 to = in_pixels(points[after]);
    if ((to - from).norm() > longest) return false;
    float depth = 0;
    for (int skipped = traced_.next[before]; skipped != after && depth <= tolerance_; skipped = traced_.next[skipped])
      depth = std::max(depth, distance_to_segment(in_pixels(points[skipped]), from, to));
    return depth <= tolerance_ && has_room_outside(from, to, depth) && !holds_a_point(before, p, after);
  }

  bool has_room_outside(const Vec2& from, const Vec2& to, float depth) const {
    if (depth < 0.01F) return true;
    const Vec2 outward = Vec2(to.y() - from.y(), from.x() - to.x()).normalized() * depth;
    for (const float along : {0.25F, 0.5F, 0.75F}) {
      for (const float depths : {1.0F, 2.0F}) {
        const Vec2 sample = from + (to - from) * along + outward * depths;
        if (mask_.has(static_cast<int>(std::floor(sample.x())), static_cast<int>(std::floor(sample.y())))) return false;
      }
    }
    return true;
  }

  /// Whether any other point lies in this clockwise triangle, or on it. If none does, no edge crosses it either.
  bool holds_a_point(int first, int second, int third) const {
    const GridPoint a = traced_.points[first];
    const GridPoint b = traced_.points[second];
    const GridPoint c = traced_.points[third];
    if (turn_of(a, b, c) == 0) return false;
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
    for (int row = top / cell_size_; row <= bottom / cell_size_; ++row) {
      for (int column = left / cell_size_; column <= right / cell_size_; ++column) {
        for (int p = first_in_cell_[(row * columns_) + column]; p >= 0; p = next_in_cell_[p]) {
          if (next_[p] < 0 || p == first || p == second || p == third) continue;
          const GridPoint point = traced_.points[p];
          if (turn_of(a, b, point) <= 0 && turn_of(b, c, point) <= 0 && turn_of(c, a, point) <= 0) return true;
        }
      }
    }
    return false;
  }

  const Outline& traced_;
  const Mask& mask_;
  /// In pixels.
  float tolerance_;
  /// -1 for a point that is gone.
  std::vector<int> next_;
  std::vector<int> previous_;
  /// A grid of the points. Its cells' size is in half pixels.
  int cell_size_;
  int columns_;
  std::vector<int> first_in_cell_;
  std::vector<int> next_in_cell_;
};

}  // namespace

std::optional<Outline> trace_outline(const Mask& mask, int spacing, int most_points) {
  Outline outline;
  Mask passed(mask.width(), mask.height());
  std::vector<GridPoint> loop;
  for (int y = 0; y < mask.height(); ++y) {
    for (int w = 0; w < mask.words_in_row(); ++w) {
      const std::uint64_t tops = mask.word(w, y) & ~(y > 0 ? mask.word(w, y - 1) : 0);
      while (const std::uint64_t starts = tops & ~passed.word(w, y)) {
        loop.clear();
        trace_loop(mask, {(64 * w) + std::countr_zero(starts), y}, spacing, passed, loop);
        if (is_pinhole(loop)) continue;
        const int first = count(outline.points);
        if (first + count(loop) > most_points) return std::nullopt;
        outline.points.insert(outline.points.end(), loop.begin(), loop.end());
        for (int i = 1; i <= count(loop); ++i) outline.next.push_back(first + (i % count(loop)));
      }
    }
  }
  return outline;
}

Outline simplified(const Outline& traced, const Mask& mask, int spacing) {
  OutlineSimplifier simplifier(traced, mask, spacing);
  // Short edges first, so that the long ones come out even.
  for (const float share : {0.15F, 0.3F, 0.6F, 1.2F}) simplifier.fill_dents(share * static_cast<float>(spacing));
  return simplifier.result();
}

}  // namespace limber::rigging
