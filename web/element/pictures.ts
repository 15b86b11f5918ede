// Pictures of the scene as PNG, and their OpenPose keypoints.
import type { Pass } from '#wasm/limber-viewer.js';
import * as read from '../api/arguments.js';
import { LimberError } from '../api/error.js';
import { checkPictureSide, describeOpenPose } from '../api/open-pose.js';
import type { Mount } from './mount.js';
import type { OpenPose } from './types.js';

/** Every GPU can draw this much at once. A larger picture is put together from tiles. */
const TILE = 2048;

/** In pixels. Given one side, the other keeps the element's shape. */
export function pictureSize(host: HTMLElement, width?: number, height?: number): [number, number] {
  const aspect = host.clientWidth / host.clientHeight || 1;
  width ??= Math.max(1, Math.round((height ?? (host.clientHeight || 512) * devicePixelRatio) * aspect));
  height ??= Math.max(1, Math.round(width / aspect));
  return [checkPictureSide(width), checkPictureSide(height)];
}

function sizeIn(host: HTMLElement, options: unknown): [number, number] {
  const { width, height } = read.options(options, 'options');
  return pictureSize(host, read.optional(read.integer, width, 'width'), read.optional(read.integer, height, 'height'));
}

export async function takePicture(mount: Mount, host: HTMLElement, options: unknown): Promise<Blob> {
  const given = read.options(options, 'options');
  const pass = read.oneOf<Pass>(mount.wasm.Pass)(given.pass ?? 'color', 'pass');
  const hasBackground = read.optional(read.boolean, given.background, 'background') ?? true;
  const [width, height] = sizeIn(host, options);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  await mount.stage.borrow(() => {
    if (mount.signal.aborted) throw new LimberError('disposed', 'the viewer has left the page');
    for (let top = 0; top < height; top += TILE) {
      for (let left = 0; left < width; left += TILE) {
        const tile = { left, top, width: Math.min(TILE, width - left), height: Math.min(TILE, height - top) };
        mount.viewer.drawPicture({ pass, hasBackground, width, height, tile });
        pen?.drawImage(mount.stage.canvas, left, top);
      }
    }
  });
  const picture = pen && (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
  if (!picture) throw new LimberError('too-large', 'the browser could not make a picture of that size');
  return picture;
}

export function openPoseOf(mount: Mount, host: HTMLElement, size: unknown): OpenPose {
  const [width, height] = sizeIn(host, size);
  return describeOpenPose(mount.viewer.openPose(width, height), width, height);
}
