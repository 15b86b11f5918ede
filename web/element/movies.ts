// Moving pictures: draws the frames that an encoder asks for.
import type { Movie, MovieOptions as NativeOptions } from '#wasm/limber-viewer.js';
import * as read from '../api/arguments.js';
import { abortSignal } from '../api/bake.js';
import { LimberError, messageOf } from '../api/error.js';
import { nextTask } from '../api/next-task.js';
import { createPen } from './canvases.js';
import type { Encoder, Footage } from './footage.js';
import type { Mount } from './mount.js';
import type { MovieFormat } from './movie-types.js';
import { PICTURE_KEYS, drawTiles, leftThePage, nativeOptions, pictureIn, refuseMissing } from './pictures.js';

const MOVIE_KEYS = [...PICTURE_KEYS, 'format', 'frameRange', 'fps', 'loop', 'onProgress', 'signal'];
const MOST_FPS = 240;
const LATEST_FRAME = 1e8;
/** Of the progress that is reported. The rest is for drawing, and for finishing the file. */
const MEASURING_SHARE = 0.1;

const loadZip = () => import('./zip-encoder.js').catch(refuseMissing('zip-encoder.js'));
const loadVideo = () => import('./video-encoder.js').catch(refuseMissing('video-encoder.js'));

const ENCODERS: Record<MovieFormat, () => Promise<Encoder>> = {
  gif: async () => (await import('./gif-encoder.js').catch(refuseMissing('gif-encoder.js'))).encodeGif,
  mp4: async () => (await loadVideo()).encodeMp4,
  webm: async () => (await loadVideo()).encodeWebm,
  frames: async () => (await loadZip()).encodeFrames,
  sprites: async () => (await loadZip()).encodeSprites,
};

export const MOVIE_FORMATS = Object.keys(ENCODERS) as MovieFormat[];

const readFormat = read.oneOf(Object.fromEntries(MOVIE_FORMATS.map((format) => [format, format])));

const readFps: read.Read<number> = (value, what) =>
  typeof value === 'number' && value >= 1 && value <= MOST_FPS
    ? value
    : read.refuse(what, `a number from 1 to ${MOST_FPS}`, value);

function readRange(value: unknown, what: string): [number, number] {
  const [start, end] = read.pair(value, what);
  if (start >= 0 && start < end && end <= LATEST_FRAME) return [start, end];
  throw new LimberError(
    'invalid-argument',
    `${what} must run forwards within 0 to ${LATEST_FRAME}, but is ${start} to ${end}`,
  );
}

/** One export. Once `signal` aborts, it touches `movie` no more. */
interface Job {
  mount: Mount;
  movie: Movie;
  signal: AbortSignal;
  report: (fraction: number) => void;
}

/** A depth map shades from the nearest point of any frame to the farthest, or it would flicker. */
async function measureDepths(job: Job, frameCount: number): Promise<void> {
  for (let index = 0; index < frameCount; index++) {
    await nextTask();
    job.signal.throwIfAborted();
    job.movie.seek(index);
    job.movie.measureDepths();
    job.report((MEASURING_SHARE * (index + 1)) / frameCount);
  }
}

async function prepareFootage(job: Job): Promise<Footage> {
  const { mount, movie, signal, report } = job;
  const { picture, frameCount, fps, loops, sheetColumns, sheetGap, clipName } = movie.plan();
  const isDepth = picture.pass === mount.wasm.Pass.depth;
  if (isDepth) await measureDepths(job, frameCount);
  const measured = isDepth ? MEASURING_SHARE : 0;
  const pen = createPen(picture.width, picture.height, { willReadFrequently: true });
  const draw = async (index: number): Promise<void> => {
    await nextTask(); // The page answers its user between frames.
    await mount.stage.borrow(() => {
      signal.throwIfAborted();
      movie.seek(index);
      drawTiles(mount, pen, (tile) => movie.draw(tile));
    });
  };
  async function* frames(): AsyncIterable<number> {
    for (let index = 0; index < frameCount; index++) {
      await draw(index);
      yield index;
      report(measured + ((1 - measured) * (index + 1)) / (frameCount + 1));
    }
  }
  const sheet = { columns: sheetColumns, gap: sheetGap };
  return {
    pen,
    frameCount,
    fps,
    loops,
    isClear: !picture.hasBackground,
    clipName: clipName as string,
    sheet,
    frames,
    draw,
  };
}

async function encode(job: Job, format: MovieFormat): Promise<Blob> {
  const [encoder, footage] = await Promise.all([ENCODERS[format](), prepareFootage(job)]);
  return encoder(footage).catch((cause: unknown) => {
    if (cause instanceof LimberError) throw cause;
    throw new LimberError('unsupported', `the browser could not encode the frames: ${messageOf(cause)}`, { cause });
  });
}

export async function takeMovie(mount: Mount, host: HTMLElement, options: unknown): Promise<Blob> {
  const given = read.options(options, 'options');
  const picture = nativeOptions(mount, pictureIn(host, given, MOVIE_KEYS));
  const format = readFormat(given.format ?? 'gif', 'format');
  const [startFrame, endFrame] = read.optional(readRange, given.frameRange, 'frameRange') ?? [0, 0];
  const settings: NativeOptions = {
    format: mount.wasm.MovieFormat[format],
    startFrame,
    endFrame,
    fps: read.optional(readFps, given.fps, 'fps') ?? 0,
    loops: read.optional(read.boolean, given.loop, 'loop'),
  };
  const onProgress = read.optional(read.callback, given.onProgress, 'onProgress');
  const cancel = read.optional(abortSignal, given.signal, 'signal');
  cancel?.throwIfAborted();

  const movie = mount.wasm.startMovie(mount.viewer, picture, settings);
  const life = new AbortController();
  const { signal } = life;
  cancel?.addEventListener('abort', () => life.abort(cancel.reason), { signal });
  mount.signal.addEventListener('abort', () => life.abort(leftThePage()), { signal });
  const report = (fraction: number): void => {
    try {
      if (!signal.aborted) onProgress?.(fraction);
    } catch (error) {
      life.abort(error); // The caller gets its own error back, and not as the encoder's.
    }
  };
  try {
    // A cancel does not wait for an encoder that is slow to load or to finish.
    const aborted = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
    const file = await mount.stage.reserve(() =>
      Promise.race([aborted, encode({ mount, movie, signal, report }, format)]),
    );
    report(1);
    signal.throwIfAborted();
    return file as Blob;
  } finally {
    life.abort();
    movie.delete();
    mount.wasm.dropUnusedModels();
  }
}
