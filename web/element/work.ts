// What Limber's own page needs of a viewer to autosave its work. This is no part of the element's public API.
import type { ScenePart, SceneSplitter } from '#wasm/limber-viewer.js';
import type { Running } from './requests.js';

/** The element's property that holds its Work. It is a registered symbol, as the page is bundled apart. */
export const WORK = Symbol.for('limber.work');

/** A saved scene in pieces: see src/io/saved/splitter.h. A part that has not changed is the same array as before. */
export interface SplitScene {
  head: string;
  clips: Uint8Array[];
  buffers: Uint8Array[];
}

export interface Restorable {
  /** A saved scene. Without one, `name` is a built-in figure's. */
  file?: Uint8Array;
  name: string;
  /** Called as soon as it is on screen, before any event tells of that. */
  onShown?: () => void;
}

type Load = (step: (running: Running, signal: AbortSignal) => Promise<void>) => Promise<void>;

export class Work {
  readonly #running: () => Running | undefined;
  readonly #load: Load;
  #splitter: SceneSplitter | undefined;
  #parts = new Map<number, Uint8Array>();

  constructor(running: () => Running | undefined, load: Load) {
    this.#running = running;
    this.#load = load;
  }

  /** Numbers each file, link or figure that is opened, and follows undo and redo from one to another. 0 is none. */
  get opening(): number {
    const mount = this.#running()?.mount;
    return mount?.wasm.openingNumber(mount.viewer) ?? 0;
  }

  /** Of the file or the built-in figure that is on screen. */
  get name(): string | undefined {
    return this.#running()?.opener.name;
  }

  /** Whether the scene differs from what was opened by more than looking at it does. */
  get isEdited(): boolean {
    const mount = this.#running()?.mount;
    return mount?.wasm.isEdited(mount.viewer) ?? false;
  }

  /** Whether an edit is under way, which may yet be taken back. */
  get isEditing(): boolean {
    const mount = this.#running()?.mount;
    return mount?.wasm.isEditing(mount.viewer) ?? false;
  }

  /** Needs something to be open. */
  split(): SplitScene {
    const { mount } = this.#running() as Running;
    if (!this.#splitter) {
      this.#splitter = new mount.wasm.SceneSplitter();
      mount.signal.addEventListener('abort', () => (this.#splitter = void this.#splitter?.delete()));
    }
    const { head, clips, buffers } = this.#splitter.split(mount.viewer);
    const before = this.#parts;
    this.#parts = new Map();
    const keep = ({ id, isNew, bytes }: ScenePart): Uint8Array => {
      const kept = isNew ? bytes : (before.get(id) as Uint8Array);
      this.#parts.set(id, kept);
      return kept;
    };
    return { head: head as string, clips: clips.map(keep), buffers: buffers.map(keep) };
  }

  /** Shows it in place of whatever is there, after any loads under way. Undefined opens nothing. */
  restore(content: Promise<Restorable | undefined>, canBeUndone: boolean): Promise<void> {
    content.catch(() => {}); // it is awaited only when its turn comes
    return this.#load(async ({ opener }, signal) => {
      const found = await content;
      if (found && !signal.aborted) await opener.restore(found, canBeUndone, signal);
    });
  }
}
