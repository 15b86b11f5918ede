// The package has no types. These are the parts of it that Limber uses.
declare module 'gifenc' {
  export type Color = number[];

  interface FrameOptions {
    /** The first frame's serves the frames that have none. */
    palette?: Color[];
    /** In milliseconds. */
    delay: number;
    /** 0 is for ever, and -1 not at all. */
    repeat: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    stream: { bytesView(): Uint8Array<ArrayBuffer>; reset(): void };
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
  };
  export function quantize(rgba: Uint8Array, mostColors: number): Color[];
  export function nearestColorIndex(palette: Color[], color: Color): number;
}
