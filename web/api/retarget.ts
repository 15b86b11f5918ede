// Drives the core's retargeting a slice at a time, so that the page stays responsive.
import type { MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import { SLICE_MILLISECONDS, abortSignal } from './bake.js';
import { loadDeferred } from './deferred.js';
import { jointIn } from './joints.js';
import { nextTask } from './next-task.js';
import type { Native } from './wasm.js';

const clipRef: read.Read<number | string> = (value, what) => {
  if (typeof value === 'string') return value;
  return typeof value === 'number' ? read.integer(value, what) : read.refuse(what, 'an index or a name', value);
};

/** `scene` and `source` are asked for when they are needed, and throw if they have been disposed of by then. */
export async function retarget(
  wasm: MainModule,
  scene: () => Native.Scene,
  source: () => Native.Scene,
  options: unknown,
): Promise<number> {
  const given = read.options(options, 'options', [
    'clip',
    'name',
    'inPlace',
    'lockFeet',
    'onProgress',
    'signal',
    'figure',
  ]);
  const clip = read.optional(clipRef, given.clip, 'clip');
  const name = read.optional(read.string, given.name, 'name');
  const inPlace = read.optional(read.boolean, given.inPlace, 'inPlace') ?? false;
  const lockFeet = read.optional(read.boolean, given.lockFeet, 'lockFeet') ?? true;
  const onProgress = read.optional(read.callback, given.onProgress, 'onProgress');
  const signal = read.optional(abortSignal, given.signal, 'signal');

  await loadDeferred(wasm);
  signal?.throwIfAborted();
  const joint = read.optional(jointIn(scene()), given.figure, 'figure') ?? 0;
  const index = typeof clip === 'string' ? wasm.findClip(source(), clip) : clip;
  const job = wasm.startRetargeting(scene(), source(), index, name, joint, inPlace, lockFeet);
  try {
    for (let progress = 0, reported = -1, pauseAt = performance.now() + SLICE_MILLISECONDS; ;) {
      if (performance.now() >= pauseAt) {
        await nextTask();
        job.checkFits(scene());
        pauseAt = performance.now() + SLICE_MILLISECONDS;
      }
      signal?.throwIfAborted();
      if (progress === 1) return job.commit(scene());
      progress = job.advance();
      if (progress >= Math.min(reported + 0.01, 1)) onProgress?.((reported = progress));
    }
  } finally {
    job.delete();
  }
}
