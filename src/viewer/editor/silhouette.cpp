#include "viewer/editor/silhouette.h"

namespace limber::viewer {
namespace {

/// Empty cells around the shape, so that each of its own has eight neighbours.
constexpr int kBorderCells = 2;

}  // namespace

std::vector<int> Silhouette::Routes::path_from(int cell) const {
  std::vector<int> path;
  for (; cell >= 0; cell = next[cell]) path.push_back(cell);
  return path;
}

Silhouette::Silhouette(std::span<const Vec3> corners) {
  for (const Vec3& corner : corners) bounds_.extend(Vec2(corner.head<2>()));
  cell_size_ = std::max(bounds_.sizes().maxCoeff(), 1e-9F) / (kSide - (2 * kBorderCells) - 1);
  std::vector<float> prices(static_cast<size_t>(kSide) * kSide, kInfinity);
  // Sampling, unlike a scan of the cells' centres, keeps a line that is thinner than a cell in one piece.
  for (size_t first = 0; first + 2 < corners.size(); first += 3) {
    const Vec2 start = corners[first].head<2>();
    const Vec2 u = corners[first + 1].head<2>() - start;
    const Vec2 v = corners[first + 2].head<2>() - start;
    const int steps = 1 + static_cast<int>(2 * std::max(u.norm(), v.norm()) / cell_size_);
    for (int i = 0; i <= steps; ++i) {
      for (int k = 0; i + k <= steps; ++k)
        prices[cell_at(start + (u * static_cast<float>(i) + v * static_cast<float>(k)) / steps)] = 1;
    }
  }
  std::vector<int> outside;
  for (int cell = 0; cell < count(prices); ++cell) (prices[cell] == 1 ? cells_ : outside).push_back(cell);
  depths_ = spread(outside, prices).costs;
}

int Silhouette::cell_at(const Vec2& point) const {
  const Vec2 place = (point - bounds_.min()) / cell_size_;
  const auto index = [](float along) {
    return std::clamp(static_cast<int>(along) + kBorderCells, kBorderCells, kSide - kBorderCells);
  };
  return (index(place.y()) * kSide) + index(place.x());
}

Vec2 Silhouette::centre_of(int cell) const {
  const Vec2 place = Eigen::Vector2i(cell % kSide, cell / kSide).cast<float>();
  return bounds_.min() + (place + Vec2::Constant(0.5F - kBorderCells)) * cell_size_;
}

Vec2 Silhouette::centroid() const {
  Vec2 sum = Vec2::Zero();
  for (const int cell : cells_) sum += centre_of(cell);
  return sum / static_cast<float>(cells_.size());
}

Silhouette::Routes Silhouette::routes_to(std::span<const int> ends, Way way) const {
  std::vector<float> prices(depths_.size(), kInfinity);
  for (const int cell : cells_) prices[cell] = way == Way::Shortest ? 1 : squared(cell_size_ / depths_[cell]);
  return spread(ends, prices);
}

Silhouette::Routes Silhouette::spread(std::span<const int> ends, std::span<const float> prices) const {
  Routes routes{std::vector(prices.size(), kInfinity), std::vector(prices.size(), -1)};
  // A heap has the greatest first, so the costs in it are negated.
  std::vector<std::pair<float, int>> front;
  const auto reach = [&](int cell, float cost, int from) {
    routes.costs[cell] = cost;
    routes.next[cell] = from;
    front.emplace_back(-cost, cell);
    std::ranges::push_heap(front);
  };
  for (const int end : ends) reach(end, 0, -1);
  while (!front.empty()) {
    std::ranges::pop_heap(front);
    const auto [negated_cost, cell] = front.back();
    front.pop_back();
    if (-negated_cost > routes.costs[cell]) continue;
    for (const int step : {1, -1, kSide, -kSide, kSide + 1, kSide - 1, 1 - kSide, -1 - kSide}) {
      const int next = cell + step;
      if (next < 0 || next >= count(prices)) continue;
      const bool is_straight = std::abs(step) == 1 || std::abs(step) == kSide;
      const float cost = (prices[next] * cell_size_ * (is_straight ? 1 : std::numbers::sqrt2_v<float>)) - negated_cost;
      if (cost < routes.costs[next]) reach(next, cost, cell);
    }
  }
  return routes;
}

}  // namespace limber::viewer
