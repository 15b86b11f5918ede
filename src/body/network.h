#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace limber {

/// A multilayer perceptron with ReLU between its layers.
class Network {
 public:
  static constexpr int kWidest = 128;

  /// `sizes` are those of the input and of each layer. A layer's weights are one run for each of its inputs, and then
  /// a run of biases, all in units of the layer's quantum.
  Network(std::span<const int> sizes, std::span<const std::int8_t> weights, std::span<const float> quanta);

  void run(std::span<const float> input, std::span<float> output) const;

 private:
  std::span<const int> sizes_;
  std::vector<float> weights_;
};

}  // namespace limber
