// Stores each edit as it is made. A tab writes only to entries that it made, so tabs never overwrite each other.
import { messageOf } from '../api/error.js';
import type { LimberViewer } from '../element/types.js';
import { type Restorable, type SplitScene, type Work, WORK } from '../element/work.js';
import type { Library } from './library.js';
import { Outbox } from './outbox.js';
import { hasLink, setPlace } from './place.js';
import { capitalised, hashOf, joinScene, nameOf, partsOf, stemOf } from './scene-parts.js';
import type { Label } from './shelf.js';
import { drawThumbnail } from './thumbnails.js';

/** The user's edits come as events. This is for those that a script makes, and for the entry's picture. */
const POLL_MILLISECONDS = 500;

/** What is kept of one opening of a file, a link or a figure. */
interface Subject {
  /** Undefined until the scene itself has to supply one. */
  name?: string;
  /** The entry that holds it, if any. */
  id?: string;
  /** How it is stored for as long as it is neither edited nor an entry's. */
  draft?: Label['draft'];
  /** The id under which its draft was written, which its first edit turns into an entry. */
  draftId?: string;
}

const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

export const workOf = (viewer: LimberViewer): Work => (viewer as unknown as Record<typeof WORK, Work>)[WORK];

export class Autosave {
  readonly #viewer: LimberViewer;
  readonly #work: Work;
  readonly #library: Library;
  readonly #outbox: Outbox;
  /** By opening, since undo and redo can bring any of them back. */
  readonly #subjects = new Map<number, Subject>();
  /** The entries that this tab may write to. */
  readonly #own = new Map<string, Label>();
  /** The scene as it was last dealt with. `head` is as it was last stored or opened. */
  #seen: { opening: number; editCount: number; head?: string } = { opening: 0, editCount: 0 };
  /** What the last 'replace' event announced. 'address' is the link in the page's address. */
  #coming: string | undefined;
  #sceneWarning: string | undefined;
  #linksLoading = 0;
  #polledEditCount = 0;
  #lacksPicture = false;
  #hasAskedToPersist = false;

  constructor(viewer: LimberViewer, library: Library) {
    this.#viewer = viewer;
    this.#work = workOf(viewer);
    this.#library = library;
    this.#outbox = new Outbox(library.shelf, (message) => viewer.setWarning('autosave', message));

    viewer.addEventListener('replace', (event) => this.#onReplace((event as CustomEvent<{ by: string }>).detail.by));
    for (const type of ['change', 'load', 'error']) viewer.addEventListener(type, () => this.#catchUp());
    // The menu's figures take the scene's place without warning, so the press that may choose one is the last chance.
    addEventListener('pointerdown', () => this.#work.isEditing || this.#catchUp(), true);
    setInterval(() => this.#poll(), POLL_MILLISECONDS);
    addEventListener('pagehide', () => this.#leave());
    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.#leave();
      this.#outbox.retry();
    });
    addEventListener('beforeunload', (event) => this.#outbox.isAtRisk && event.preventDefault());
  }

  /** The entry that is on screen, if any. */
  get shownId(): string | undefined {
    return this.#subjects.get(this.#seen.opening)?.id;
  }

  /** A link is not the visitor's work until it is edited, and until then the address is all that keeps it. */
  async openAddressLink(): Promise<void> {
    this.#linksLoading++;
    await this.#viewer.open(location.hash).catch(() => {});
    this.#linksLoading--;
  }

  /** Lets this tab go on writing to an entry that it made before it was reloaded. */
  claim(label: Label): void {
    this.#own.set(label.id, label);
  }

  /** Opens an entry or a draft, or else the default figure for null. The viewer reports any failure. */
  open(wanted: Promise<Label | null | undefined>, how: { canBeUndone: boolean; keepsLink: boolean }): Promise<void> {
    const read = async (): Promise<Restorable | undefined> => {
      const label = await wanted;
      if (label === undefined) return undefined;
      const onShown = (): void => {
        const subject = label?.draft ? { name: label.name, draft: label.draft } : { name: label?.name, id: label?.id };
        this.#arrive(subject, how.keepsLink && hasLink());
      };
      if (label === null) return { name: 'mannequin', onShown };
      const unsaved = this.#outbox.find(label.id);
      const file = await (unsaved ? joinScene(unsaved.scene) : this.#library.file(label));
      return { file, name: `${label.name}.limber`, onShown };
    };
    return this.#work.restore(read(), how.canBeUndone).catch(() => {});
  }

  /** If the entry is on screen it stays there, and its next edit makes a new one. */
  async delete(label: Label): Promise<void> {
    await this.#library.delete(label);
    this.#own.delete(label.id);
    this.#outbox.remove(label.id);
    for (const subject of this.#subjects.values()) if (subject.id === label.id) subject.id = undefined;
    this.#outbox.retry();
    this.#library.migrate();
  }

  /** Brings the picture of the entry on screen up to date. */
  async updatePicture(): Promise<void> {
    this.#catchUp();
    const label = this.#own.get(this.shownId ?? '');
    if (!this.#lacksPicture || !label) return;
    this.#lacksPicture = false;
    const { editCount } = this.#viewer;
    try {
      const png = await drawThumbnail(this.#viewer);
      if (editCount === this.#viewer.editCount)
        await this.#library.shelf.putPicture(label.id, { savedAt: label.savedAt, png });
    } catch {
      // Earlier work draws the pictures that are missing.
    }
  }

  #onReplace(by: string): void {
    if (by !== 'figure') this.#leave(); // a built-in figure is already there by now
    this.#coming = by === 'link' && this.#linksLoading > 0 ? 'address' : by;
  }

  /** Waits for the scene to hold still, so that nothing is written during a drag or while a clip plays. */
  #poll(): void {
    const { editCount } = this.#viewer;
    if (editCount === this.#polledEditCount && !this.#work.isEditing) void this.updatePicture();
    this.#polledEditCount = editCount;
  }

  #catchUp(): void {
    const { opening, name } = this.#work;
    const { editCount } = this.#viewer;
    if (opening === 0 || (opening === this.#seen.opening && editCount === this.#seen.editCount)) return;
    if (!this.#subjects.has(opening)) {
      // The page starts with the default figure, while what it is really to show may still be on its way.
      if (this.#seen.opening === 0) this.#arrive({}, true);
      else if (this.#coming === 'address') this.#arrive({}, true);
      else if (this.#coming === 'file') this.#arrive({ name: name && stemOf(name), draft: 'file' }, false);
      else this.#arrive({ name: name && capitalised(name), draft: 'figure' }, false);
      if (!this.#work.isEdited) return;
    }
    const subject = this.#subjects.get(opening) as Subject;
    const hasReturned = opening !== this.#seen.opening;
    this.#seen = { opening, editCount };
    if (this.#own.has(subject.id ?? '') || this.#work.isEdited) {
      this.#saveEdit(subject);
    } else if (hasReturned) {
      subject.draft ??= 'figure';
      this.#arrive(subject, false);
    }
  }

  /** Large parts are hashed now, and a new model is stored now, so that the first edit is as quick as any other. */
  #arrive(subject: Subject, keepsAddress: boolean): void {
    const { opening } = this.#work;
    this.#subjects.set(opening, subject);
    this.#coming = undefined;
    this.#lacksPicture = false;
    const scene = this.#split();
    this.#seen = { opening, editCount: this.#viewer.editCount, head: scene?.head };
    if (scene) partsOf(scene).forEach(hashOf);
    if (scene && subject.draft && !subject.id) {
      const name = (subject.name ||= nameOf(scene.head));
      const id = (subject.draftId ??= newId());
      this.#outbox.add({ label: { id, name, savedAt: Date.now(), draft: subject.draft }, scene });
    }
    const id = subject.id ?? subject.draftId ?? null;
    if (!keepsAddress) setPlace({ id, isOwn: this.#own.has(id ?? '') });
  }

  #saveEdit(subject: Subject): void {
    const scene = this.#split();
    if (!scene) return;
    if (!subject.id || !this.#own.has(subject.id)) subject.id = subject.draftId ?? newId();
    subject.draftId = undefined;
    const label = { id: subject.id, name: (subject.name ||= nameOf(scene.head)), savedAt: Date.now() };
    this.#own.set(label.id, label);
    this.#outbox.add({ label, scene });
    this.#seen.head = scene.head;
    this.#lacksPicture = true;
    setPlace({ id: label.id, isOwn: true });
    // Some browsers ask the user, so this waits until there is something to keep. Without HTTPS there is no such call.
    if (!this.#hasAskedToPersist) (navigator.storage as StorageManager | undefined)?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  /** Moving the camera is no edit, so it is stored only now. */
  #leave(): void {
    this.#catchUp();
    const label = this.#own.get(this.shownId ?? '');
    const scene = label && this.#split();
    if (!scene || scene.head === this.#seen.head) return;
    this.#seen.head = scene.head;
    this.#outbox.add({ label, scene });
  }

  #split(): SplitScene | undefined {
    let scene: SplitScene | undefined;
    let warning: string | undefined;
    try {
      scene = this.#work.split();
    } catch (error) {
      warning = `Your work is not being autosaved: ${messageOf(error)}.`;
    }
    // Later, as setting a warning makes the viewer pass on its events, which lead back here.
    if (warning !== this.#sceneWarning) queueMicrotask(() => this.#viewer.setWarning('autosave-scene', warning));
    this.#sceneWarning = warning;
    return scene;
  }
}
