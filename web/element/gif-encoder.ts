// This is bundled apart, and imported only when a GIF is first made.
import { GIFEncoder } from 'gifenc';
import { BlobWriter } from './blob-writer.js';
import type { Footage } from './footage.js';
import { CLEAR, Palette, isOpaque, pixelsOf } from './gif-palette.js';

/** GIF's disposal methods: what becomes of a frame when the next is due. */
const [KEEP, ERASE] = [1, 2];
/** Of 255. The backdrop's grain changes by this much, which nobody sees but which would be most of the file. */
const UNSEEN_LEVELS = 2;

const looksAlike = (a: number, b: number): boolean =>
  Math.abs((a & 255) - (b & 255)) <= UNSEEN_LEVELS &&
  Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) <= UNSEEN_LEVELS &&
  Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)) <= UNSEEN_LEVELS;

function indexFrame(pixels: Uint32Array, palette: Palette, indices: Uint8Array): void {
  for (let i = 0; i < pixels.length; i++) indices[i] = isOpaque(pixels[i]) ? palette.indexOf(pixels[i]) : CLEAR;
}

/** Leaves clear what has not changed. `shown` has the pixels as they were when last written, and is kept so. */
function indexChanges(pixels: Uint32Array, shown: Uint32Array, palette: Palette, indices: Uint8Array): void {
  for (let i = 0; i < pixels.length; i++)
    indices[i] = looksAlike(pixels[i], shown[i]) ? CLEAR : palette.indexOf((shown[i] = pixels[i]));
}

export async function encodeGif(footage: Footage): Promise<Blob> {
  const { pen, fps, loops, isClear } = footage;
  const { width, height } = pen.canvas;
  const palette = await Palette.of(footage);
  const [gif, file] = [GIFEncoder(), new BlobWriter()];
  const indices = new Uint8Array(width * height);
  // A delay is whole hundredths of a second. Rounding the times, and not the delays, keeps the total right.
  const millisecondsAt = (index: number): number => 10 * Math.round((100 * index) / fps);
  let shown: Uint32Array | undefined;
  for await (const index of footage.frames()) {
    const pixels = pixelsOf(pen);
    if (shown) indexChanges(pixels, shown, palette, indices);
    else indexFrame(pixels, palette, indices);
    if (!isClear) shown ??= pixels;
    gif.writeFrame(indices, width, height, {
      palette: index === 0 ? palette.colors : undefined,
      delay: millisecondsAt(index + 1) - millisecondsAt(index),
      repeat: loops ? 0 : -1,
      transparent: isClear || index > 0,
      transparentIndex: CLEAR,
      dispose: isClear ? ERASE : KEEP,
    });
    if (index === footage.frameCount - 1) gif.finish();
    file.write(gif.stream.bytesView());
    gif.stream.reset();
  }
  return file.toBlob('image/gif');
}
