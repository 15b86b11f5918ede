// An IndexedDB database that is opened when it is needed, and again if the browser has closed it.

export const outcomeOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error ?? new Error('storage failed'));
  });

export const isFull = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';

/** It may await the transaction's own requests, and nothing else. If it throws, nothing is changed. */
type Body<T> = (transaction: IDBTransaction) => Promise<T>;

export class Connection {
  readonly #open: () => IDBOpenDBRequest;
  #database: IDBDatabase | undefined;
  #opening: Promise<IDBDatabase> | undefined;

  constructor(open: () => IDBOpenDBRequest) {
    this.#open = open;
  }

  /** Tries again if it fails, since a connection that has closed shows that only when it is used. */
  run<T>(mode: IDBTransactionMode, body: Body<T>): Promise<T> {
    return this.runOnce(mode, body).catch(() => this.runOnce(mode, body));
  }

  /** If the database is open, this starts before it returns, so that a page that is closing still gets it done. */
  async runOnce<T>(mode: IDBTransactionMode, body: Body<T>): Promise<T> {
    const database =
      this.#database ?? (await (this.#opening ??= this.#connect().finally(() => (this.#opening = undefined))));
    let transaction: IDBTransaction | undefined;
    try {
      const started = (transaction = database.transaction([...database.objectStoreNames], mode));
      const done = new Promise((resolve, reject) => {
        started.oncomplete = resolve;
        started.onabort = (): void => reject(started.error ?? new Error('storage failed'));
      });
      return (await Promise.all([body(started), done]))[0];
    } catch (error) {
      const cause = transaction?.error ?? error;
      try {
        transaction?.abort();
      } catch {
        // It has ended already.
      }
      if (!isFull(cause)) this.#close(database);
      throw cause;
    }
  }

  async #connect(): Promise<IDBDatabase> {
    const database = await outcomeOf(this.#open());
    database.onversionchange = database.onclose = (): void => this.#close(database);
    return (this.#database = database);
  }

  #close(database: IDBDatabase): void {
    database.close();
    if (this.#database === database) this.#database = undefined;
  }
}
