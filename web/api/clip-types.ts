import type { Interpolation, JointRef, Vec3 } from './types.js';

/** An index into `clips`, or a name that exactly one clip has. */
export type ClipRef = number | string;

export type JointChannel = 'translation' | 'rotation' | 'scale';

/** How a joint gets to a key, where that is not the short way round. */
export interface LongTurn {
  joint: JointRef;
  /** An earlier frame at which it has a rotation key. Its rotation keys between the two are replaced. */
  from: number;
  /** In the joint's own space. */
  axis: Vec3;
  /** It ends in the shown pose, by the number of whole turns that comes nearest to this. At most 36,000 either way. */
  degrees: number;
}

export interface KeyPoseOptions {
  joints?: readonly JointRef[];
  interpolation?: Interpolation;
  turn?: LongTurn;
}

/** A name that is given must not be blank, nor another clip's. */
export interface ClipTools {
  /** Adds an empty clip and returns its index. `activeClip` stays as it is. */
  addClip(name: string): number;
  /** The same with a copy. By default, that of 'Walk' is named 'Walk copy'. */
  copyClip(clip: ClipRef, name?: string): number;
  renameClip(clip: ClipRef, name: string): void;
  /** Later clips move down by one. If it was the active clip, none is. */
  removeClip(clip: ClipRef): void;
  /** Times in seconds, and for each a local value: x y z, or x y z w. Both are empty if the channel has no keys. */
  getKeys(clip: ClipRef, joint: JointRef, channel: JointChannel): { times: Float64Array; values: Float32Array };
  keyPose(frame: number, options?: KeyPoseOptions): void;
}
