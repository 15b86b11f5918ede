// Turns CCDIKSolver's `iks` into limits and handles.
import * as read from '../api/arguments.js';
import type { Handle, Joint, Limits } from '../api/types.js';
import type { Ik, Object3D, Vector } from './objects.js';

const AXES = ['x', 'y', 'z'] as const;

/** three.js bounds the bone's own Euler angles, so the limits' origin undoes the rest rotation. */
function limitsOf({ limitation, rotationMin, rotationMax }: Ik['links'][number], bone: Object3D): Limits | undefined {
  if (!limitation && !rotationMin && !rotationMax) return undefined;
  const { x, y, z, w } = bone.quaternion;
  const origin = [-x, -y, -z, w];
  const turns = AXES.map((axis) => !limitation || Math.abs(limitation[axis]) > 1e-6);
  if (limitation && turns.filter(Boolean).length > 1) {
    const length = Math.hypot(limitation.x, limitation.y, limitation.z);
    const frame = [0, -limitation.z, limitation.y, length + limitation.x]; // takes X to that axis
    return { min: [-180, 0, 0], max: [180, 0, 0], frame, origin };
  }
  const bound = (given: Vector | undefined, open: number): number[] =>
    AXES.map((axis, k) => (turns[k] ? Math.max(-720, Math.min(720, ((given?.[axis] ?? open) * 180) / Math.PI)) : 0));
  return { min: bound(rotationMin, -Math.PI), max: bound(rotationMax, Math.PI), origin };
}

export interface Chain {
  ik: Ik;
  target: Object3D;
  handle: Handle;
}

/** Gives the joints their links' limits, and holds still those that a chain passes over. */
export function chainsOf(iks: unknown, bones: Object3D[], jointOf: Map<Object3D, number>, joints: Joint[]): Chain[] {
  const boneAt: read.Read<Object3D> = (index, what) =>
    bones[read.integer(index, what)] ?? read.refuse(what, `the index of one of the ${bones.length} bones`, index);
  const turning = new Set<number>();
  const chains = read
    .listOf((item, what): Chain[] => {
      const ik = read.record(item, what) as unknown as Ik;
      const target = boneAt(ik.target, `${what}.target`);
      const end = jointOf.get(boneAt(ik.effector, `${what}.effector`)) as number;
      let root = end;
      read.listOf(read.record)(ik.links, `${what}.links`);
      for (const [i, link] of ik.links.entries()) {
        if (link.enabled === false) break;
        const bone = boneAt(link.index, `${what}.links[${i}].index`);
        const joint = jointOf.get(bone) as number;
        joints[joint].limits = limitsOf(link, bone) ?? joints[joint].limits;
        turning.add(joint);
        root = Math.min(root, joint);
      }
      return root === end ? [] : [{ ik, target, handle: { solver: 'multiChain', root, end } }];
    })(iks, 'iks')
    .flat();
  for (const { handle } of chains) {
    for (let j = joints[handle.end as number].parent; j > (handle.root as number); j = joints[j].parent)
      if (!turning.has(j)) Object.assign(joints[j], { posable: false });
  }
  return chains;
}
