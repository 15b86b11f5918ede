// Joints and skeletons, between their public form and the bindings'.
import * as read from './arguments.js';
import type { Read } from './arguments.js';
import { LimberError } from './error.js';
import type { JointInfo } from './types.js';
import { FrameCalls } from './frame-calls.js';
import type { Native, Wasm } from './wasm.js';

const ZERO: Native.Vec3 = [0, 0, 0];
const IDENTITY: Native.Quat = [0, 0, 0, 1];

export const TRANSFORM_KEYS = ['translation', 'rotation', 'scale'];
/** What updateJoint() can change. */
export const SETTING_KEYS = ['name', 'humanoid', 'limits', 'translationLimits', 'stiffness'];
export const JOINT_KEYS = [...SETTING_KEYS, ...TRANSFORM_KEYS, 'parent', 'tip', 'posable', 'node'];
const LIMIT_KEYS = ['min', 'max', 'swing', 'twist', 'frame', 'origin'];

const range = (value: unknown, what: string, keys = ['min', 'max']): Native.Range3 => {
  const { min, max } = read.record(value, what, keys);
  return { min: read.vec3(min, `${what}.min`), max: read.vec3(max, `${what}.max`) };
};

function readLimits(wasm: Wasm, value: unknown, what: string): Native.Limits {
  const none = {
    kind: wasm.LimitKind.none,
    range: { min: ZERO, max: ZERO },
    swing: 0,
    frame: undefined,
    origin: IDENTITY,
  };
  if (value === undefined || value === null) return none;
  const limits = read.record(value, what, LIMIT_KEYS);
  const placed = {
    ...none,
    frame: read.optional(read.quat, limits.frame, `${what}.frame`),
    origin: read.optional(read.quat, limits.origin, `${what}.origin`) ?? IDENTITY,
  };
  if (!('swing' in limits || 'twist' in limits))
    return { ...placed, kind: wasm.LimitKind.axes, range: range(limits, what, LIMIT_KEYS) };
  const [min, max] = read.pair(limits.twist, `${what}.twist`);
  const swing = read.number(limits.swing, `${what}.swing`);
  return { ...placed, kind: wasm.LimitKind.cone, swing, range: { min: [0, min, 0], max: [0, max, 0] } };
}

/** The parts of a joint that updateJoint() can change. */
export function readJointSettings(wasm: Wasm, joint: Record<string, unknown>, what: string) {
  return {
    name: read.optional(read.string, joint.name, `${what}.name`) ?? '',
    humanoid: read.optional(read.string, joint.humanoid, `${what}.humanoid`) ?? '',
    limits: readLimits(wasm, joint.limits, `${what}.limits`),
    translationLimits: read.optional(range, joint.translationLimits, `${what}.translationLimits`),
    stiffness: read.optional(read.vec3, joint.stiffness, `${what}.stiffness`) ?? ZERO,
  } satisfies Partial<Native.Joint>;
}

function readJoint(wasm: Wasm, value: unknown, what: string): Native.Joint {
  const joint = read.record(value, what, JOINT_KEYS, true);
  return {
    ...readJointSettings(wasm, joint, what),
    parent: read.integer(joint.parent, `${what}.parent`),
    rest: {
      translation: read.optional(read.vec3, joint.translation, `${what}.translation`) ?? ZERO,
      rotation: read.optional(read.quat, joint.rotation, `${what}.rotation`) ?? IDENTITY,
      scale: read.optional(read.scale, joint.scale, `${what}.scale`) ?? [1, 1, 1],
    },
    tip: read.optional(read.vec3, joint.tip, `${what}.tip`),
    posable: read.optional(read.boolean, joint.posable, `${what}.posable`) ?? true,
    node: -1,
  };
}

/** A scene of the skeleton, in its pose if it is a SkeletonOut. The caller must delete it. */
export function sceneOf(wasm: Wasm, value: unknown, dimensions: Native.Dimensions): Native.Scene {
  const skeleton = read.record(value, 'skeleton');
  const joints = read.listOf((joint, what) => readJoint(wasm, joint, what))(skeleton.joints, 'skeleton.joints');
  const widths = { translations: 3, rotations: 4, scales: 3 };
  const isPosed = Object.keys(widths).some((name) => skeleton[name] !== undefined);
  const pose = Object.entries(isPosed ? widths : {}).map(([name, width]) => {
    const values = read.numbers(skeleton[name], `skeleton.${name}`);
    const length = width * joints.length;
    return values.length === length ? values : read.refuse(`skeleton.${name}`, `${length} numbers`, values);
  });

  const scene = wasm.createScene(joints);
  try {
    scene.setDimensions(dimensions);
    if (isPosed) {
      FrameCalls.of(wasm).copyIn(pose.flatMap((values) => Array.from(values)));
      scene.takePose();
    }
    return scene;
  } catch (error) {
    scene.delete();
    throw error;
  }
}

export const dimensionsIn = (wasm: Wasm): Read<Native.Dimensions> =>
  read.oneOf<Native.Dimensions>({ '2D': wasm.Dimensions.two, '3D': wasm.Dimensions.three });

/** Reads an index or a name. The core checks an index when it is used. */
/** For the scenes of limber/three: the joint of each three.js bone. */
export const jointsByObject = new WeakMap<Native.Scene, ReadonlyMap<object, number>>();

export const jointIn =
  (scene: Native.Scene): Read<number> =>
  (value, what) => {
    if (typeof value === 'string') return scene.findJoint(value, what);
    if (!Number.isInteger(value))
      return jointsByObject.get(scene)?.get(value as object) ?? read.refuse(what, "a joint's index or name", value);
    if (Math.abs(value as number) < 2 ** 31) return value as number;
    throw new LimberError('unknown-joint', `${what}: there is no joint ${String(value)}`);
  };

function describeLimits(wasm: Wasm, { kind, range, swing, frame, origin }: Native.Limits): JointInfo['limits'] {
  if (kind === wasm.LimitKind.none) return undefined;
  const bounds: JointInfo['limits'] =
    kind === wasm.LimitKind.axes ? range : { swing, twist: [range.min[1], range.max[1]] };
  return withoutUndefined({ ...bounds, frame, origin: origin.every((v, k) => v === IDENTITY[k]) ? undefined : origin });
}

export function describeJoint(wasm: Wasm, joint: Native.Joint): JointInfo {
  return withoutUndefined({
    name: joint.name as string,
    parent: joint.parent,
    ...joint.rest,
    posable: joint.posable,
    tip: joint.tip,
    limits: describeLimits(wasm, joint.limits),
    translationLimits: joint.translationLimits,
    stiffness: joint.stiffness.some((value) => value > 0) ? joint.stiffness : undefined,
    node: joint.node < 0 ? undefined : joint.node,
    humanoid: (joint.humanoid as string) || undefined,
  });
}

export const withoutUndefined = <T extends object>(value: T): T =>
  Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as T;

export function deeplyFrozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deeplyFrozen);
  return value;
}
