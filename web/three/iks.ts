// Turns CCDIKSolver's `iks` into limits and handles.
import * as read from '../api/arguments.js';
import type { Handle, Joint } from '../api/types.js';
import { limitsOf } from './link-limits.js';
import type { Ik, Object3D } from './objects.js';

const IK_KEYS = ['target', 'effector', 'links', 'blendFactor', 'iteration', 'minAngle', 'maxAngle'];
const LINK_KEYS = ['index', 'enabled', 'limitation', 'rotationMin', 'rotationMax'];
/** What an entry weighs against a later one that turns the same bones. In three.js the later has the last word. */
const EARLIER_WEIGHT = 0.01;

export interface Chain {
  ik: Ik;
  /** The joints that it turns. */
  links: number[];
  handle: Handle & { root: number; end: number };
}

/** A list that its owner may go on changing, as CCDIKSolver reads it anew in every update. */
export class Iks {
  readonly #list: readonly Ik[];
  readonly #bones: Object3D[];
  readonly #jointOf: Map<Object3D, number>;
  /** Each entry, with its effector and its links' indices, as haveChanged() last saw them. */
  readonly #seen: (Ik | number)[] = [];

  constructor(iks: unknown, bones: Object3D[], jointOf: Map<Object3D, number>) {
    this.#list = iks as Ik[];
    this.#bones = bones;
    this.#jointOf = jointOf;
  }

  #boneAt(index: unknown, what: string): Object3D {
    const bones = this.#bones;
    return (
      bones[read.integer(index, what)] ?? read.refuse(what, `the index of one of the ${bones.length} bones`, index)
    );
  }

  #jointAt(index: unknown, what: string): number {
    return this.#jointOf.get(this.#boneAt(index, what)) as number;
  }

  targetOf({ target }: Ik): Object3D {
    return this.#boneAt(target, "an ik's target");
  }

  /** Whether an entry, an effector or a link has come, gone or been switched since the last call. Allocates nothing. */
  haveChanged(): boolean {
    const seen = this.#seen;
    let at = 0;
    let differs = false;
    for (let i = 0; i < this.#list.length; i++) {
      const ik = this.#list[i];
      const { effector, links } = ik;
      differs ||= seen[at] !== ik || seen[at + 1] !== effector;
      seen[at++] = ik;
      seen[at++] = effector;
      for (let l = 0; l < links.length && links[l].enabled !== false; l++) {
        differs ||= seen[at] !== links[l].index;
        seen[at++] = links[l].index;
      }
    }
    differs ||= seen.length !== at;
    if (differs) seen.length = at;
    return differs;
  }

  /** Gives the joints their links' limits, and holds still those that a chain passes over. */
  prepare(joints: Joint[]): void {
    const chains = this.chains(joints);
    const turning = new Set<number>();
    for (const link of Array.from(this.#list).flatMap(({ links }) => Array.from(links))) {
      const bone = this.#bones[link.index];
      const joint = this.#jointOf.get(bone);
      if (joint === undefined) continue; // It follows a link that is off, where three.js does not look either.
      joints[joint].limits = limitsOf(link, bone) ?? joints[joint].limits;
      turning.add(joint);
    }
    for (const { handle } of chains) {
      for (let j = joints[handle.end].parent; j > handle.root; j = joints[j].parent)
        if (!turning.has(j)) joints[j].posable = false;
    }
  }

  /** One for each entry that turns anything. */
  chains(joints: readonly Joint[]): Chain[] {
    const chains = read
      .listOf((item, what): Chain => {
        const ik = read.record(item, what, IK_KEYS, true) as unknown as Ik;
        this.#boneAt(ik.target, `${what}.target`);
        const end = this.#jointAt(ik.effector, `${what}.effector`);
        const given = read.listOf((link, name) => read.record(link, name, LINK_KEYS, true))(ik.links, `${what}.links`);
        const off = given.findIndex(({ enabled }) => enabled === false);
        const links = (off < 0 ? given : given.slice(0, off)).map(({ index }, l) =>
          this.#jointAt(index, `${what}.links[${l}].index`),
        );
        return { ik, links, handle: { solver: 'multiChain', root: Math.min(end, ...links), end } };
      })(this.#list, 'iks')
      .filter(({ handle }) => handle.root !== handle.end);

    const isCarried = ({ handle }: Chain, by: Chain): boolean => {
      for (let j = joints[handle.root].parent; j >= 0; j = joints[j].parent) if (by.links.includes(j)) return true;
      return false;
    };
    for (const [c, chain] of chains.entries()) {
      const shares = (other: Chain): boolean => other !== chain && other.links.some((j) => chain.links.includes(j));
      chain.handle.weight = EARLIER_WEIGHT ** Math.min(chains.slice(c).filter(shares).length, 2);
      // Multi-chain IK would pull the chain above towards this one's target too, as a toe would its leg.
      if (!chains.some(shares) && chains.some((other) => isCarried(chain, other)))
        Object.assign(chain.handle, { solver: 'ccd', fromPose: true });
    }
    return chains;
  }
}
