// Lets a bound scene take three.js's own Vector3, Quaternion and Bone.
import type { SolverScene as Naming } from '../api/solver-scene.js';
import type { JointRef, Quat, Vec3 } from '../api/types.js';
import type { Vector } from './objects.js';

type OrThree<T> = [JointRef] extends [T]
  ? T | { isObject3D: boolean }
  : T extends ((...parameters: never[]) => unknown) | ArrayBufferView | AbortSignal | { dispose(): void }
    ? T
    : T extends object
      ? | { [Key in keyof T]: OrThree<T[Key]> }
        | (Vec3 extends T ? Vector : never)
        | (Quat extends T ? Vector & { w: number } : never)
      : T;

/** A scene whose calls also take a Vector3 for a point, a Quaternion for a rotation, and a Bone for a joint. */
export type TakingThree<Scene> = Scene & {
  [Key in keyof Scene as Scene[Key] extends (...parameters: never[]) => unknown ? Key : never]: Scene[Key] extends (
    ...parameters: infer Parameters
  ) => infer Result
    ? (...parameters: { [Index in keyof Parameters]: OrThree<Parameters[Index]> }) => Result
    : never;
};

export function takeBones<Scene>(scene: Scene, joints: ReadonlyMap<object, number>): TakingThree<Scene> {
  (scene as Naming).nameJointsBy(joints);
  return scene as TakingThree<Scene>;
}
