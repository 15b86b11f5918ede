// Drags, between their public form and the bindings'.
import type { DragOptions, DragPart, DragTool, MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import { withObstacle } from './body.js';
import { freeWhenCollected } from './dispose.js';
import { LimberError } from './error.js';
import { readResult } from './handles.js';
import { jointIn, withoutUndefined } from './joints.js';
import type * as Api from './posing-types.js';
import type { SolveResult } from './types.js';
import { type Native, nameIn } from './wasm.js';

const readRing: read.Read<DragOptions['ring']> = (value, what) => {
  const { centre, first, second, axis } = read.record(value, what, ['centre', 'first', 'second', 'axis']);
  return {
    centre: read.vec3(centre, `${what}.centre`),
    first: read.vec3(first, `${what}.first`),
    second: read.vec3(second, `${what}.second`),
    axis: read.integer(axis ?? 0, `${what}.axis`),
  };
};

const KEYS = [
  'tool',
  'point',
  'toViewer',
  'symmetry',
  'plain',
  'poseOnly',
  'root',
  'together',
  'ring',
  'part',
  'handle',
  'curvePoint',
  'solver',
  'iterations',
  'tolerance',
  'ikWeight',
  'target',
  'pole',
  'rotations',
];

function readOptions(wasm: MainModule, scene: Native.Scene, joint: unknown, options: unknown): DragOptions {
  const given = read.options(options, 'options', KEYS);
  const tool = read.oneOf<DragTool>(wasm.DragTool)(given.tool ?? 'move', 'tool');
  return {
    tool,
    joint: jointIn(scene)(joint, 'joint'),
    point: read.vec3(given.point ?? [0, 0, 0], 'point'),
    toViewer: read.optional(read.vec3, given.toViewer, 'toViewer'),
    symmetry: read.boolean(given.symmetry ?? false, 'symmetry'),
    plain: read.boolean(given.plain ?? false, 'plain'),
    poseOnly: read.boolean(given.poseOnly ?? false, 'poseOnly'),
    root: read.optional(jointIn(scene), given.root, 'root'),
    together: read.listOf(jointIn(scene))(given.together ?? [], 'together'),
    ring: read.optional(readRing, given.ring, 'ring'),
    part: read.oneOf<DragPart>(wasm.DragPart)(given.part ?? 'target', 'part'),
    handle: tool === wasm.DragTool.handle ? read.integer(given.handle, 'handle') : -1,
    curvePoint: read.integer(given.curvePoint ?? 0, 'curvePoint'),
    solver: read.string(given.solver ?? 'twoBone', 'solver'),
    iterations: read.integer(given.iterations ?? 100, 'iterations'),
    tolerance: read.optional(read.number, given.tolerance, 'tolerance'),
    ikWeight: read.number(given.ikWeight ?? 1, 'ikWeight'),
    target: read.optional(read.vec3, given.target, 'target'),
    pole: read.optional(read.vec3, given.pole, 'pole'),
    rotations: Float32Array.from(read.numbers(given.rotations ?? [], 'rotations')),
  };
}

/** Plain data, with only the options that its tool heeds. */
export function describeDrag(wasm: MainModule, native: DragOptions, points: Native.Vec3[]): Api.DragRecord {
  const { joint, point, toViewer, symmetry, root, ring, handle, curvePoint, rotations } = native;
  const { solver, iterations, tolerance, ikWeight, target, pole } = native;
  const [tool, part] = [nameIn(wasm.DragTool, native.tool), nameIn(wasm.DragPart, native.part)];
  const start = rotations.length > 0 ? Array.from(rotations) : undefined;
  const options = {
    ...{ tool, point, toViewer, symmetry, root, ring },
    ...(native.together.length > 0 && { together: native.together }),
    ...(native.plain && { plain: true }),
    ...(native.poseOnly && { poseOnly: true }),
    ...(tool === 'handle' && { handle, part, curvePoint }),
    ...(tool === 'ik' && { part, solver, iterations, tolerance, ikWeight, target, pole, rotations: start }),
  };
  return { joint, options: withoutUndefined(options) as Api.DragOptions, points };
}

/** `sceneOf` gives the scene, or throws if it has been disposed of. */
export function beginDrag(wasm: MainModule, sceneOf: () => Native.Scene, joint: unknown, options: unknown): Api.Drag {
  const native = wasm.beginDrag(sceneOf(), readOptions(wasm, sceneOf(), joint, options));
  const isOver = (): boolean => native.isDeleted();
  // Every method reaches this function, so the drag lives for as long as any of them is kept.
  freeWhenCollected(isOver, native);
  const close = (how: 'end' | 'cancel'): void => {
    if (isOver()) return;
    native[how](sceneOf());
    native.delete();
  };
  return {
    to(point) {
      if (isOver()) throw new LimberError('invalid-argument', 'this drag is over; begin another');
      const result = readResult(wasm, native.to(sceneOf(), ...read.vec3(point, 'point'))) as SolveResult;
      return withObstacle(result, () => wasm.bodyObstacle());
    },
    get trailing() {
      return !isOver() && native.isTrailing();
    },
    end: () => close('end'),
    cancel: () => close('cancel'),
  };
}
