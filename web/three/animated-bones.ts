// Carries bones to the core and back, and remembers what the animation had under each value that was solved.
import { BONE_STRIDE } from './character-core.js';
import type { Object3D, Quaternion, Vector3 } from './objects.js';

/** As Character::Change in the core. */
const TURNED = 1;
const MOVED = 2;
/** For each bone: its animated rotation and position, then its solved ones. */
const KEPT_STRIDE = 14;
const SOLVED = 7;

/**
 * A mixer leaves alone a bone that has no track, or whose track stands still. A bone that still has its solved value
 * is therefore read as its animated one, or each frame would build on the last.
 */
export class AnimatedBones {
  readonly #quaternions: Quaternion[];
  readonly #positions: Vector3[];
  readonly #scales: Vector3[];
  readonly #kept: Float64Array;
  /** Which of each bone's values are solved ones. */
  readonly #solved: Uint8Array;

  constructor(bones: readonly Object3D[]) {
    this.#quaternions = bones.map(({ quaternion }) => quaternion);
    this.#positions = bones.map(({ position }) => position);
    this.#scales = bones.map(({ scale }) => scale);
    this.#kept = new Float64Array(KEPT_STRIDE * bones.length);
    this.#solved = new Uint8Array(bones.length);
  }

  /** Forgets the solved values that something has written over, and gives the flags of those that remain. */
  #stillSolved(b: number): number {
    const kept = this.#kept;
    const k = KEPT_STRIDE * b + SOLVED;
    let flags = this.#solved[b];
    if (flags & TURNED) {
      const q = this.#quaternions[b];
      if (q.x !== kept[k] || q.y !== kept[k + 1] || q.z !== kept[k + 2] || q.w !== kept[k + 3]) flags &= ~TURNED;
    }
    if (flags & MOVED) {
      const p = this.#positions[b];
      if (p.x !== kept[k + 4] || p.y !== kept[k + 5] || p.z !== kept[k + 6]) flags &= ~MOVED;
    }
    return (this.#solved[b] = flags);
  }

  read(heap: Float32Array, first: number): void {
    const kept = this.#kept;
    for (let b = 0, at = first, k = 0; b < this.#scales.length; b++, at += BONE_STRIDE, k += KEPT_STRIDE) {
      const flags = this.#stillSolved(b);
      const q = this.#quaternions[b];
      const p = this.#positions[b];
      const s = this.#scales[b];
      heap[at + 1] = flags & TURNED ? kept[k] : q.x;
      heap[at + 2] = flags & TURNED ? kept[k + 1] : q.y;
      heap[at + 3] = flags & TURNED ? kept[k + 2] : q.z;
      heap[at + 4] = flags & TURNED ? kept[k + 3] : q.w;
      heap[at + 5] = flags & MOVED ? kept[k + 4] : p.x;
      heap[at + 6] = flags & MOVED ? kept[k + 5] : p.y;
      heap[at + 7] = flags & MOVED ? kept[k + 6] : p.z;
      heap[at + 8] = s.x;
      heap[at + 9] = s.y;
      heap[at + 10] = s.z;
    }
  }

  /** After read(). Only what was solved is written, so that the rest keeps its double precision. */
  write(heap: Float32Array, first: number): void {
    const kept = this.#kept;
    for (let b = 0, at = first, k = 0; b < this.#scales.length; b++, at += BONE_STRIDE, k += KEPT_STRIDE) {
      const now = heap[at] | 0;
      const was = this.#solved[b];
      if ((now | was) & TURNED) {
        const q = this.#quaternions[b];
        if (!(was & TURNED)) {
          kept[k] = q.x;
          kept[k + 1] = q.y;
          kept[k + 2] = q.z;
          kept[k + 3] = q.w;
        }
        for (let i = 0; i < 4; i++) kept[k + SOLVED + i] = heap[at + 1 + i];
        q.fromArray(kept, now & TURNED ? k + SOLVED : k);
      }
      if ((now | was) & MOVED) {
        const p = this.#positions[b];
        if (!(was & MOVED)) {
          kept[k + 4] = p.x;
          kept[k + 5] = p.y;
          kept[k + 6] = p.z;
        }
        for (let i = 4; i < 7; i++) kept[k + SOLVED + i] = heap[at + 1 + i];
        p.fromArray(kept, now & MOVED ? k + SOLVED + 4 : k + 4);
      }
      this.#solved[b] = now;
    }
  }

  /** Gives the bones back to the animation. */
  restore(): void {
    for (let b = 0; b < this.#scales.length; b++) {
      const flags = this.#stillSolved(b);
      if (flags & TURNED) this.#quaternions[b].fromArray(this.#kept, KEPT_STRIDE * b);
      if (flags & MOVED) this.#positions[b].fromArray(this.#kept, KEPT_STRIDE * b + 4);
    }
    this.#solved.fill(0);
  }
}
