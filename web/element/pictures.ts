// Pictures of the scene as PNG, and their OpenPose keypoints.
import type { MainModule, Pass, PictureOptions as NativeOptions, Tile } from '#wasm/limber-viewer.js';
import * as read from '../api/arguments.js';
import { LimberError, messageOf } from '../api/error.js';
import { checkPictureSide, describeOpenPose } from '../api/open-pose.js';
import { createPen, pngOf } from './canvases.js';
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

/** `visible` is among them so that `toBlob(viewer.frame)` is no mistake. */
export const PICTURE_KEYS = ['width', 'height', 'pass', 'background', 'floor', 'props', 'visible'];

export function pictureIn(host: HTMLElement, options: unknown, keys = PICTURE_KEYS): Picture {
  const given = read.options(options, 'options', keys);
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

export const leftThePage = (): LimberError => new LimberError('disposed', 'the viewer has left the page');

/** Fills the pen's canvas with the tiles that `draw` leaves on the stage. Call it while the stage is borrowed. */
export function drawTiles(mount: Mount, pen: CanvasRenderingContext2D, draw: (tile: Tile) => void): void {
  if (mount.signal.aborted) throw leftThePage();
  const { width, height } = pen.canvas;
  pen.clearRect(0, 0, width, height);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      draw({ left, top, width: Math.min(TILE, width - left), height: Math.min(TILE, height - top) });
      pen.drawImage(mount.stage.canvas, left, top);
    }
  }
}

/** One pass of the scene as it is now. */
function drawPicture(mount: Mount, picture: Picture): HTMLCanvasElement {
  const pen = createPen(picture.width, picture.height);
  drawTiles(mount, pen, (tile) => mount.wasm.drawPicture(mount.viewer, nativeOptions(mount, picture), tile));
  return pen.canvas;
}

/** For the `catch` of an encoder's import. */
export const refuseMissing =
  (file: string) =>
  (cause: unknown): never => {
    throw new LimberError('missing-resource', `${file} did not load: ${messageOf(cause)}`, { cause });
  };

export async function takePicture(mount: Mount, host: HTMLElement, options: unknown): Promise<Blob> {
  const picture = pictureIn(host, options);
  return pngOf(await mount.stage.borrow(() => drawPicture(mount, picture)));
}

export function openPoseOf(mount: Mount, host: HTMLElement, size: unknown): OpenPose {
  const { width, height } = sizeIn(host, read.options(size, 'options', PICTURE_KEYS));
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
  const { makeZip } = await import('./zip-encoder.js').catch(refuseMissing('zip-encoder.js'));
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
