// The settings of the frame in the viewport. The element keeps them, so that they can be set before it runs.
import * as read from '../api/arguments.js';
import { checkPictureSide } from '../api/open-pose.js';
import type { Mount } from './mount.js';
import { PICTURE_KEYS, PASSES, lookIn, nativeOptions, nativePass } from './pictures.js';
import type { PictureFrame } from './types.js';

export const FIRST_FRAME: PictureFrame = Object.freeze({
  visible: false,
  width: 1024,
  height: 1024,
  ...lookIn({}),
});

/** What is left out stays as it is. A `floor` of null is left to the pass again. */
export function changedFrame(frame: PictureFrame, changes: unknown): PictureFrame {
  const given = Object.entries(read.record(changes, 'frame', PICTURE_KEYS)).filter(([, value]) => value !== undefined);
  const merged = { ...frame, ...Object.fromEntries(given) };
  return Object.freeze({
    visible: read.boolean(merged.visible, 'visible'),
    width: checkPictureSide(read.integer(merged.width, 'width')),
    height: checkPictureSide(read.integer(merged.height, 'height')),
    ...lookIn(merged),
  });
}

export function showFrame(mount: Mount, frame: PictureFrame): void {
  mount.wasm.setPictureFrame(mount.viewer, { options: nativeOptions(mount, frame), isShown: frame.visible });
  mount.update();
}

/** As the user has left it. */
export function readFrame({ wasm, viewer }: Mount): PictureFrame {
  const { options, isShown } = wasm.pictureFrame(viewer);
  return Object.freeze({
    visible: isShown,
    width: options.width,
    height: options.height,
    pass: PASSES.find((name) => nativePass(wasm, name) === options.pass) ?? 'color',
    background: options.hasBackground,
    floor: options.hasFloor,
    props: options.hasProps,
  });
}
