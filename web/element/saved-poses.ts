// The user's own poses. The element only holds them: storing them is its page's business.
import * as read from '../api/arguments.js';
import { LimberError, messageOf } from '../api/error.js';
import { numbersOfPose } from '../api/posing-scene.js';
import type { Mount } from './mount.js';
import type { SavedPose } from './types.js';

export const MOST_POSES = 500;
export const LONGEST_NAME = 60;

/** A frozen copy. Its bones' names are checked once there is a viewer to know them. */
function readPose(value: unknown, what: string): SavedPose {
  const { name, bones, lift } = read.record(value, what);
  const trimmed = read.string(name, `${what}.name`).trim();
  if (trimmed === '' || trimmed.length > LONGEST_NAME)
    read.refuse(`${what}.name`, `from 1 to ${LONGEST_NAME} characters long`, name);
  const turns = Object.entries(read.record(bones, `${what}.bones`)).map(
    ([bone, turn]) => [bone, Object.freeze(read.quat(turn, `${what}.bones.${bone}`))] as const,
  );
  return Object.freeze({
    name: trimmed,
    bones: Object.freeze(Object.fromEntries(turns)),
    lift: read.number(lift ?? 0, `${what}.lift`),
  });
}

function checkCount(count: number): void {
  if (count > MOST_POSES)
    throw new LimberError('invalid-argument', `that would make ${count} saved poses, but the most is ${MOST_POSES}`);
}

function readPoses(value: unknown, what: string, mount: Mount | undefined): SavedPose[] {
  if (Array.isArray(value)) checkCount(value.length);
  const poses = read.listOf(readPose)(value, what);
  for (const pose of poses) mount?.wasm.checkHumanoidPose(numbersOfPose(mount.wasm, pose));
  return poses;
}

const numbered = (name: string, number: number): string =>
  number === 1 ? name : `${name.slice(0, LONGEST_NAME - 4).trimEnd()} ${number}`;

const isSamePose = (a: SavedPose, b: SavedPose): boolean =>
  a.lift === b.lift && JSON.stringify(a.bones) === JSON.stringify(b.bones);

export class SavedPoses {
  readonly #host: EventTarget;
  readonly #mount: () => Mount | undefined;
  #list: readonly SavedPose[] = Object.freeze([]);

  /** `host` gets a 'savedposeschange' event for each change that the user makes. */
  constructor(host: EventTarget, mount: () => Mount | undefined) {
    this.#host = host;
    this.#mount = mount;
  }

  get list(): readonly SavedPose[] {
    return this.#list;
  }

  /** For the page. */
  replace(poses: unknown): void {
    this.#list = Object.freeze(readPoses(poses, 'savedPoses', this.#mount()));
    this.show();
  }

  /** Returns those that were new. One whose name another pose has is numbered, so that nothing is written over. */
  add(poses: unknown): SavedPose[] {
    const byName = new Map(this.#list.map((pose) => [pose.name, pose]));
    const added: SavedPose[] = [];
    for (const pose of readPoses(poses, 'poses', this.#mount())) {
      for (let number = 1; ; number++) {
        const name = numbered(pose.name, number);
        const known = byName.get(name);
        if (known && !isSamePose(known, pose)) continue;
        if (!known) byName.set(name, (added[added.length] = Object.freeze({ ...pose, name })));
        break;
      }
    }
    checkCount(this.#list.length + added.length);
    this.#change([...this.#list, ...added]);
    return added;
  }

  remove(names: readonly string[]): void {
    this.#change(this.#list.filter(({ name }) => !names.includes(name)));
  }

  /** Gives the list to the panel. */
  show(): void {
    const mount = this.#mount();
    if (!mount) return;
    mount.wasm.clearSavedPoses(mount.viewer);
    for (const pose of this.#list) {
      try {
        mount.wasm.addSavedPose(mount.viewer, pose.name, numbersOfPose(mount.wasm, pose));
      } catch (error) {
        mount.notify(`The saved pose "${pose.name}" cannot be used: ${messageOf(error)}`, 'warning');
      }
    }
    mount.update();
  }

  #change(list: SavedPose[]): void {
    const mount = this.#mount();
    mount?.wasm.showSavedPoses(mount.viewer);
    const hasChanged = list.length !== this.#list.length;
    this.#list = Object.freeze(list);
    this.show();
    if (hasChanged) this.#host.dispatchEvent(new Event('savedposeschange', { bubbles: true }));
  }
}
