#include "body/network.h"

#include <algorithm>
#include <array>

namespace limber {

Network::Network(std::span<const int> sizes, std::span<const std::int8_t> weights, std::span<const float> quanta)
    : sizes_(sizes), weights_(weights.size()) {
  size_t w = 0;
  for (size_t layer = 0; layer < quanta.size(); ++layer) {
    for (int left = (sizes[layer] + 1) * sizes[layer + 1]; left > 0; --left, ++w)
      weights_[w] = quanta[layer] * static_cast<float>(weights[w]);
  }
}

void Network::run(std::span<const float> input, std::span<float> output) const {
  std::array<float, kWidest> values{};
  std::array<float, kWidest> sums{};
  std::ranges::copy(input, values.begin());
  const float* weights = weights_.data();
  for (size_t layer = 1; layer < sizes_.size(); ++layer) {
    const auto inputs = static_cast<size_t>(sizes_[layer - 1]);
    const auto outputs = static_cast<size_t>(sizes_[layer]);
    std::copy_n(weights + (inputs * outputs), outputs, sums.begin());
    for (size_t i = 0; i < inputs; ++i, weights += outputs) {
      const float value = values[i];
      if (value == 0) continue;
#ifdef __EMSCRIPTEN__
#pragma clang loop vectorize_width(4)
#endif
      for (size_t o = 0; o < outputs; ++o) sums[o] += value * weights[o];
    }
    weights += outputs;
    for (size_t o = 0; o < outputs; ++o) values[o] = std::max(sums[o], 0.0F);
  }
  std::copy_n(sums.begin(), output.size(), output.begin());
}

}  // namespace limber
