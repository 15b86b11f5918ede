// Keeps an element's loads in order, and its `ready` promise true to them.

/** `signal` aborts once a later load has taken this one's place. */
export type Load = (signal: AbortSignal) => Promise<void>;

export class Loads {
  readonly #events: EventTarget;
  #ready!: Promise<void>;
  /** Set while `ready` is pending. */
  #settle: { resolve: () => void; reject: (error: unknown) => void } | undefined;
  #generation = new AbortController();
  #last: Promise<unknown> = Promise.resolve();

  /** `events` gets 'load' when the last load is done, and 'error' for each that fails. */
  constructor(events: EventTarget) {
    this.#events = events;
    this.#expect();
  }

  get ready(): Promise<void> {
    return this.#ready;
  }

  get isBusy(): boolean {
    return this.#settle !== undefined;
  }

  /** Gives up on every load so far. `ready` then waits for the next. */
  abandon(): void {
    this.#generation.abort();
    this.#generation = new AbortController();
    this.#last = Promise.resolve();
    this.#expect();
  }

  /** Runs after the loads before it. */
  add(load: Load): Promise<void> {
    this.#expect();
    const { signal } = this.#generation;
    const outcome = this.#last.then(() => (signal.aborted ? undefined : load(signal)));
    const finish = (error?: Error): void => {
      if (signal.aborted) return;
      const isLast = this.#last === done;
      if (isLast) {
        if (error) this.#settle?.reject(error);
        else this.#settle?.resolve();
        this.#settle = undefined;
      }
      if (error) this.#events.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
      else if (isLast) this.#events.dispatchEvent(new Event('load'));
    };
    const done: Promise<void> = outcome.then(() => finish(), finish);
    this.#last = done;
    return outcome;
  }

  #expect(): void {
    if (this.#settle) return;
    this.#ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
    this.#ready.catch(() => {}); // the 'error' event is enough for a page that does not await it
  }
}
