// Pictures of the scene as PNG, and their OpenPose keypoints.
import type { MainModule, Pass, PictureOptions as NativeOptions } from '#wasm/limber-viewer.js';
import * as read from '../api/arguments.js';
import { LimberError, messageOf } from '../api/error.js';
import { checkPictureSide, describeOpenPose } from '../api/open-pose.js';
import type { Mount } from './mount.js';
import type { OpenPose, PictureFrame, PicturePass } from './types.js';

/** Every GPU can draw this much at once. A larger picture is put together from tiles. */
const TILE = 2048;
/** All the passes of a zip are in memory at once. */
const MOST_ZIPPED_PIXELS = 4096 * 4096;

export const PASSES: readonly PicturePass[] = [
  'color',
  'toon',
  'lineart',
  'lineart-controlnet',
  'depth',
  'normal',
  'normal-controlnet',
  'mask',
  'openpose',
];

type Picture = Omit<PictureFrame, 'visible'>;

const readPass = read.oneOf(Object.fromEntries(PASSES.map((pass) => [pass, pass])));

/** In pixels. Given one side, the other keeps the element's shape. */
function sizeIn(host: HTMLElement, given: Record<string, unknown>): Pick<Picture, 'width' | 'height'> {
  let [width, height] = ['width', 'height'].map((side) => read.optional(read.integer, given[side], side));
  const aspect = host.clientWidth / host.clientHeight || 1;
  width ??= Math.max(1, Math.round((height ?? (host.clientHeight || 512) * devicePixelRatio) * aspect));
  height ??= Math.max(1, Math.round(width / aspect));
  return { width: checkPictureSide(width), height: checkPictureSide(height) };
}

/** All of a picture's options but its size, checked, and with their defaults. */
export const lookIn = (given: Record<string, unknown>): Omit<Picture, 'width' | 'height'> => ({
  pass: readPass(given.pass ?? 'color', 'pass'),
  background: read.boolean(given.background ?? true, 'background'),
  floor: read.optional(read.boolean, given.floor, 'floor'),
  props: read.boolean(given.props ?? true, 'props'),
});

function pictureIn(host: HTMLElement, options: unknown): Picture {
  const given = read.options(options, 'options');
  return { ...lookIn(given), ...sizeIn(host, given) };
}

/** The bindings' names can have no hyphen. */
export const nativePass = (wasm: MainModule, pass: PicturePass): Pass =>
  wasm.Pass[pass.replace('-', '_') as keyof MainModule['Pass']];

export const nativeOptions = (mount: Mount, picture: Picture): NativeOptions => ({
  width: picture.width,
  height: picture.height,
  pass: nativePass(mount.wasm, picture.pass),
  hasBackground: picture.background,
  hasFloor: picture.floor,
  hasProps: picture.props,
});

/** One pass of the scene as it is now. Call it while the stage is borrowed. */
function drawPicture(mount: Mount, picture: Picture): HTMLCanvasElement {
  if (mount.signal.aborted) throw new LimberError('disposed', 'the viewer has left the page');
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d') ?? refuseSize();
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const tile = { left, top, width: Math.min(TILE, width - left), height: Math.min(TILE, height - top) };
      mount.wasm.drawPicture(mount.viewer, nativeOptions(mount, picture), tile);
      pen.drawImage(mount.stage.canvas, left, top);
    }
  }
  return canvas;
}

function refuseSize(): never {
  throw new LimberError('too-large', 'the browser could not make a picture of that size');
}

const pngOf = async (canvas: HTMLCanvasElement): Promise<Blob> =>
  (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))) ?? refuseSize();

export async function takePicture(mount: Mount, host: HTMLElement, options: unknown): Promise<Blob> {
  const picture = pictureIn(host, options);
  return pngOf(await mount.stage.borrow(() => drawPicture(mount, picture)));
}

export function openPoseOf(mount: Mount, host: HTMLElement, size: unknown): OpenPose {
  const { width, height } = sizeIn(host, read.options(size, 'options'));
  return describeOpenPose(mount.wasm.pictureKeypoints(mount.viewer, width, height), width, height);
}

/** Every pass and OpenPose's JSON, all of one moment even while a clip plays. */
export async function zipPasses(mount: Mount, host: HTMLElement, options: unknown): Promise<Blob> {
  const picture = pictureIn(host, options);
  if (picture.width * picture.height > MOST_ZIPPED_PIXELS)
    throw new LimberError(
      'too-large',
      'all passes at once can have 4096 × 4096 pixels at most; export them one by one',
    );
  const { makeZip } = await import('./zip-encoder.js').catch((cause: unknown) => {
    throw new LimberError('missing-resource', `zip-encoder.js did not load: ${messageOf(cause)}`, { cause });
  });
  const { canvases, keypoints } = await mount.stage.borrow(() => ({
    canvases: PASSES.map((pass) => drawPicture(mount, { ...picture, pass })),
    keypoints: openPoseOf(mount, host, picture),
  }));
  const files: Record<string, Uint8Array> = {};
  for (const [index, png] of (await Promise.all(canvases.map(pngOf))).entries())
    files[`${PASSES[index]}.png`] = new Uint8Array(await png.arrayBuffer());
  files['openpose.json'] = new TextEncoder().encode(JSON.stringify(keypoints));
  return new Blob([makeZip(files)], { type: 'application/zip' });
}
