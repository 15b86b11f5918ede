// One palette for a whole GIF. With one for each frame, whatever holds still would shimmer.
import { type Color, nearestColorIndex, quantize } from 'gifenc';
import type { Footage } from './footage.js';

/** The index of no colour. */
export const CLEAR = 0;

const SAMPLED_FRAMES = 8;
const SAMPLES_PER_FRAME = 50_000;
const QUANTIZED_COLORS = 128;
/** Black, white and the mask's colours are mixes of these, and may be seen only between the sampled frames. */
const PLAIN_LEVELS = [0, 128, 255];

/** Each has red in its lowest byte, and alpha in its highest. */
export const pixelsOf = (pen: CanvasRenderingContext2D): Uint32Array =>
  new Uint32Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer);

/** A GIF's pixel is either clear or opaque. */
export const isOpaque = (pixel: number): boolean => pixel >>> 24 >= 128;

const rgbOf = (pixel: number): number => pixel & 0xffffff;
const pack = ([red, green, blue]: Color): number => red | (green << 8) | (blue << 16);
const unpack = (rgb: number): Color => [rgb & 255, (rgb >> 8) & 255, rgb >> 16];

async function sampleColors(footage: Footage): Promise<number[]> {
  const samples: number[] = [];
  const frames = Math.min(SAMPLED_FRAMES, footage.frameCount);
  for (let i = 0; i < frames; i++) {
    await footage.draw(Math.floor(((i + 0.5) * footage.frameCount) / frames));
    const pixels = pixelsOf(footage.pen);
    const stride = Math.max(pixels.length / SAMPLES_PER_FRAME, 1);
    for (let at = 0; at < pixels.length; at += stride) {
      const pixel = pixels[Math.floor(at)];
      if (isOpaque(pixel)) samples.push(rgbOf(pixel));
    }
  }
  return samples;
}

function commonestFirst(samples: number[]): number[] {
  const counts = new Map<number, number>();
  for (const rgb of samples) counts.set(rgb, (counts.get(rgb) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([rgb]) => rgb);
}

export class Palette {
  /** The first stands in for CLEAR. */
  readonly colors: Color[];
  readonly #opaque: Color[];
  /** By colour; CLEAR until it is looked up. gifenc's own cache joins near colours, differently in each frame. */
  readonly #indices = new Uint8Array(1 << 24);

  static async of(footage: Footage): Promise<Palette> {
    const samples = await sampleColors(footage);
    const plain = PLAIN_LEVELS.flatMap((r) => PLAIN_LEVELS.flatMap((g) => PLAIN_LEVELS.map((b) => [r, g, b])));
    const quantized =
      samples.length > 0 ? quantize(new Uint8Array(Uint32Array.from(samples).buffer), QUANTIZED_COLORS) : [];
    // The quantizer sees five or six bits of a channel, so a backdrop or a depth map needs its exact colours too.
    const chosen = new Set([...plain.map(pack), ...quantized.map(pack), ...commonestFirst(samples).slice(0, 255)]);
    return new Palette([...chosen].slice(0, 255).map(unpack));
  }

  private constructor(opaque: Color[]) {
    this.#opaque = opaque;
    this.colors = [[0, 0, 0], ...opaque];
  }

  /** Of the nearest colour. */
  indexOf(pixel: number): number {
    const rgb = rgbOf(pixel);
    return (this.#indices[rgb] ||= 1 + nearestColorIndex(this.#opaque, unpack(rgb)));
  }
}
