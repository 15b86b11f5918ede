// Handles and their results, between their public form and the bindings'.
import * as read from './arguments.js';
import { jointIn, withoutUndefined } from './joints.js';
import type { HandleInfo, SolveResult } from './types.js';
import { type Native, type Wasm, heapOf, nameIn } from './wasm.js';

export const CHANNEL_KEYS = ['target', 'orientation', 'pole', 'twist', 'curve', 'weight', 'ikWeight'];
const HANDLE_KEYS = [
  'solver',
  'root',
  'end',
  'goal',
  'enabled',
  'iterations',
  'tolerance',
  'softness',
  'fitCurve',
  'fromPose',
  'axis',
  ...CHANNEL_KEYS,
];

export function readChannels(channels: Record<string, unknown>): Native.HandleChannels {
  return {
    target: read.optional(read.vec3, channels.target, 'target'),
    orientation: read.optional(read.quat, channels.orientation, 'orientation'),
    pole: read.optional(read.vec3, channels.pole, 'pole'),
    twist: read.optional(read.number, channels.twist, 'twist'),
    curve: read.optional(read.listOf(read.vec3), channels.curve, 'curve'),
    weight: read.optional(read.number, channels.weight, 'weight'),
    ikWeight: read.optional(read.number, channels.ikWeight, 'ikWeight'),
  };
}

export function readHandle(wasm: Wasm, scene: Native.Scene, value: unknown): Native.HandleChange {
  const handle = read.record(value, 'handle', HANDLE_KEYS);
  const clears = (field: string): boolean => field in handle && (handle[field] ?? undefined) === undefined;
  return {
    channels: readChannels(handle),
    solver: read.optional(read.string, handle.solver, 'solver'),
    root: read.optional(jointIn(scene), handle.root, 'root'),
    end: read.optional(jointIn(scene), handle.end, 'end'),
    goal: read.optional(read.oneOf<Native.GoalKind>(wasm.GoalKind), handle.goal, 'goal'),
    enabled: read.optional(read.boolean, handle.enabled, 'enabled'),
    iterations: read.optional(read.integer, handle.iterations, 'iterations'),
    tolerance: read.optional(read.number, handle.tolerance, 'tolerance'),
    softness: read.optional(read.number, handle.softness, 'softness'),
    fitCurve: read.optional(read.boolean, handle.fitCurve, 'fitCurve'),
    fromPose: read.optional(read.boolean, handle.fromPose, 'fromPose'),
    axis: read.optional(read.vec3, handle.axis, 'axis'),
    clearsPole: clears('pole'),
    clearsIterations: clears('iterations'),
    clearsTolerance: clears('tolerance'),
  };
}

export function describeHandle(wasm: Wasm, handle: Native.HandleChange): HandleInfo {
  const { solver, root, end, goal, enabled, iterations, tolerance, softness, fitCurve, fromPose, axis, channels } =
    handle;
  const settings = { solver, root, end, goal: nameIn(wasm.GoalKind, goal), enabled, iterations, tolerance, softness };
  return withoutUndefined({ ...settings, fitCurve, fromPose, axis, ...channels }) as HandleInfo;
}

/** In the order of the core's SolveStatus. */
export const STATUSES = ['reached', 'out-of-reach', 'limited', 'not-converged', 'blended'] as const;

/** Reads what share_results() in the bindings wrote. */
export function readResults(wasm: Wasm, index: number): (SolveResult & { handle: number })[] {
  const heap = heapOf(wasm);
  const results = new Array<SolveResult & { handle: number }>(heap[index] | 0);
  for (let i = 0, at = index + 1; i < results.length; i++, at += 5) {
    const status = heap[at + 1] | 0;
    results[i] = {
      handle: heap[at] | 0,
      reached: status === 0,
      distance: heap[at + 2],
      status: STATUSES[status],
      iterations: heap[at + 3] | 0,
    };
    if (heap[at + 4] >= 0) results[i].limitingJoint = heap[at + 4] | 0;
  }
  return results;
}

/** The result of a call that has no handle, if it solved anything. */
export function readResult(wasm: Wasm, index: number): SolveResult | undefined {
  const result: (SolveResult & { handle?: number }) | undefined = readResults(wasm, index).at(0);
  delete result?.handle;
  return result;
}
