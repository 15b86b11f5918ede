import type { PictureOptions } from './types.js';

/** 'frames' is a zip of numbered PNGs. 'sprites' is a zip of one PNG, and of the JSON that PixiJS and Phaser read. */
export type MovieFormat = 'gif' | 'mp4' | 'webm' | 'frames' | 'sprites';

/** A video's sides are rounded up to even numbers, and an MP4 always has its background. */
export interface MovieOptions extends PictureOptions {
  /** Default: 'gif'. */
  format?: MovieFormat;
  /** In the scene's frames. Default: the timeline's play range. */
  frameRange?: readonly [start: number, end: number];
  /** From 1 to 240; the motion keeps its speed. Default: the scene's. A GIF has 50 at most. */
  fps?: number;
  /** Leaves out the range's last frame, as its first comes next, and a GIF repeats. Default: the timeline's Loop. */
  loop?: boolean;
  /** Grows to 1, when the file is ready. */
  onProgress?: (fraction: number) => void;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
}
