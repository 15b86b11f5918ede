// All that this browser has autosaved, whichever release's database it is in.
import { FirstShelf } from './first-shelf.js';
import { type Label, type Picture, Shelf } from './shelf.js';

export class Library {
  readonly shelf = new Shelf();
  readonly #firstShelf = new FirstShelf();
  #migration = Promise.resolve();

  /** Newest first, drafts included. None if storage is blocked. */
  async labels(): Promise<Label[]> {
    // In the order in which an entry moves, so that one that is moving is not missed.
    const all = [...(await this.#firstShelf.labels()), ...(await this.shelf.labels().catch(() => []))];
    all.sort((a, b) => a.savedAt - b.savedAt);
    return [...new Map(all.map((label) => [label.id, label])).values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** As a `.limber` file. What is in both databases is the same in both, or later in the first. */
  async file({ id, name }: Label): Promise<Uint8Array> {
    const file = (await this.#firstShelf.file(id).catch(() => undefined)) ?? (await this.shelf.file(id));
    if (!file) throw new Error(`“${name}” has been deleted from this browser's storage`);
    return file;
  }

  async picture({ id }: Label): Promise<Picture | undefined> {
    const none = (): undefined => undefined;
    return (await this.shelf.picture(id).catch(none)) ?? this.#firstShelf.picture(id).catch(none);
  }

  async delete({ id }: Label): Promise<void> {
    await this.#migration; // or it might bring the entry back
    const unmoved = (await this.#firstShelf.labels()).find((label) => label.id === id);
    if (unmoved) await this.#firstShelf.delete(unmoved);
    // On a full disk, the shelf may not exist yet.
    await this.shelf.delete(id).catch((error: unknown) => {
      if (!unmoved) throw error;
    });
  }

  /** Moves what an earlier release stored to the shelf, as far as there is room. */
  migrate(): void {
    this.#migration = this.#migration.then(() => this.#firstShelf.moveTo(this.shelf));
  }
}
