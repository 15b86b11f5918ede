// Autosaves in the browser's IndexedDB. Every release must read what earlier ones stored: see docs/formats.md.
import type { SplitScene } from '../element/work.js';
import { Connection, outcomeOf } from './connection.js';
import { hashOf, joinScene, partsOf } from './scene-parts.js';

export interface Label {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** Set for what was only looked at, which is no entry of Earlier work. Only the newest draft is kept. */
  draft?: 'file' | 'figure';
}

export interface Entry {
  label: Label;
  scene: SplitScene;
}

export interface Picture {
  /** That of the label that it was drawn for. */
  savedAt: number;
  png: Uint8Array<ArrayBuffer>;
}

/** With the hashes of its parts. */
interface StoredLabel extends Label {
  clips: string[];
  buffers: string[];
}

const STORES_BY_ID = ['labels', 'heads', 'pictures'];
/** Up to this, writing parts that may be there already is better than waiting to hear whether they are. */
const FEW_BYTES = 2 ** 18;

const hashesIn = ({ clips, buffers }: StoredLabel): string[] => [...clips, ...buffers];
const get = <T>(transaction: IDBTransaction, store: string, key: string): Promise<T | undefined> =>
  outcomeOf(transaction.objectStore(store).get(key) as IDBRequest<T | undefined>);
const labelsIn = async (transaction: IDBTransaction): Promise<StoredLabel[]> =>
  ((await outcomeOf(transaction.objectStore('labels').getAll())) as StoredLabel[]).sort(
    (a, b) => b.savedAt - a.savedAt,
  );
const storedHashes = async (transaction: IDBTransaction): Promise<Set<string>> =>
  new Set((await outcomeOf(transaction.objectStore('parts').getAllKeys())) as string[]);

/** Writes the entry, with those of its parts that are not among `stored`, and ends the transaction. */
function write(transaction: IDBTransaction, { label, scene }: Entry, stored: ReadonlySet<string>): void {
  for (const [hash, part] of new Map(partsOf(scene).map((part) => [hashOf(part), part])))
    if (!stored.has(hash)) transaction.objectStore('parts').put(part, hash);
  transaction.objectStore('heads').put(scene.head, label.id);
  transaction
    .objectStore('labels')
    .put({ ...label, clips: scene.clips.map(hashOf), buffers: scene.buffers.map(hashOf) });
  transaction.commit();
}

export class Shelf {
  readonly #connection = new Connection(() => {
    const request = indexedDB.open('limber-2', 1);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore('labels', { keyPath: 'id' });
      for (const store of ['heads', 'parts', 'pictures']) request.result.createObjectStore(store);
    };
    return request;
  });
  /** The parts of the entry that this tab last opened or wrote. They are there, unless another tab has deleted it. */
  #held: ReadonlySet<string> = new Set();

  /** Newest first, drafts included. */
  labels(): Promise<Label[]> {
    return this.#connection.run('readonly', labelsIn);
  }

  /** As a `.limber` file; undefined if there is no such entry. */
  async file(id: string): Promise<Uint8Array | undefined> {
    const scene = await this.#connection.run('readonly', async (transaction) => {
      const label = await get<StoredLabel>(transaction, 'labels', id);
      if (!label) return undefined;
      const head = (await get<string>(transaction, 'heads', id)) as string;
      const parts = await Promise.all(hashesIn(label).map((hash) => get<Uint8Array>(transaction, 'parts', hash)));
      const found = parts.filter((part) => part !== undefined);
      if (found.length < parts.length)
        throw new Error(`a part of “${label.name}” is no longer in this browser's storage`);
      this.#held = new Set(hashesIn(label));
      return { head, clips: found.slice(0, label.clips.length), buffers: found.slice(label.clips.length) };
    });
    return scene && joinScene(scene);
  }

  /** Whether put() hands all of it to the browser before it returns, so that closing the tab cannot lose it. */
  canPutAtOnce({ scene }: Entry): boolean {
    const unknown = partsOf(scene).filter((part) => !this.#held.has(hashOf(part)));
    return unknown.reduce((sum, part) => sum + part.length, 0) <= FEW_BYTES;
  }

  /** It tries once. Whoever calls it tries again, with the entry as it is by then. */
  async put(entry: Entry): Promise<void> {
    const assumed = this.canPutAtOnce(entry) ? this.#held : undefined;
    const [before, stored] = await this.#connection.runOnce('readwrite', async (transaction) => {
      const found = Promise.all([get<StoredLabel>(transaction, 'labels', entry.label.id), storedHashes(transaction)]);
      found.catch(() => {}); // if writing throws, that is the error to report
      write(transaction, entry, assumed ?? (await found)[1]);
      return found;
    });
    const hashes = new Set(partsOf(entry.scene).map(hashOf));
    const isWhole = [...hashes].every((hash) => !assumed?.has(hash) || stored.has(hash));
    this.#held = isWhole ? hashes : new Set();
    if (!isWhole) throw new Error('another tab has deleted a part of the scene');
    const leavesParts = before && hashesIn(before).some((hash) => !hashes.has(hash));
    if (leavesParts || entry.label.draft) this.#sweep(olderDrafts).catch(() => {});
  }

  /** For an entry from an earlier release's database. Another tab may have brought over a later state of it. */
  adopt(entry: Entry, picture: Picture | undefined): Promise<void> {
    return this.#connection.run('readwrite', async (transaction) => {
      const before = await get<StoredLabel>(transaction, 'labels', entry.label.id);
      if (before && before.savedAt > entry.label.savedAt) return;
      if (picture) transaction.objectStore('pictures').put(picture, entry.label.id);
      write(transaction, entry, await storedHashes(transaction));
    });
  }

  picture(id: string): Promise<Picture | undefined> {
    return this.#connection.run('readonly', (transaction) => get<Picture>(transaction, 'pictures', id));
  }

  /** Does nothing if the entry has changed or gone since. */
  putPicture(id: string, picture: Picture): Promise<void> {
    return this.#connection.run('readwrite', async (transaction) => {
      const label = await get<StoredLabel>(transaction, 'labels', id);
      if (label?.savedAt === picture.savedAt) transaction.objectStore('pictures').put(picture, id);
    });
  }

  /** The draft goes too if it has the same model, as that would otherwise not be freed. */
  delete(id: string): Promise<void> {
    return this.#sweep((labels) => {
      const hashes = labels.filter((label) => label.id === id).flatMap(hashesIn);
      const sharesParts = (label: StoredLabel): boolean => hashesIn(label).some((hash) => hashes.includes(hash));
      return labels.filter((label) => label.id === id || (label.draft && sharesParts(label)));
    });
  }

  /** Frees all that holds no edit. */
  makeRoom(): Promise<void> {
    return this.#sweep((labels) => labels.filter(({ draft }) => draft));
  }

  /** Deletes the chosen entries, and every part that no other has. It writes nothing, so it works on a full disk. */
  #sweep(choose: (newestFirst: StoredLabel[]) => StoredLabel[]): Promise<void> {
    return this.#connection.run('readwrite', async (transaction) => {
      const labels = await labelsIn(transaction);
      const chosen = choose(labels);
      for (const { id } of chosen) for (const store of STORES_BY_ID) transaction.objectStore(store).delete(id);
      const used = new Set(labels.filter((label) => !chosen.includes(label)).flatMap(hashesIn));
      for (const hash of await storedHashes(transaction))
        if (!used.has(hash)) transaction.objectStore('parts').delete(hash);
      this.#held = new Set([...this.#held].filter((hash) => used.has(hash)));
    });
  }
}

function olderDrafts(newestFirst: StoredLabel[]): StoredLabel[] {
  return newestFirst.filter(({ draft }) => draft).slice(1);
}
