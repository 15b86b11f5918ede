// The calls that are made on every frame, where a few nanoseconds count. See src/bindings/frame.cpp.
import { refuse } from './arguments.js';
import { type Wasm, checked, heapOf } from './wasm.js';

/** These are functions, which their declarations call methods. */
type PlainExports = { [Name in keyof Wasm as Name extends `_${string}` ? Name : never]: Wasm[Name] };

const ofModule = new WeakMap<Wasm, FrameCalls>();

/** A module has so many properties that engines keep them in a hash table. This has few, and is quick to read. */
export class FrameCalls {
  readonly setTarget: Wasm['_set_target'];
  readonly runHandles: Wasm['_run_handles'];
  readonly shareRotations: Wasm['_share_rotations'];
  readonly takeRotations: Wasm['_take_rotations'];
  readonly shareWorldMatrices: Wasm['_share_world_matrices'];
  readonly jointCount: Wasm['_joint_count'];
  readonly #reserveExchange: Wasm['_reserve_exchange'];
  readonly #wasm: Wasm;
  #heap: Float32Array;
  /** The last part of the heap that was copied out whole. */
  #view: Float32Array;

  private constructor(wasm: Wasm) {
    const plain: PlainExports = wasm;
    this.setTarget = plain._set_target;
    this.runHandles = plain._run_handles;
    this.shareRotations = plain._share_rotations;
    this.takeRotations = plain._take_rotations;
    this.shareWorldMatrices = plain._share_world_matrices;
    this.jointCount = plain._joint_count;
    this.#reserveExchange = plain._reserve_exchange;
    this.#wasm = wasm;
    this.#heap = this.#view = heapOf(wasm);
  }

  static of(wasm: Wasm): FrameCalls {
    if (!ofModule.has(wasm)) ofModule.set(wasm, new FrameCalls(wasm));
    return ofModule.get(wasm) as FrameCalls;
  }

  /** Growing the memory leaves the old array empty. */
  get heap(): Float32Array {
    return this.#heap.length > 0 ? this.#heap : (this.#heap = heapOf(this.#wasm));
  }

  /** Puts numbers where the next call will read them. */
  copyIn(numbers: ArrayLike<number>): void {
    const index = checked(this.#reserveExchange(numbers.length));
    this.heap.set(numbers, index);
  }

  copyOut(index: number, length: number, out?: Float32Array): Float32Array {
    const heap = checked(this.heap);
    if (out === undefined) return heap.slice(index, index + length);
    if (!(out instanceof Float32Array) || out.length < length)
      refuse('out', `a Float32Array of at least ${length}`, out);
    if (length <= 48) {
      for (let i = 0; i < length; i++) out[i] = heap[index + i];
      return out;
    }
    if (this.#view.length !== length || this.#view.byteOffset !== 4 * index)
      this.#view = heap.subarray(index, index + length);
    out.set(this.#view);
    return out;
  }
}
