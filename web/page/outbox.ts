// Holds each entry until the shelf has it, trying again for as long as that fails.
import { isFull } from './connection.js';
import type { Entry, Shelf } from './shelf.js';

const FIRST_PAUSE_MILLISECONDS = 1000;
const LONGEST_PAUSE_MILLISECONDS = 30_000;

function warningOf(error: unknown): string {
  const advice = 'Use Save the scene, in the menu';
  if (isFull(error))
    return `This browser's storage is full, so your work is not being autosaved. ${advice}, or delete some Earlier work.`;
  if ((error as Error | undefined)?.name === 'VersionError')
    return `A newer Limber has taken over this browser's storage, so your work is not being autosaved. ${advice}, and reload.`;
  return `This browser's storage is blocked, so your work is not being autosaved. ${advice}.`;
}

export class Outbox {
  readonly #shelf: Shelf;
  readonly #warn: (message: string | undefined) => void;
  /** The latest state of each entry that is not stored yet. */
  readonly #unsaved = new Map<string, Entry>();
  readonly #errors = new Map<string, unknown>();
  #pauseMilliseconds = FIRST_PAUSE_MILLISECONDS;
  #timer: number | undefined;

  /** `warn` gets the reason why an edit is not stored, and undefined once all are. */
  constructor(shelf: Shelf, warn: (message: string | undefined) => void) {
    this.#shelf = shelf;
    this.#warn = warn;
  }

  /** Whether closing the page now would lose an edit. */
  get isAtRisk(): boolean {
    const isSlow = (entry: Entry): boolean => !entry.label.draft && !this.#shelf.canPutAtOnce(entry);
    return this.#errors.size > 0 || [...this.#unsaved.values()].some(isSlow);
  }

  add(entry: Entry): void {
    this.#unsaved.set(entry.label.id, entry);
    void this.#write(entry);
  }

  /** The state of an entry that is later than the shelf's, if there is one. */
  find(id: string): Entry | undefined {
    return this.#unsaved.get(id);
  }

  /** For an entry that is stored, or no longer wanted. */
  remove(id: string): void {
    this.#unsaved.delete(id);
    if (this.#errors.delete(id)) this.#report();
  }

  /** Tries what has failed again now. */
  retry(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const [id, entry] of this.#unsaved) if (this.#errors.has(id)) void this.#write(entry);
  }

  async #write(entry: Entry): Promise<void> {
    const { id, draft } = entry.label;
    // Only the latest state is ever tried again, so that an earlier one cannot land on top of it.
    const isLatest = (): boolean => this.#unsaved.get(id) === entry;
    try {
      await this.#shelf.put(entry).catch(async (error: unknown) => {
        if (isFull(error) && !draft) await this.#shelf.makeRoom().catch(() => {});
        if (isLatest()) await this.#shelf.put(entry);
      });
      if (isLatest()) this.remove(id);
    } catch (error) {
      if (!isLatest()) return;
      if (draft) return this.remove(id); // it holds nothing that could be lost
      this.#errors.set(id, error);
      this.#report();
    }
  }

  #report(): void {
    const errors = [...this.#errors.values()];
    this.#warn(errors.length > 0 ? warningOf(errors.at(-1)) : undefined);
    if (errors.length === 0) {
      this.#pauseMilliseconds = FIRST_PAUSE_MILLISECONDS;
    } else if (this.#timer === undefined) {
      this.#timer = setTimeout(() => this.retry(), this.#pauseMilliseconds);
      this.#pauseMilliseconds = Math.min(2 * this.#pauseMilliseconds, LONGEST_PAUSE_MILLISECONDS);
    }
  }
}
