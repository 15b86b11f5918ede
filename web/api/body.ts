// poseBody() and reach(), between their public form and the bindings'.
import type { BonePoint, MainModule, Obstacle } from '#wasm/limber.js';
import * as read from './arguments.js';
import { readResult } from './handles.js';
import { jointIn } from './joints.js';
import type { BodyResult } from './posing-types.js';
import { REACH_KEYS } from './solver-scene.js';
import type { SolveResult } from './types.js';
import type { Native } from './wasm.js';

/** Adds what is in the way to a result that is not reached. */
export function withObstacle(result: SolveResult, obstacleOf: () => Obstacle): BodyResult {
  if (result.reached) return result;
  const { isFloor, solidJoint, heldJoint, prop } = obstacleOf();
  if (isFloor) return { ...result, obstacle: { kind: 'floor' } };
  if (prop >= 0) return { ...result, obstacle: { kind: 'prop', id: prop } };
  if (solidJoint >= 0) return { ...result, obstacle: { kind: 'solid', joint: solidJoint } };
  return heldJoint >= 0 ? { ...result, obstacle: { kind: 'held', joint: heldJoint } } : result;
}

const GOAL_KEYS = ['position', 'orientation', 'weight'];
const BODY_KEYS = ['figure', 'facing', 'solid', 'continuous'];
const BODY_REACH_KEYS = [...REACH_KEYS, 'solid', 'balance'];

let boneNames: string[] | undefined;
const NO_POSITION = [NaN, NaN, NaN];
const NO_ORIENTATION = [NaN, NaN, NaN, NaN];

function numbersOfGoal(wasm: MainModule, name: string, value: unknown): number[] {
  const bone = (boneNames ??= wasm.humanoidBones()).indexOf(name);
  if (bone < 0) read.refuse('each key of goals', "a VRM humanoid bone's name, such as leftHand", name);
  const what = `goals.${name}`;
  const isPoint = Array.isArray(value) || ArrayBuffer.isView(value);
  const { position, orientation, weight } = isPoint
    ? ({ position: value } as Record<string, unknown>)
    : read.record(value, what, GOAL_KEYS);
  if (position === undefined && orientation === undefined)
    read.refuse(what, 'a point, or have a position or an orientation', value);
  const finite = (numbers: readonly number[], part: string): readonly number[] =>
    numbers.every(Number.isFinite)
      ? numbers
      : read.refuse(
          `each number of ${part}`,
          'finite',
          numbers.find((number) => !Number.isFinite(number)),
        );
  return [
    bone,
    ...(position === undefined ? NO_POSITION : finite(read.vec3(position, what), what)),
    ...(orientation === undefined ? NO_ORIENTATION : finite(read.quat(orientation, `${what}.orientation`), what)),
    read.number(weight ?? 1, `${what}.weight`),
  ];
}

export function poseBody(wasm: MainModule, scene: Native.Scene, goals: unknown, options: unknown): BodyResult {
  const { figure, facing, solid, continuous } = read.options(options, 'options', BODY_KEYS);
  const given = Object.entries(read.record(goals, 'goals')).filter(([, goal]) => goal !== undefined && goal !== null);
  const index = wasm.poseBody(
    scene,
    new Float32Array(given.flatMap(([name, goal]) => numbersOfGoal(wasm, name, goal))),
    read.optional(jointIn(scene), figure, 'figure'),
    read.optional(read.vec3, facing, 'facing'),
    read.optional(read.boolean, solid, 'solid'),
    read.boolean(continuous ?? false, 'continuous'),
  );
  return withObstacle(readResult(wasm, index) as SolveResult, () => wasm.bodyObstacle());
}

export function reachAsBody(
  wasm: MainModule,
  scene: Native.Scene,
  joint: unknown,
  target: unknown,
  options: unknown,
): BodyResult {
  const { point, root, chainLength, pins, solid, balance } = read.options(options, 'options', BODY_REACH_KEYS);
  const index = wasm.reachAsBody(
    scene,
    jointIn(scene)(joint, 'joint'),
    read.vec3(target, 'target'),
    read.oneOf<BonePoint>(wasm.BonePoint)(point ?? 'tail', 'point'),
    read.optional(jointIn(scene), root, 'root'),
    read.optional(read.integer, chainLength, 'chainLength'),
    read.optional(read.listOf(jointIn(scene)), pins, 'pins'),
    read.boolean(solid ?? false, 'solid'),
    read.boolean(balance ?? false, 'balance'),
  );
  return withObstacle(readResult(wasm, index) as SolveResult, () => wasm.bodyObstacle());
}
