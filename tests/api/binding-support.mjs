// Pictures and meshes to bind, and measures of what comes of them.
import { inflateSync } from 'node:zlib';
import { splitGlb } from './file-support.mjs';
import { limber } from './support.mjs';

/** `alphaAt(x, y)` takes a pixel's centre, from the top left, and gives 0 to 1, or a boolean. */
export function pictureOf(width, height, alphaAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const alpha = 255 * alphaAt(x + 0.5, y + 0.5);
      if (alpha > 0) data.set([(255 * x) / width, (255 * y) / height, 90, alpha], at);
    }
  }
  return { width, height, data };
}

/** The picture's own pixels, with Y down. */
export const inPixels = ({ width, height }) => ({ bounds: { min: [0, height, 0], max: [width, 0, 0] } });

/** From `name: [x, y, parent]` in the world, parents first. */
export function rigAt(places, dimensions = '2D') {
  const names = Object.keys(places);
  const joints = Object.entries(places).map(([name, [x, y, parent]]) => {
    const [fromX, fromY] = places[parent] ?? [0, 0];
    return { name, parent: names.indexOf(parent), translation: [x - fromX, y - fromY, 0] };
  });
  return limber.createScene({ joints }, { dimensions });
}

export const within = (value, low, high) => value > low && value < high;

/** In a picture of 200 by 300, a body with one arm that hangs two pixels from its side. */
export const HANGING_ARM = {
  isOpaque: (x, y) =>
    (within(x, 30, 130) && within(y, 20, 280)) ||
    (within(x, 132, 162) && within(y, 20, 250)) ||
    (within(x, 30, 162) && within(y, 20, 55)),
  bones: {
    hips: [80, 260],
    chest: [80, 40, 'hips'],
    shoulder: [147, 40, 'chest'],
    elbow: [147, 140, 'shoulder'],
    wrist: [147, 235, 'elbow'],
  },
};

export const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, v) => Array.from(numbers.subarray(3 * v, 3 * v + 3)));

/** Each triangle of one of the scene's meshes, as three posed points. */
export function trianglesOf(scene, mesh = 0) {
  const { firstVertex, indices } = scene.skinnedMeshes()[mesh];
  const points = pointsOf(scene.skinnedPositions());
  return Array.from({ length: indices.length / 3 }, (_, t) =>
    Array.from(indices.subarray(3 * t, 3 * t + 3), (v) => points[firstVertex + v]),
  );
}

export const signedArea = ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

/** For each pixel, how many triangles cover a point near its centre. */
export function coverOf(triangles, { width, height }) {
  const cover = new Uint8Array(width * height);
  for (const [a, b, c] of triangles) {
    const [xs, ys] = [0, 1].map((k) => [a[k], b[k], c[k]]);
    for (let y = Math.max(Math.floor(Math.min(...ys)), 0); y < Math.min(Math.max(...ys), height); y++) {
      for (let x = Math.max(Math.floor(Math.min(...xs)), 0); x < Math.min(Math.max(...xs), width); x++) {
        const p = [x + 0.50371, y + 0.50113];
        const [u, v, w] = [signedArea([a, b, p]), signedArea([b, c, p]), signedArea([c, a, p])];
        if ((u > 0 && v > 0 && w > 0) || (u < 0 && v < 0 && w < 0)) cover[y * width + x]++;
      }
    }
  }
  return cover;
}

/** An open tube along Y, whose seam is not welded. */
export function tubeOf(x, radius, from, to, rings = 24, sides = 16) {
  const [positions, indices] = [[], []];
  for (let ring = 0; ring <= rings; ring++) {
    for (let side = 0; side <= sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      positions.push(x + radius * Math.cos(angle), from + ((to - from) * ring) / rings, radius * Math.sin(angle));
      const v = ring * (sides + 1) + side;
      if (ring < rings && side < sides) indices.push(v, v + sides + 1, v + 1, v + 1, v + sides + 1, v + sides + 2);
    }
  }
  return { positions, indices };
}

/** The cells of a grid in XY for which `has(x, y)` holds at their middles. */
export function gridOf(columns, rows, step, has = () => true) {
  const [positions, indices] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const v = positions.push(column * step, row * step, 0) / 3 - 1;
      if (row < rows && column < columns && has((column + 0.5) * step, (row + 0.5) * step))
        indices.push(v, v + 1, v + columns + 1, v + 1, v + columns + 2, v + columns + 1);
    }
  }
  return { positions, indices };
}

export const joined = (a, b) => ({
  positions: [...a.positions, ...b.positions],
  indices: [...a.indices, ...b.indices.map((v) => v + a.positions.length / 3)],
});

/** The bytes of each image in a GLB. */
export function imagesIn(glb) {
  const { json, binary } = splitGlb(glb);
  return json.images.map(({ bufferView }) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    return binary.subarray(byteOffset, byteOffset + byteLength);
  });
}

/** Of 8-bit RGBA that is not interlaced. */
export function decodePng(file) {
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  const filtered = inflateSync(Buffer.concat(chunks));
  const stride = 4 * width;
  const data = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const filter = filtered[y * (stride + 1)];
    for (let i = 0, at = y * stride; i < stride; i++, at++) {
      const left = i < 4 ? 0 : data[at - 4];
      const up = y === 0 ? 0 : data[at - stride];
      let guess = filter === 0 ? 0 : filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
      if (filter === 4) {
        const corner = i < 4 || y === 0 ? 0 : data[at - stride - 4];
        const error = (value) => Math.abs(left + up - corner - value);
        guess = [left, up, corner].reduce((best, value) => (error(value) < error(best) ? value : best));
      }
      data[at] = filtered[at + y + 1] + guess;
    }
  }
  return { width, height, data };
}

/** The joints that one of the real drawings comes with, for rigAt(). */
export function bonesInYaml(text) {
  const entries = text.matchAll(/loc:\s+- (\d+)\s+- (\d+)\s+name: (\w+)\s+parent: (\w+)/g);
  return Object.fromEntries(Array.from(entries, ([, x, y, name, parent]) => [name, [Number(x), Number(y), parent]]));
}
