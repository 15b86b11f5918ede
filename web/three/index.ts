/// <reference lib="esnext.disposable" preserve="true" />
// limber/three: solves straight into a three.js skeleton.
import * as read from '../api/arguments.js';
import { DISPOSE } from '../api/dispose.js';
import type { SolverScene as Exchanging } from '../api/solver-scene.js';
import type { Joint, Solver, SolverScene } from '../api/types.js';
import { type Chain, Iks } from './iks.js';
import type { Matrix4, Object3D, Placed } from './objects.js';

export { type Ground, type HumanoidBinding, type HumanoidResult, bindHumanoid } from './humanoid.js';

export interface ThreeBinding<Scene> extends Disposable {
  /** In three.js's world. Its joints are the bones, below a plain node that stands for all that is above them. */
  readonly scene: Scene;
  /** A bone's index among the scene's joints, or -1. */
  jointOf(bone: object): number;
  /** Reads the bones as the FK pose, solves, and writes them back. `blend` is for `iks` with no `blendFactor`. */
  update(blend?: number): void;
  dispose(): void;
}

/** Numbers for each joint and each target in solveExchanged(). */
const JOINT_STRIDE = 11;
const TARGET_STRIDE = 5;

function bonesOf(object: Object3D): Object3D[] {
  if (typeof object.traverse !== 'function') read.refuse('object', 'a SkinnedMesh or a bone', object);
  if (object.skeleton) return object.skeleton.bones;
  const all: Object3D[] = [];
  object.traverse((part) => all.push(part));
  return all.some(({ isBone }) => isBone) ? all.filter(({ isBone }) => isBone) : all;
}

/** Parents first. Above each topmost bone goes a stand-in for its parent's world transform. */
function arrange(bones: Object3D[]) {
  const isBone = new Set(bones);
  const jointOf = new Map<Object3D, number>();
  const tops: { bone: Object3D; standIn: Placed }[] = [];
  const parts: Placed[] = [];
  const parents: number[] = [];
  const hasBoneAbove = (object: Object3D): boolean => {
    for (let above = object.parent; above; above = above.parent) if (isBone.has(above)) return true;
    return false;
  };
  for (const bone of bones) {
    const path = [bone];
    while (!jointOf.has(path[0]) && hasBoneAbove(path[0])) path.unshift(path[0].parent as Object3D);
    let parent = jointOf.get(path[0]);
    if (parent === undefined) {
      const { position, quaternion, scale } = path[0];
      const standIn = { position: position.clone(), quaternion: quaternion.clone(), scale: scale.clone() };
      tops.push({ bone: path[0], standIn });
      parents.push(-1);
      parent = parts.push(standIn) - 1;
    }
    for (const object of path.filter((step) => !jointOf.has(step))) {
      parents.push(parent);
      jointOf.set(object, (parent = parts.push(object) - 1));
    }
  }
  return { jointOf, tops, parts, parents };
}

function readPart({ quaternion: q, position: p, scale: s }: Placed, out: Float32Array, at: number): void {
  out[at] = q.x;
  out[at + 1] = q.y;
  out[at + 2] = q.z;
  out[at + 3] = q.w;
  out[at + 4] = p.x;
  out[at + 5] = p.y;
  out[at + 6] = p.z;
  out[at + 7] = s.x;
  out[at + 8] = s.y;
  out[at + 9] = s.z;
}

function differs(a: Float32Array, b: Float32Array, from: number, size: number): boolean {
  for (let i = from; i < from + size; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** Whether its axes are not at right angles. */
function isSheared({ elements: e }: Matrix4): boolean {
  for (let a = 0; a < 12; a += 4) {
    const b = (a + 4) % 12;
    const dot = e[a] * e[b] + e[a + 1] * e[b + 1] + e[a + 2] * e[b + 2];
    if (Math.abs(dot) > 1e-6 * (e[a] * e[a] + e[a + 1] * e[a + 1] + e[a + 2] * e[a + 2])) return true;
  }
  return false;
}

/** Makes a scene of a SkinnedMesh's, or a root bone's, bones, as they are now. `iks` is what CCDIKSolver takes. */
export function bindThree<Scene extends SolverScene>(
  limber: Solver<Scene>,
  object: object,
  options?: { iks?: readonly object[] },
): ThreeBinding<Scene> {
  if (typeof read.record(limber, 'limber').createScene !== 'function')
    read.refuse('limber', 'what init() gave', limber);
  const bones = bonesOf(read.record(object, 'object') as unknown as Object3D);
  const { jointOf, tops, parts, parents } = arrange(bones);
  const newMatrix = (): Matrix4 => new ((object as Object3D).matrixWorld.constructor as new () => Matrix4)();
  const [identity, moved, inverse] = [newMatrix(), newMatrix(), newMatrix()];
  const followParents = (): void => {
    for (let i = 0; i < tops.length; i++) {
      const { bone, standIn } = tops[i];
      bone.parent?.updateWorldMatrix(true, false);
      (bone.parent?.matrixWorld ?? identity).decompose(standIn.position, standIn.quaternion, standIn.scale);
      standIn.quaternion.normalize();
    }
  };
  /** A turned parent under an uneven scale is sheared, which its stand-in cannot be. So a target is moved to match. */
  const withoutShear = (world: Matrix4, { bone, standIn }: (typeof tops)[number]): Matrix4 => {
    const parent = bone.parent?.matrixWorld;
    if (!parent || !isSheared(parent)) return world;
    moved.compose(standIn.position, standIn.quaternion, standIn.scale);
    return moved.multiply(inverse.copy(parent).invert()).multiply(world);
  };
  followParents();

  const posable = new Set<Placed>(bones);
  const joints = parts.map((part, j): Joint => {
    const { position: p, quaternion: q, scale: s, name } = part as Object3D;
    const rest = { translation: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w], scale: [s.x, s.y, s.z] };
    return Object.assign({ name, parent: parents[j], ...rest }, { posable: posable.has(part) });
  });
  const iks = new Iks(read.options(options, 'options', ['iks']).iks ?? [], bones, jointOf);
  iks.prepare(joints);
  const scene = limber.createScene({ joints });
  const chains: (Chain & { id: number; top: (typeof tops)[number] })[] = [];
  let numbers = new Float32Array(JOINT_STRIDE * parts.length);
  let hasHandles = false;

  function followIks(): void {
    if (!iks.haveChanged() && hasHandles) return;
    // As in three.js, a bone that is let go of stays as it is.
    if (hasHandles) scene.applyPose();
    hasHandles = false;
    for (const { id } of chains.splice(0)) scene.removeHandle(id);
    for (const chain of iks.chains(joints)) {
      let root = chain.handle.root;
      while (parents[root] >= 0) root = parents[root];
      const top = tops.find(({ standIn }) => standIn === parts[root]) as (typeof tops)[number];
      chains.push({ ...chain, top, id: scene.addHandle(chain.handle) });
    }
    numbers = new Float32Array(JOINT_STRIDE * parts.length + TARGET_STRIDE * chains.length);
    hasHandles = true;
  }

  try {
    followIks();
  } catch (error) {
    scene.dispose();
    throw error;
  }

  /** What each bone was last seen or left as. One that is still so is no FK edit, or blends would creep. */
  const known = new Float32Array(JOINT_STRIDE * parts.length);
  parts.forEach((part, j) => readPart(part, known, JOINT_STRIDE * j + 1));

  function update(blend = 1): void {
    followIks();
    followParents();
    for (let j = 0, at = 0; j < parts.length; j++, at += JOINT_STRIDE) {
      readPart(parts[j], numbers, at + 1);
      numbers[at] = differs(numbers, known, at + 1, 10) ? 1 : 0;
    }
    for (let c = 0, at = JOINT_STRIDE * parts.length; c < chains.length; c++, at += TARGET_STRIDE) {
      const { ik, id, top } = chains[c];
      const target = iks.targetOf(ik);
      target.updateWorldMatrix(true, false);
      const { elements } = withoutShear(target.matrixWorld, top);
      numbers[at] = id;
      for (let k = 0; k < 3; k++) numbers[at + 1 + k] = elements[12 + k];
      const share = ik.blendFactor ?? blend;
      numbers[at + 4] = share < 1 ? Math.max(share, 0) : 1;
    }
    (scene as unknown as Exchanging).solveExchanged(numbers);
    for (let j = 0, at = 1; j < parts.length; j++, at += JOINT_STRIDE) {
      const part = parts[j];
      readPart(part, known, at);
      // Only what has moved is written, so that the rest keeps its double precision.
      if (differs(numbers, known, at, 4)) part.quaternion.fromArray(numbers, at);
      if (differs(numbers, known, at + 4, 3)) part.position.fromArray(numbers, at + 4);
      if (differs(numbers, known, at + 7, 3)) part.scale.fromArray(numbers, at + 7);
    }
    for (let i = 0; i < known.length; i++) known[i] = numbers[i];
    for (let i = 0; i < tops.length; i++) tops[i].bone.updateWorldMatrix(false, true);
  }

  const dispose = (): void => scene.dispose();
  return { scene, jointOf: (bone) => jointOf.get(bone as Object3D) ?? -1, update, dispose, [DISPOSE]: dispose };
}
