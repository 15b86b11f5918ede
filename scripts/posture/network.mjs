// A multilayer perceptron with ReLU between its layers, fitted by AdamW (Loshchilov and Hutter, 2019).

/** @typedef {{input: Float32Array, output: Float32Array}} Sample */

class Layer {
  /**
   * @param {number} inputs
   * @param {number} outputs
   * @param {() => number} normal
   */
  constructor(inputs, outputs, normal) {
    this.inputs = inputs;
    this.outputs = outputs;
    /** One run of `outputs` for each input, and a last run of biases. */
    this.weights = Float32Array.from({ length: (inputs + 1) * outputs }, (_, i) =>
      i < inputs * outputs ? normal() / Math.sqrt(inputs) : 0,
    );
    const zeros = () => new Float32Array(this.weights.length);
    this.gradient = zeros();
    this.mean = zeros();
    this.variance = zeros();
    this.result = new Float32Array(outputs);
    this.inputGradient = new Float32Array(inputs);
  }

  /** @param {Float32Array} input */
  forward(input) {
    const { weights, result, inputs, outputs } = this;
    for (let o = 0; o < outputs; o++) result[o] = weights[inputs * outputs + o];
    for (let i = 0; i < inputs; i++) {
      const value = input[i];
      if (value !== 0) for (let o = 0, at = i * outputs; o < outputs; o++) result[o] += value * weights[at + o];
    }
    return result;
  }

  /**
   * Adds to the gradient, and returns that of the input, which is zero where a ReLU was shut.
   * @param {Float32Array} input
   * @param {Float32Array} slope of the loss, for each output
   */
  backward(input, slope) {
    const { weights, gradient, inputGradient, inputs, outputs } = this;
    for (let o = 0; o < outputs; o++) gradient[inputs * outputs + o] += slope[o];
    for (let i = 0; i < inputs; i++) {
      const value = input[i];
      let sum = 0;
      for (let o = 0, at = i * outputs; value !== 0 && o < outputs; o++) {
        gradient[at + o] += value * slope[o];
        sum += weights[at + o] * slope[o];
      }
      inputGradient[i] = sum;
    }
    return inputGradient;
  }

  /** @type {(rate: number, decay: number, step: number) => void} */
  update = (rate, decay, step) => {
    const { weights, gradient, mean, variance } = this;
    const unbiased = (rate * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    for (let w = 0; w < weights.length; w++) {
      mean[w] += 0.1 * (gradient[w] - mean[w]);
      variance[w] += 0.01 * (gradient[w] * gradient[w] - variance[w]);
      weights[w] -= (unbiased * mean[w]) / (Math.sqrt(variance[w]) + 1e-6) + rate * decay * weights[w];
      gradient[w] = 0;
    }
  };
}

const BATCH = 64;
/** Past this error, a vector pulls no harder, so that rare poses do not drag common ones about (Huber's loss). */
const OUTLIER = 0.15;

/**
 * @param {object} options
 * @param {number[]} options.sizes of the input, each hidden layer, and the output, which is vectors of three
 * @param {number[]} options.importance of each of those vectors
 * @param {() => Sample} options.draw
 * @param {number} options.samples how many to draw
 * @param {number} options.decay
 * @param {() => number} options.normal
 */
export function fitNetwork({ sizes, importance, draw, samples, decay, normal }) {
  const layers = sizes.slice(1).map((outputs, k) => new Layer(sizes[k], outputs, normal));
  const slope = new Float32Array(3 * importance.length);
  const steps = Math.floor(samples / BATCH);
  for (let step = 1; step <= steps; step++) {
    for (let member = 0; member < BATCH; member++) {
      const { input, output } = draw();
      const values = [input];
      for (const layer of layers) {
        const result = layer.forward(values[values.length - 1]);
        if (values.push(result) <= layers.length)
          for (let o = 0; o < result.length; o++) if (result[o] < 0) result[o] = 0;
      }
      for (let o = 0; o < slope.length; o++) slope[o] = values[layers.length][o] - output[o];
      for (let o = 0; o < slope.length; o += 3) {
        const size = Math.sqrt(slope[o] ** 2 + slope[o + 1] ** 2 + slope[o + 2] ** 2);
        for (let k = 0; k < 3; k++) slope[o + k] *= importance[o / 3] / Math.max(size, OUTLIER);
      }
      layers.reduceRight((above, layer, k) => layer.backward(values[k], above), slope);
    }
    const rate = 3e-3 * Math.min(step / 100, 1) * (0.5 + 0.5 * Math.cos((Math.PI * step) / steps));
    for (const layer of layers) layer.update(rate, decay, step);
  }
  return layers.map(({ inputs, outputs, weights }) => ({ inputs, outputs, weights }));
}
