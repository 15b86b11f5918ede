// The database of release 0.1, which keeps each autosave as one file. It is emptied into the shelf and never upgraded,
// so a tab of that release which is still open goes on saving, and cannot keep this one waiting.
import { Connection, isFull, outcomeOf } from './connection.js';
import { nameOf, splitFile } from './scene-parts.js';
import type { Label, Picture, Shelf } from './shelf.js';

interface FirstLabel {
  id: string;
  savedAt: number;
  picture?: Blob;
}

const labelIn = (transaction: IDBTransaction, id: string): Promise<FirstLabel | undefined> =>
  outcomeOf(transaction.objectStore('labels').get(id) as IDBRequest<FirstLabel | undefined>);

export class FirstShelf {
  readonly #connection = new Connection(() => {
    const request = indexedDB.open('limber');
    request.onupgradeneeded = (): void => request.transaction?.abort(); // where there is none, none is made
    return request;
  });

  /** None if the database is not there. That release gave no names. */
  async labels(): Promise<Label[]> {
    const read = async (transaction: IDBTransaction): Promise<Label[]> => {
      const ids = await outcomeOf(transaction.objectStore('scenes').getAllKeys());
      const labels = (await outcomeOf(transaction.objectStore('labels').getAll())) as FirstLabel[];
      return labels.filter(({ id }) => ids.includes(id)).map(({ id, savedAt }) => ({ id, savedAt, name: 'Scene' }));
    };
    return this.#connection.run('readonly', read).catch(() => []);
  }

  file(id: string): Promise<Uint8Array | undefined> {
    return this.#connection.run('readonly', (transaction) =>
      outcomeOf(transaction.objectStore('scenes').get(id) as IDBRequest<Uint8Array | undefined>),
    );
  }

  /** It may be older than the scene, so it has no time. */
  async picture(id: string): Promise<Picture | undefined> {
    const label = await this.#connection.run('readonly', (transaction) => labelIn(transaction, id));
    const bytes = await label?.picture?.arrayBuffer().catch(() => undefined);
    return bytes && { savedAt: 0, png: new Uint8Array(bytes) };
  }

  /** Unless its tab has saved it again since. */
  delete({ id, savedAt }: Label): Promise<void> {
    return this.#connection.run('readwrite', async (transaction) => {
      if ((await labelIn(transaction, id))?.savedAt !== savedAt) return;
      for (const store of ['labels', 'scenes']) transaction.objectStore(store).delete(id);
    });
  }

  /** Each entry is deleted only once the shelf has it, so this may be cut short anywhere. What cannot move stays. */
  async moveTo(shelf: Shelf): Promise<void> {
    for (const label of await this.labels()) {
      try {
        const file = await this.file(label.id);
        if (!file) continue;
        const scene = await splitFile(file);
        await shelf.adopt({ label: { ...label, name: nameOf(scene.head) }, scene }, await this.picture(label.id));
        await this.delete(label);
      } catch (error) {
        if (isFull(error)) return;
      }
    }
  }
}
