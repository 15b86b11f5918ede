// Finds the bones in whatever a program has of a character, and describes them as joints.
import * as read from '../api/arguments.js';
import type { Joint } from '../api/types.js';
import type { Matrix4, Object3D, Placed } from './objects.js';

/** Of three-vrm's VRMHumanoid. */
interface VrmHumanoid {
  autoUpdateHumanBones: boolean;
  normalizedHumanBones: Record<string, { node: Object3D } | undefined>;
  normalizedHumanBonesRoot: Object3D;
  rawHumanBones: Record<string, { node: Object3D } | undefined>;
  update(): void;
}

export interface RigSource {
  /** What all the bones hang from, if anything. It is joint 0. */
  base: Object3D | null;
  /** The character's own origin, which is on the floor of its animation. It is the base, or above it. */
  origin: Object3D | null;
  /** The other joints, parents first. */
  objects: Object3D[];
  /** The poses that may be its rest pose, the likeliest first. */
  restPoses: Map<Object3D, Placed>[];
  humanoidNames: Map<Object3D, string>;
  /** Those that the bones may move. */
  meshes: Object3D[];
  /** Set if the objects are its normalized bones. */
  vrm?: VrmHumanoid;
}

function descendants(object: Object3D): Object3D[] {
  const all: Object3D[] = [];
  object.traverse((part) => all.push(part));
  return all;
}

function isWithin(object: Object3D | null, ancestor: Object3D | null): boolean {
  while (object && object !== ancestor) object = object.parent;
  return object === ancestor;
}

function commonAncestor(objects: (Object3D | null)[]): Object3D | null {
  let ancestor = objects[0];
  for (const object of objects) while (ancestor && !isWithin(object, ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

const copyOf = ({ position, quaternion, scale }: Placed): Placed => ({
  position: position.clone(),
  quaternion: quaternion.clone(),
  scale: scale.clone(),
});

/** The pose that the largest skin was bound in, which stays known while the bones are being animated. */
function bindPose(objects: Object3D[], meshes: Object3D[]): Map<Object3D, Placed> | undefined {
  const ours = new Set(objects);
  const [skin] = meshes
    .flatMap(({ skeleton }) => (skeleton && ours.has(skeleton.bones[0]) ? [skeleton] : []))
    .sort((a, b) => b.bones.length - a.bones.length);
  if (!skin) return undefined;
  const inverses = new Map(skin.bones.map((bone, b) => [bone, skin.boneInverses[b]]));
  const worlds = new Map<Object3D | null, Matrix4>();
  const pose = new Map<Object3D, Placed>();
  for (const object of objects) {
    const parent = worlds.get(object.parent) ?? object.matrixWorld.clone().identity();
    const local = copyOf(object);
    const world =
      inverses.get(object)?.clone().invert() ??
      parent.clone().multiply(parent.clone().compose(local.position, local.quaternion, local.scale));
    parent.clone().invert().multiply(world).decompose(local.position, local.quaternion, local.scale);
    worlds.set(object, world);
    pose.set(object, local);
  }
  return pose;
}

/** `given` is a model, a SkinnedMesh, a root bone, what GLTFLoader gives, or three-vrm's VRM. */
export function rigSourceOf(given: unknown): RigSource {
  type Loaded = { scene?: Object3D; humanoid?: VrmHumanoid; userData?: { vrm?: Loaded } };
  const loaded = read.record(given, 'object') as Loaded;
  const isObject = 'traverse' in loaded;
  const humanoid = isObject ? undefined : (loaded.userData?.vrm ?? loaded).humanoid;
  const vrm = humanoid?.autoUpdateHumanBones ? humanoid : undefined;
  const object = vrm?.normalizedHumanBonesRoot ?? (isObject ? (loaded as Object3D) : loaded.scene);
  if (typeof object?.traverse !== 'function')
    return read.refuse('object', 'a model, a SkinnedMesh, a bone or a VRM', given);

  const named = Object.entries(vrm?.normalizedHumanBones ?? humanoid?.rawHumanBones ?? {});
  const humanoidNames = new Map(named.flatMap(([name, bone]) => (bone ? [[bone.node, name] as const] : [])));
  const inside = (object.skeleton?.bones ?? [object]).filter((top, _, all) => !all.includes(top.parent as Object3D));
  const all = [...new Set(inside.flatMap(descendants))];
  let bones = all.filter((part) => part.isBone || humanoidNames.has(part));
  // A rig of plain objects. The one that was given is among them unless it only holds the others.
  if (bones.length === 0) bones = all.slice(all.length > 1 && (object.isGroup || object.children.length === 1) ? 1 : 0);

  const base = commonAncestor(bones.map(({ parent }) => parent));
  const needed = new Set<Object3D>();
  for (const bone of bones) {
    const path: Object3D[] = [];
    for (let at: Object3D | null = bone; at && at !== base && !needed.has(at); at = at.parent) path.unshift(at);
    for (const step of path) needed.add(step);
  }
  const objects = [...needed];

  const present = new Map(objects.map((part) => [part, copyOf(part)]));
  const restPoses = [present];
  // Normalized bones rest unturned. A skin may lie beside the bones, or beside their parent.
  if (vrm) for (const { quaternion } of present.values()) quaternion.fromArray([0, 0, 0, 1], 0);
  const around = object.isBone ? (base?.parent ?? base ?? object) : object;
  const meshes = descendants(around).filter(({ isMesh }) => isMesh);
  const bound = bindPose(objects, meshes);
  if (bound) restPoses.unshift(bound);
  return { base, origin: commonAncestor([base, object]) ?? base, objects, restPoses, humanoidNames, meshes, vrm };
}

const transformOf = ({ position: p, quaternion: q, scale: s }: Placed) =>
  ({ translation: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w], scale: [s.x, s.y, s.z] }) as const;

export function presentPoseOf({ objects }: RigSource): Record<'translations' | 'rotations' | 'scales', number[]> {
  const locals = objects.map(transformOf);
  return {
    translations: [0, 0, 0, ...locals.flatMap(({ translation }) => translation)],
    rotations: [0, 0, 0, 1, ...locals.flatMap(({ rotation }) => rotation)],
    scales: [1, 1, 1, ...locals.flatMap(({ scale }) => scale)],
  };
}

/** With the names that their file gave them: three.js drops the dots of `hand.L`, which tell its side. */
export function jointsOf({ objects, humanoidNames }: RigSource, rest: Map<Object3D, Placed>): Joint[] {
  const jointOf = new Map<Object3D | null, number>(objects.map((object, j) => [object, j + 1]));
  const hasBones = objects.some(({ isBone }) => isBone);
  const joints = objects.map((object) => ({
    name: typeof object.userData?.name === 'string' ? object.userData.name : object.name.replace(/^Normalized_/, ''),
    parent: jointOf.get(object.parent) ?? 0,
    ...transformOf(rest.get(object) as Placed),
    humanoid: humanoidNames.get(object),
    posable: !hasBones || object.isBone === true || humanoidNames.has(object),
  }));
  return [Object.assign({ parent: -1 }, { posable: false }), ...joints];
}
