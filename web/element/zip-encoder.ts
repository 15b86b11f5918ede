// This is bundled apart, and imported only when a zip is first made.
import { Zip, ZipPassThrough, zipSync } from 'fflate';
import { LimberError } from '../api/error.js';
import { BlobWriter } from './blob-writer.js';
import { createPen, pngOf } from './canvases.js';
import type { Footage } from './footage.js';

/** A zip's offsets have 32 bits. This leaves room for its list of files. */
const MOST_ZIPPED_BYTES = 4e9;

/** The files are stored as they are, as PNG is compressed already. */
export const makeZip = (files: Record<string, Uint8Array>): Uint8Array<ArrayBuffer> => zipSync(files, { level: 0 });

/** The same, with only one file in memory at a time. */
class ZipWriter {
  readonly #file = new BlobWriter();
  readonly #zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.#file.write(bytes);
  });

  async add(name: string, content: Blob): Promise<void> {
    if (this.#file.size + content.size > MOST_ZIPPED_BYTES)
      throw new LimberError('too-large', 'a zip can hold 4 GB at most; make the frames smaller, or fewer');
    const entry = new ZipPassThrough(name);
    this.#zip.add(entry);
    entry.push(new Uint8Array(await content.arrayBuffer()), true);
  }

  finish(): Blob {
    this.#zip.end();
    return this.#file.toBlob('application/zip');
  }
}

/** The clip's name, with only what is safe in both a file's name and a URL. */
const stemOf = ({ clipName }: Footage): string =>
  [...(clipName.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['animation']).join('_')].slice(0, 48).join('');

/** All of a movie's have the same length, so they sort in order. */
const frameName = (footage: Footage, index: number): string =>
  `${stemOf(footage)}_${String(index).padStart(Math.max(String(footage.frameCount - 1).length, 4), '0')}`;

export async function encodeFrames(footage: Footage): Promise<Blob> {
  const zip = new ZipWriter();
  for await (const index of footage.frames())
    await zip.add(`${frameName(footage, index)}.png`, await pngOf(footage.pen.canvas));
  return zip.finish();
}

/** The JSON is the "hash" kind of texture atlas. Only PixiJS reads its `animations`. */
export async function encodeSprites(footage: Footage): Promise<Blob> {
  const { canvas } = footage.pen;
  const { width: w, height: h } = canvas;
  const { columns, gap } = footage.sheet;
  const size = { w: columns * (w + gap) - gap, h: Math.ceil(footage.frameCount / columns) * (h + gap) - gap };
  const sheet = createPen(size.w, size.h, { willReadFrequently: true });
  const frames: Record<string, object> = {};
  for await (const index of footage.frames()) {
    const [x, y] = [(index % columns) * (w + gap), Math.floor(index / columns) * (h + gap)];
    sheet.drawImage(canvas, x, y);
    frames[frameName(footage, index)] = {
      frame: { x, y, w, h },
      rotated: false,
      trimmed: false,
      spriteSourceSize: { x: 0, y: 0, w, h },
      sourceSize: { w, h },
    };
  }
  const stem = stemOf(footage);
  const atlas = {
    frames,
    animations: { [footage.clipName || stem]: Object.keys(frames) },
    meta: { app: 'Limber', image: `${stem}.png`, format: 'RGBA8888', size, scale: '1', frameRate: footage.fps },
  };
  const zip = new ZipWriter();
  await zip.add(atlas.meta.image, await pngOf(sheet.canvas));
  await zip.add(`${stem}.json`, new Blob([JSON.stringify(atlas, undefined, 2)]));
  return zip.finish();
}
