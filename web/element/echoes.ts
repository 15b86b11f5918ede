// A page that keeps the pose in its own state writes back what it has just read, perhaps a moment later.
import type { Mount } from './mount.js';

/** More than a page falls behind by in a drag. */
const MOST_KEPT = 64;

/** Tells such a write from one that asks for something. */
export class Echoes {
  readonly #mount: Mount;
  /** What has been read since the user's last finished edit, with the edit count at that time. */
  #read: Map<string, number> | undefined;

  constructor(mount: Mount) {
    this.#mount = mount;
  }

  /** Call before the page is told of the user's edit. */
  expect(event: 'input' | 'change'): void {
    if (event === 'change' || !this.#read) this.#read = new Map();
  }

  /** Call as a load starts. What is written from then on is meant for the scene that it brings. */
  forget(): void {
    this.#read = undefined;
  }

  /** Call with each link or pose data that the page reads. */
  note(value: string): string {
    const read = this.#read?.set(value, this.#mount.viewer.editCount());
    if (read && read.size > MOST_KEPT) read.delete(read.keys().next().value as string);
    return value;
  }

  /** Whether the page read this after an edit, and only the camera or an edit that is under way has changed it since. */
  take(value: string): boolean {
    const { wasm, viewer } = this.#mount;
    const editCount = this.#read?.get(value);
    this.#read?.delete(value);
    return editCount !== undefined && (editCount === viewer.editCount() || wasm.isEditing(viewer));
  }
}
