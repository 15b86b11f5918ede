// Meshes and pictures that are bound to a skeleton.
import * as read from './arguments.js';
import type { BindImageOptions, BindOptions, BindingTools, SkinnedMesh } from './binding-types.js';
import { isComplete, loadDeferred } from './deferred.js';
import { jointIn } from './joints.js';
import { PropScene } from './prop-scene.js';

/** A copy of a larger picture could use up the page's memory. */
const MOST_COPIED_BYTES = 2 ** 28;

function wholeNumbers(value: unknown, what: string, most: number): ArrayLike<number> {
  if (!read.isList(value)) return read.refuse(what, 'a list of numbers', value);
  for (let i = 0; i < value.length; i++) {
    const item = value[i];
    if (typeof item !== 'number' || item >>> 0 !== item || item > most)
      read.refuse(
        `${what}[${i}]`,
        most === Infinity ? 'a whole number from 0' : `a whole number from 0 to ${most}`,
        item,
      );
  }
  return value as ArrayLike<number>;
}

/** Bytes are not copied, as a picture may have a thousand million of them. */
function rgbaIn(data: unknown, pixels: number): Uint8Array {
  if (!read.isList(data) || data.length !== 4 * pixels)
    return read.refuse('image.data', `${4 * pixels} numbers, four for each pixel`, data);
  if (data instanceof Uint8Array || data instanceof Uint8ClampedArray)
    return new Uint8Array(data.buffer, data.byteOffset, data.length);
  return new Uint8Array(wholeNumbers(data, 'image.data', 255));
}

export class BindingScene extends PropScene implements BindingTools {
  #jointsIn({ figure, joint }: Record<string, unknown>): [figure: number | undefined, joint: number | undefined] {
    const readJoint = jointIn(this.native);
    return [read.optional(readJoint, figure, 'figure'), read.optional(readJoint, joint, 'joint')];
  }

  bindMesh(mesh: unknown, options?: BindOptions): void {
    const given = read.record(mesh, 'mesh');
    const positions = read.numbers(given.positions, 'positions');
    if (positions.length % 3 !== 0) read.refuse('positions', '3 numbers for each vertex', positions);
    const indices = new Uint32Array(wholeNumbers(given.indices, 'indices', Infinity));
    const joints = this.#jointsIn(read.options(options, 'options', ['joint', 'figure']));
    this.wasm.bindMesh(this.native, new Float32Array(positions), indices, ...joints);
  }

  async bindImage(image: unknown, options: BindImageOptions): Promise<void> {
    const { wasm } = this;
    const given = read.record(image, 'image');
    const [width, height] = [read.integer(given.width, 'image.width'), read.integer(given.height, 'image.height')];
    wasm.checkPictureSize(width, height);
    let rgba = rgbaIn(given.data, width * height);
    const chosen = read.record(options, 'options', ['bounds', 'paperThreshold', 'png', 'joint', 'figure']);
    const bounds = read.record(chosen.bounds, 'bounds', ['min', 'max'], true);
    const corners = [read.vec3(bounds.min, 'bounds.min'), read.vec3(bounds.max, 'bounds.max')] as const;
    const threshold = read.optional(read.number, chosen.paperThreshold, 'paperThreshold');
    const png = chosen.png ?? new Uint8Array();
    if (!(png instanceof Uint8Array)) return read.refuse('png', 'a Uint8Array', png);
    const kept = new Uint8Array(threshold === undefined ? png : []);

    const joints = this.#jointsIn(chosen);
    // The bones and the pixels count as they are at the call, whatever is done to them while the code loads.
    const mustWait = !isComplete(wasm);
    if (mustWait && rgba.length <= MOST_COPIED_BYTES) rgba = rgba.slice();
    const atCall = wasm.cloneScene(this.native);
    try {
      if (mustWait) await loadDeferred(wasm);
      if (threshold !== undefined) rgba = wasm.cutOutPaper(rgba, width, height, threshold);
      wasm.bindImage(this.native, atCall, rgba, width, height, ...corners, kept, threshold ?? 0, ...joints);
    } finally {
      atCall.delete();
    }
  }

  skinnedMeshes(): SkinnedMesh[] {
    const parts = this.wasm.skinnedMeshes(this.native) as unknown[];
    const meshes: SkinnedMesh[] = [];
    for (let at = 0, firstVertex = 0; at < parts.length; at += 3) {
      const [vertexCount, indices, uvs] = parts.slice(at, at + 3) as [number, Uint32Array, Float32Array];
      meshes.push({ firstVertex, vertexCount, indices, uvs });
      firstVertex += vertexCount;
    }
    return meshes;
  }
}
