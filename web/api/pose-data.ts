// Pose data is JSON only here, at the edge; the core takes a list of changes.
import * as read from './arguments.js';
import { LimberError, messageOf } from './error.js';
import { jointIn } from './joints.js';
import type { JointInfo } from './types.js';
import type { Native } from './wasm.js';

const FIELDS = ['joint', 'rotation', 'position', 'scale'];

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new LimberError('invalid-argument', `poseData is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

export function readPoseData(scene: Native.Scene, value: unknown): Native.JointChange[] {
  const text = read.string(value, 'poseData').trim(); // also drops a byte order mark
  if (text === '') return [];
  const readEntry: read.Read<Native.JointChange> = (item, what) => {
    const entry = read.record(item, what);
    const stray = Object.keys(entry).find((field) => !FIELDS.includes(field));
    if (stray !== undefined) read.refuse(`each field of ${what}`, `one of ${FIELDS.join(', ')}`, stray);
    const rotation = typeof entry.rotation === 'number' ? [0, 0, entry.rotation] : entry.rotation;
    return {
      joint: jointIn(scene)(entry.joint, `${what}.joint`),
      rotation: read.optional(read.vec3, rotation, `${what}.rotation`) ?? [0, 0, 0],
      position: read.optional(read.vec3, entry.position, `${what}.position`) ?? [0, 0, 0],
      scale: read.optional(read.scale, entry.scale, `${what}.scale`) ?? [1, 1, 1],
    };
  };
  return read.listOf(readEntry)(read.record(parse(text), 'poseData').joints, 'poseData.joints');
}

export function writePoseData(changes: Native.JointChange[], joints: readonly JointInfo[]): string {
  const uses = new Map<string, number>();
  for (const { name } of joints) uses.set(name, (uses.get(name) ?? 0) + 1);
  const unless = (unchanged: number, values: number[]): number[] | undefined => {
    // Seven digits are all that a float holds.
    const rounded = values.map((value) => Number(value.toPrecision(7)));
    return rounded.every((value) => value === unchanged) ? undefined : rounded;
  };
  const entries = changes
    .map(({ joint, rotation, position, scale }) => ({
      joint: joints[joint].name !== '' && uses.get(joints[joint].name) === 1 ? joints[joint].name : joint,
      rotation: unless(
        0,
        rotation.map((degrees) => Number(degrees.toFixed(5))),
      ),
      position: unless(0, position),
      scale: unless(1, scale),
    }))
    .filter(({ rotation, position, scale }) => rotation ?? position ?? scale);
  return JSON.stringify({ joints: entries });
}
