import type { JointRef, Vec3 } from './types.js';

export interface BindOptions {
  /** Any joint of the figure that gets the mesh. Default: that of `joint`, or else the first figure. */
  figure?: JointRef;
  /** The joint that alone carries it, as a cut-out's piece. Default: it bends with the skeleton. */
  joint?: JointRef;
}

export interface BindImageOptions extends BindOptions {
  /**
   * The picture's place in XY: its bottom left corner is at `min`, and its top right at `max`. So where Y runs down,
   * `min` has the greater Y.
   */
  bounds: { min: Vec3; max: Vec3 };
  /**
   * For a drawing on plain paper, whose alpha is then not used: how much a colour must differ from the paper's to be
   * part of it, from 0 to 1. Try 0.15. Default: nothing is cut out.
   */
  paperThreshold?: number;
  /** A PNG file of the same pixels, to keep as the texture. Default: they are encoded, quickly but not tightly. */
  png?: Uint8Array;
}

export interface SkinnedMesh {
  /** Its run of the vertices in skinnedPositions(). */
  firstVertex: number;
  vertexCount: number;
  /** Three for each triangle, counted from its first vertex. A picture's are in order from back to front. */
  indices: Uint32Array;
  /** u and v for each vertex, from its texture's top left; empty if it has no texture. */
  uvs: Float32Array;
}

export interface BindingTools {
  /**
   * Adds a mesh to a figure, bound as the bones lie now, with weights worked out inside the shape. Positions are x y z,
   * in the world. skinnedPositions() then includes it, in the same order, after the figure's other meshes.
   */
  bindMesh(mesh: { positions: ArrayLike<number>; indices: ArrayLike<number> }, options?: BindOptions): void;
  /** The same for a picture's opaque part, in front of the figure's other pictures. `data` is RGBA, top row first. */
  bindImage(
    image: { width: number; height: number; data: ArrayLike<number> },
    options: BindImageOptions,
  ): Promise<void>;
  /** What it takes to draw skinnedPositions(). */
  skinnedMeshes(): SkinnedMesh[];
}
