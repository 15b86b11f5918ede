// Drives the core's bake a slice at a time, so that the page stays responsive.
import type { MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import type { BakeReport } from './bake-types.js';
import { isComplete, loadDeferred } from './deferred.js';
import { jointIn } from './joints.js';
import { nextTask } from './next-task.js';
import type { Native, Wasm } from './wasm.js';

export const SLICE_MILLISECONDS = 8;

const KEYS = [
  'frameRange',
  'byFrames',
  'sampleRate',
  'simplify',
  'disableMultiIK',
  'withSingleSplineIK',
  'disableSingleSplineIK',
  'compensation',
  'shutterAngle',
  'compensationTol',
  'detectionOnly',
  'redraw',
  'onProgress',
  'signal',
  'skeletons',
];

function readOptions(wasm: Wasm, given: Record<string, unknown>, bakesEverything: boolean): Native.BakeOptions {
  const option = <T>(reader: read.Read<T>, name: string): T | undefined => read.optional(reader, given[name], name);
  const { frameRange, simplify } = given;
  const { all, current, startEnd } = wasm.FrameRange;
  const pair = read.isList(frameRange) ? read.pair(frameRange, 'frameRange') : undefined;
  const tolerances =
    typeof simplify === 'boolean'
      ? {}
      : read.options(simplify, 'simplify', ['translationTol', 'rotationTol', 'worldTol']);
  const { translation, rotation } = read.options(given.compensationTol, 'compensationTol', ['translation', 'rotation']);
  return {
    range: pair ? startEnd : (option(read.oneOf<Native.FrameRange>({ all, current }), 'frameRange') ?? all),
    start: pair?.[0] ?? 0,
    end: pair?.[1] ?? 0,
    byFrames: option(read.number, 'byFrames') ?? 1,
    sampleRate: option(read.number, 'sampleRate') ?? 1,
    simplifies: Boolean(simplify),
    simplifyTol: {
      translation: read.optional(read.number, tolerances.translationTol, 'translationTol'),
      rotation: read.optional(read.number, tolerances.rotationTol, 'rotationTol'),
    },
    worldTol: read.optional(read.number, tolerances.worldTol, 'worldTol'),
    disableMultiIK: option(read.boolean, 'disableMultiIK') ?? true,
    withSingleSplineIK: option(read.boolean, 'withSingleSplineIK') ?? false,
    disableSingleSplineIK: option(read.boolean, 'disableSingleSplineIK') ?? false,
    bakesEverything,
    compensation: option(read.oneOf<Native.Compensation>(wasm.Compensation), 'compensation') ?? wasm.Compensation.none,
    shutterAngle: option(read.number, 'shutterAngle') ?? 144,
    compensationTol: {
      translation: read.optional(read.number, translation, 'compensationTol.translation'),
      rotation: read.optional(read.number, rotation, 'compensationTol.rotation'),
    },
    detectionOnly: option(read.boolean, 'detectionOnly') ?? false,
  };
}

export const abortSignal: read.Read<AbortSignal> = (value, what) =>
  typeof (value as AbortSignal).aborted === 'boolean'
    ? (value as AbortSignal)
    : read.refuse(what, 'an AbortSignal', value);

/** Reads what commit in src/bindings/bake.cpp wrote. */
function readReport(numbers: Float64Array): BakeReport {
  const [keysBaked, keysKept, rotation, translation, world, joint, frame, compensated, ...frames] = numbers;
  return {
    keysBaked,
    keysKept,
    worstError: { rotation, translation, world, joint, frame },
    compensationFrames: frames.slice(0, compensated),
    missedFrames: frames.slice(compensated),
  };
}

/** The job bakes the scene as it is now, whatever is done to it while the code loads. Only `limber` comes here. */
async function startOnceLoaded(
  wasm: Wasm,
  scene: Native.Scene,
  start: (from: Native.Scene) => Native.Bake,
): Promise<Native.Bake> {
  const atCall = (wasm as MainModule).cloneScene(scene);
  try {
    await loadDeferred(wasm);
    return start(atCall);
  } finally {
    atCall.delete();
  }
}

/** `scene` is asked anew after every pause and callback, and throws if the scene has been disposed of by then. */
export async function bake(
  wasm: Wasm,
  scene: () => Native.Scene,
  options: unknown,
  bakesEverything: boolean,
): Promise<BakeReport> {
  const native = scene();
  const given = read.options(options, 'options', KEYS);
  const redraw = read.optional(read.callback, given.redraw, 'redraw');
  const onProgress = read.optional(read.callback, given.onProgress, 'onProgress');
  const signal = read.optional(abortSignal, given.signal, 'signal');
  const isOpen = given.frameRange === 'current';
  if (isOpen && !signal) read.refuse("with frameRange 'current', signal", 'an AbortSignal that ends the run', signal);
  const picked = given.skeletons === 'all' ? undefined : given.skeletons;
  const joints = read.optional(read.listOf(jointIn(native)), picked, 'skeletons');
  const chosen = readOptions(wasm, given, bakesEverything);
  const start = (from: Native.Scene): Native.Bake => wasm.startBake(from, chosen, joints);
  const job = isComplete(wasm) ? start(native) : await startOnceLoaded(wasm, native, start);
  try {
    signal?.throwIfAborted();
    for (let progress = 0, reported = -1, pauseAt = 0; ;) {
      if (performance.now() >= pauseAt) {
        await nextTask();
        job.checkFits(scene());
        pauseAt = performance.now() + SLICE_MILLISECONDS;
      }
      if (!isOpen) signal?.throwIfAborted();
      else if (signal?.aborted) job.stop();
      if (progress === 1) return readReport(job.commit(scene()));

      progress = job.advance();
      const frame = redraw ? job.show(scene()) : -1;
      if (frame >= 0) redraw?.(frame);
      if (progress >= Math.min(reported + 0.01, 1)) onProgress?.((reported = progress));
    }
  } finally {
    if (!native.isDeleted()) job.unshow(native);
    job.delete();
  }
}
