// Watches an element's downloads, so that the user can cancel one and nothing need wait on one that has stalled.
import { LimberError } from '../api/error.js';
import { add, addButton } from './dom.js';

/** Quicker downloads come and go without a card. */
const OFFER_MILLISECONDS = 700;
const STALL_MILLISECONDS = 2000;

const CANCELLED = 'the download was cancelled';

const cancellation = (): LimberError => new LimberError('missing-resource', CANCELLED);

export const isCancellation = (error: unknown): boolean => error instanceof LimberError && error.message === CANCELLED;

export interface Download {
  /** Call when bytes arrive. `words` say how far it is. */
  report(words: string): void;
  end(): void;
}

export class Downloads {
  readonly #host: HTMLElement & { ui: string };
  readonly #cards: HTMLElement;
  readonly #running = new Set<AbortController>();
  readonly #stalled = new Set<AbortController>();
  #impatientWaiters = 0;

  /** `host` gets a 'stalled' event when a download has brought nothing for a while. */
  constructor(host: HTMLElement & { ui: string }, frame: HTMLElement) {
    this.#host = host;
    this.#cards = add(frame, 'div', { className: 'banner downloads' });
  }

  /** Cancelling aborts `life` with a LimberError. */
  begin(words: string, life: AbortController): Download {
    const card = add(this.#cards, 'div', { className: 'row', hidden: true });
    const label = add(card, 'p');
    addButton(card, 'Cancel', () => life.abort(cancellation()));
    const offer = setTimeout(() => (card.hidden = this.#host.ui === 'none'), OFFER_MILLISECONDS);
    let stall: number | undefined;
    const report = (progress: string): void => {
      label.textContent = progress;
      this.#stalled.delete(life);
      clearTimeout(stall);
      stall = setTimeout(() => this.#onStall(life), STALL_MILLISECONDS);
    };
    const end = (): void => {
      for (const timer of [offer, stall]) clearTimeout(timer);
      for (const downloads of [this.#running, this.#stalled]) downloads.delete(life);
      card.remove();
    };
    this.#running.add(life);
    report(words);
    return { report, end };
  }

  cancel(): void {
    for (const life of this.#running) life.abort(cancellation());
  }

  /** Cancels any download that is or gets stalled, until `turn` resolves. */
  async cancelStalledUntil(turn: Promise<void>): Promise<void> {
    for (const life of this.#stalled) life.abort(cancellation());
    this.#impatientWaiters++;
    await turn;
    this.#impatientWaiters--;
  }

  /** Settles as `work` does, or resolves as soon as a download is stalled. */
  unlessStalled(work: Promise<void>): Promise<void> {
    if (this.#stalled.size > 0) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const onStall = (): void => resolve();
      this.#host.addEventListener('stalled', onStall);
      void work.then(resolve, reject).finally(() => this.#host.removeEventListener('stalled', onStall));
    });
  }

  #onStall(life: AbortController): void {
    if (this.#impatientWaiters > 0) return life.abort(cancellation());
    this.#stalled.add(life);
    this.#host.dispatchEvent(new Event('stalled'));
  }
}
