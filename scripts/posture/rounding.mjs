// Rounds a network's weights one input at a time, and lets those that are left make up for each error (Frantar and
// others, "GPTQ", 2022). So a coarse step, which compresses well, changes the network's answers little.

/** @typedef {{inputs: number, outputs: number, weights: Float32Array}} Layer */

/** Added to each input's mean square, so that an input which is hardly ever used still has an inverse. */
const DAMPING = 1e-4;

/**
 * One step of Gauss-Jordan elimination, in place. All the steps invert the matrix; one step on an inverse leaves the
 * inverse of the matrix without that row and column.
 * @param {Float64Array[]} matrix
 * @param {number} pivot
 */
function eliminate(matrix, pivot) {
  const scale = 1 / matrix[pivot][pivot];
  matrix[pivot][pivot] = 1;
  const top = (matrix[pivot] = matrix[pivot].map((value) => value * scale));
  for (const row of matrix) {
    if (row === top) continue;
    const factor = row[pivot];
    row[pivot] = 0;
    for (let c = 0; c < row.length; c++) row[c] -= factor * top[c];
  }
}

/** The mean of each input times each other. @type {(samples: number[][]) => Float64Array[]} */
function secondMoments(samples) {
  const moments = samples[0].map(() => new Float64Array(samples[0].length));
  for (const sample of samples) {
    sample.forEach((value, r) => {
      for (let c = 0; value !== 0 && c < sample.length; c++) moments[r][c] += (value * sample[c]) / samples.length;
    });
  }
  moments.forEach((row, r) => (row[r] += DAMPING));
  return moments;
}

/**
 * Makes each weight a whole number of its layer's quantum, in place.
 * @param {Layer[]} layers
 * @param {number[]} quanta
 * @param {number[][]} examples typical inputs of the network
 */
export function roundWeights(layers, quanta, examples) {
  let samples = examples;
  layers.forEach(({ inputs, outputs, weights }, k) => {
    samples = samples.map((values) => [...values, 1]); // The biases are the weights of a last input.
    const inverse = secondMoments(samples);
    for (let i = 0; i <= inputs; i++) eliminate(inverse, i);

    // The input that the others can least stand in for goes first, while most of them are still free.
    const free = new Set(inverse.keys());
    while (free.size > 0) {
      const i = [...free].reduce((best, other) => (inverse[other][other] < inverse[best][best] ? other : best));
      for (let o = 0; o < outputs; o++) {
        const error = weights[i * outputs + o] - quanta[k] * Math.round(weights[i * outputs + o] / quanta[k]);
        for (const other of free) weights[other * outputs + o] -= (error * inverse[other][i]) / inverse[i][i];
      }
      free.delete(i);
      eliminate(inverse, i);
    }

    /** @type {(values: number[], o: number) => number} */
    const sumFor = (values, o) => values.reduce((sum, value, i) => sum + value * weights[i * outputs + o], 0);
    samples = samples.map((values) => Array.from({ length: outputs }, (_, o) => Math.max(sumFor(values, o), 0)));
  });
}
