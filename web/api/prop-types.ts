import type { Interpolation, JointRef, Transform, TransformInfo } from './types.js';

export type PropName =
  'box' | 'cylinder' | 'sphere' | 'chair' | 'table' | 'stairs' | 'wall' | 'cup' | 'phone' | 'sword' | 'staff';

export interface PropInfo {
  id: number;
  name: string;
  /** In the world. */
  transform: TransformInfo;
  /** The first of these joints carries the prop, and the others follow it. */
  heldBy: readonly number[];
}

/** For a prop that comes from a file. */
export interface PropOptions {
  /** Default: that of the first node in the file that shows a mesh. */
  name?: string;
  /** Supplies the model's side files, as for load(). */
  resolve?: (uri: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;
}

export interface PropTools {
  readonly props: readonly PropInfo[];
  /**
   * A built-in prop's name, or the bytes of a glTF, GLB, FBX or zip, which needs no skeleton. Resolves to its id. What
   * `transform` leaves out stands it upright on the floor at the origin, and sizes a built-in one for the first figure.
   */
  addProp(
    source: PropName | (string & {}) | Uint8Array | ArrayBuffer,
    transform?: Partial<Transform>,
    options?: PropOptions,
  ): Promise<number>;
  /** In the world. The hands that hold the prop go with it, and it stops where they cannot reach. */
  moveProp(id: number, transform: Partial<Transform>): void;
  removeProp(id: number): void;
  /**
   * The first joint to hold a prop carries it: a hand takes it by its grip and closes, and any other joint carries it
   * where it is. A second hand goes to the prop, and follows it.
   */
  hold(id: number, joint: JointRef): void;
  /** With no joint, all let go. The prop stays where it is. */
  release(id: number, joint?: JointRef): void;
  /** Keys the prop's transform in the active clip. keyPose() keys every prop that is not held. */
  keyProp(id: number, frame: number, interpolation?: Interpolation): void;

  /** The pairs of hands that hold each other. */
  readonly heldHands: readonly (readonly [number, number])[];
  /** Two humanoids' hands meet and close, and stay together whichever figure is posed. */
  holdHands(a: JointRef, b: JointRef): void;
  /** Parts the pair of which this hand is one. */
  releaseHands(joint: JointRef): void;
}
