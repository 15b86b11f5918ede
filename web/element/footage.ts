// What an encoder is given. It asks for each frame when it is ready for one, so frames never pile up.

export interface Footage {
  /** Holds the frame that was drawn last. */
  pen: CanvasRenderingContext2D;
  frameCount: number;
  fps: number;
  loops: boolean;
  /** Whether the background is left out. */
  isClear: boolean;
  clipName: string;
  /** For a sprite sheet. The gap between its frames is in pixels. */
  sheet: { columns: number; gap: number };
  /** Draws every frame in turn, gives its index, and reports progress. It throws once the export is cancelled. */
  frames(): AsyncIterable<number>;
  /** Draws one frame out of turn. */
  draw(index: number): Promise<void>;
}

export type Encoder = (footage: Footage) => Promise<Blob>;
