/// <reference lib="esnext.disposable" preserve="true" />
// A look, hands and feet over a three.js character's own animation. The solving is in src/game.
import gameCode from '#wasm/limber-game.wasm';
import * as read from '../api/arguments.js';
import { DISPOSE } from '../api/dispose.js';
import { LimberError } from '../api/error.js';
import type { Limber, Scene } from '../api/file-types.js';
import { STATUSES } from '../api/handles.js';
import type { SolveResult, Vec3 } from '../api/types.js';
import { AnimatedBones } from './animated-bones.js';
import { BONE_STRIDE, type CharacterCore, type CreateCharacter, HEAD_SIZE } from './character-core.js';
import { fleshOf } from './flesh.js';
import type { Object3D, Vector } from './objects.js';
import { type RigSource, jointsOf, presentPoseOf, rigSourceOf } from './rig-source.js';
import { Target, copyPoint, isUsable, weightOf } from './targets.js';
import { type TakingThree, takeBones } from './three-arguments.js';

/** In the order of the core's results. */
const GOALS = ['look', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'] as const;

export type HumanoidResult = SolveResult & { goal: (typeof GOALS)[number] };
/** The world height of the ground at a point, and its normal if feet are to tilt. */
export type Ground = (x: number, z: number) => { height: number; normal?: Vec3 | Vector };

/** Each target is a point, which is copied, or an Object3D, which is followed. Weights run from 0 to 1. */
export interface HumanoidBinding extends Disposable {
  /** The bones as joints, with their humanoid names and limits. Its trunk, head and limbs follow each update(). */
  readonly scene: TakingThree<Scene>;
  /** A bone's index among the scene's joints, or -1. */
  jointOf(bone: object): number;
  lookAt(target: Vec3 | object | undefined, options?: { weight?: number }): void;
  /** Puts the wrist on the target. `offset` is in a followed object's own space, and otherwise in the world. */
  reach(
    hand: 'leftHand' | 'rightHand',
    target: Vec3 | object | undefined,
    options?: { weight?: number; offset?: Vec3 | Vector },
  ): void;
  /** Feet keep their animated height above this ground, tilt with it, and the hips go with the lower one. */
  plantFeet(ground: Ground | undefined, options?: { weight?: number }): void;
  /** After the mixer, each frame. It gives a result for each goal that is set, and the next call overwrites them. */
  update(): readonly HumanoidResult[];
  /** Gives the bones back as the animation had them. */
  dispose(): void;
}

const WEIGHT_KEYS = ['weight'];
const REACH_KEYS = ['weight', 'offset'];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where the feet's weight is among the goals' numbers. Each foot's ground follows it. */
const FEET = 15;

/** Takes the first of the rest poses in which the rig is a humanoid. */
function recognise(limber: Limber, source: RigSource): { scene: Scene; core: CharacterCore } {
  const names = ['', ...source.objects.map(({ name }) => name)];
  const flesh = fleshOf(source.objects, source.meshes);
  const { createCharacter } = limber as unknown as { createCharacter: CreateCharacter<Scene> };
  let refusal: unknown;
  for (const rest of source.restPoses) {
    try {
      return createCharacter(gameCode, { joints: jointsOf(source, rest), ...presentPoseOf(source) }, names, flesh);
    } catch (error) {
      refusal = error;
    }
  }
  throw refusal;
}

class Humanoid implements HumanoidBinding {
  readonly scene: TakingThree<Scene>;
  readonly #core: CharacterCore;
  readonly #source: RigSource;
  readonly #joints: Map<Object3D, number>;
  /** The core's number for each bone that it sees. */
  readonly #boneNumbers: Map<Object3D, number>;
  readonly #bones: AnimatedBones;
  readonly #targets = [new Target(), new Target(), new Target()];
  #ground: Ground | undefined;
  #feetWeight = -1;
  readonly #goals = new Float64Array(HEAD_SIZE);
  readonly #results = GOALS.map((goal): HumanoidResult => ({
    goal,
    reached: true,
    distance: 0.5,
    status: 'reached',
    iterations: 0,
  }));
  /** Those of the goals that are set. */
  readonly #shown: HumanoidResult[] = [];

  constructor(limber: Limber, source: RigSource) {
    const { scene, core } = recognise(limber, source);
    const bones = core.joints.slice(1).map((joint) => source.objects[joint - 1]);
    this.#core = core;
    this.#source = source;
    this.#joints = new Map(source.objects.map((object, j) => [object, j + 1]));
    this.#boneNumbers = new Map(bones.map((bone, b) => [bone, b + 1]));
    this.#bones = new AnimatedBones(bones);
    this.scene = takeBones(scene, this.#joints);
    this.update();
  }

  jointOf(bone: object): number {
    return this.#joints.get(bone as Object3D) ?? -1;
  }

  #checkAlive(): void {
    if (!this.#core.isAlive()) throw new LimberError('disposed', 'this binding has been disposed of');
  }

  lookAt(target: unknown, options?: object): void {
    this.#checkAlive();
    this.#targets[0].set(target, read.options(options, 'options', WEIGHT_KEYS).weight);
  }

  reach(hand: unknown, target: unknown, options?: object): void {
    this.#checkAlive();
    if (hand !== 'leftHand' && hand !== 'rightHand') read.refuse('hand', "'leftHand' or 'rightHand'", hand);
    const { weight, offset } = read.options(options, 'options', REACH_KEYS);
    this.#targets[hand === 'leftHand' ? 1 : 2].set(target, weight, offset);
  }

  plantFeet(ground: unknown, options?: object): void {
    this.#checkAlive();
    const weight = weightOf(read.options(options, 'options', WEIGHT_KEYS).weight);
    this.#ground = read.optional(read.callback, ground, 'ground') as Ground | undefined;
    this.#feetWeight = this.#ground ? weight : -1;
  }

  /** The ankles are from the base, in the places where their grounds then go. */
  #findGround(ground: Ground, baseWorld: ArrayLike<number>): void {
    const goals = this.#goals;
    const { origin } = this.#source;
    const floor = (origin ? origin.matrixWorld.elements : IDENTITY)[13];
    for (let at = FEET + 1; at < HEAD_SIZE; at += 4) {
      const found = ground(baseWorld[12] + goals[at], baseWorld[14] + goals[at + 2]) as ReturnType<Ground> | undefined;
      if (!read.isObject(found)) read.refuse("the ground's answer", '{ height, normal }', found);
      if (!isUsable(found.height)) read.refuse("the ground's height", 'a finite number', found.height);
      goals[at] = found.height - floor;
      goals[at + 1] = goals[at + 3] = 0;
      goals[at + 2] = 1;
      if (found.normal) copyPoint(found.normal, "the ground's normal", goals, at + 1);
    }
  }

  #readResults(heap: Float32Array, first: number): void {
    const shown = this.#shown;
    let count = 0;
    for (let g = 0, at = first; g < GOALS.length; g++, at += 4) {
      if (this.#goals[g < 3 ? 5 * g + 4 : FEET] < 0) continue;
      const result = (shown[count++] = this.#results[g]);
      result.reached = heap[at] === 0;
      result.status = STATUSES[heap[at] | 0];
      result.distance = heap[at + 1];
      result.iterations = heap[at + 2] | 0;
      if (heap[at + 3] >= 0) result.limitingJoint = heap[at + 3] | 0;
      else if (result.limitingJoint !== undefined) result.limitingJoint = undefined;
    }
    if (shown.length !== count) shown.length = count;
  }

  update(): readonly HumanoidResult[] {
    this.#checkAlive();
    const core = this.#core;
    const goals = this.#goals;
    const { base, vrm } = this.#source;
    const size = HEAD_SIZE + BONE_STRIDE * core.joints.length;
    base?.updateWorldMatrix(true, false);
    const baseWorld = base ? base.matrixWorld.elements : IDENTITY;
    for (let t = 0; t < 3; t++) this.#targets[t].write(this.#boneNumbers, baseWorld, goals, 5 * t);

    let first = core.reserve(size);
    let heap = core.heap();
    for (let i = 0; i < 16; i++) heap[first + i] = baseWorld[i];
    this.#bones.read(heap, first + HEAD_SIZE + BONE_STRIDE);
    core.begin();

    goals[FEET] = this.#feetWeight;
    if (this.#ground) {
      heap = core.heap();
      for (let i = 0; i < 3; i++) {
        goals[FEET + 1 + i] = heap[first + i];
        goals[FEET + 5 + i] = heap[first + 3 + i];
      }
      this.#findGround(this.#ground, baseWorld);
      this.#checkAlive(); // The program's own function may have used Limber.
      first = core.reserve(size);
    }
    heap = core.heap();
    for (let i = 0; i < HEAD_SIZE; i++) heap[first + i] = goals[i];
    core.solve();

    heap = core.heap();
    this.#bones.write(heap, first + HEAD_SIZE + BONE_STRIDE);
    this.#readResults(heap, first);
    vrm?.update(); // So the skin follows, whether vrm.update() comes before this or after.
    return this.#shown;
  }

  dispose(): void {
    this.#bones.restore();
    this.#source.vrm?.update();
    this.#core.dispose();
    this.scene.dispose();
  }

  [DISPOSE](): void {
    this.dispose();
  }
}

/**
 * Finds the limbs and limits of a model, a SkinnedMesh, a root bone or three-vrm's VRM. It throws if the rig is no
 * humanoid. The object's own origin is taken to be on the floor that its animation was made on.
 */
export function bindHumanoid(limber: Limber, object: object): HumanoidBinding {
  if (typeof read.record(limber, 'limber').createCharacter !== 'function')
    read.refuse('limber', "what init() gave, from 'limber' and not 'limber/solver'", limber);
  return new Humanoid(limber, rigSourceOf(object));
}
