// A link of CCDIKSolver's as a joint's limits.
import type { Limits } from '../api/types.js';
import type { Ik, Object3D, Vector } from './objects.js';

type Link = Ik['links'][number];

const AXES = ['x', 'y', 'z'] as const;
const DEGREE = Math.PI / 180;
const STEP_DEGREES = 0.125;

/** XYZ Euler angles of a turn about a unit axis, in radians. */
function eulerAngles([x, y, z]: number[], angle: number): Vector {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const t = 1 - cos;
  return {
    x: Math.atan2(x * sin - y * z * t, z * z * t + cos),
    y: Math.asin(Math.max(-1, Math.min(1, x * z * t + y * sin))),
    z: Math.atan2(z * sin - x * y * t, x * x * t + cos),
  };
}

function isInRange(angles: Vector, { rotationMin, rotationMax }: Link): boolean {
  return AXES.every((axis) => {
    const [min, max] = [rotationMin?.[axis] ?? -Infinity, rotationMax?.[axis] ?? Infinity];
    // With both bounds, three.js takes an angle within half a turn of their middle.
    const turns = rotationMin && rotationMax ? [-1, 0, 1] : [0];
    return turns.map((turn) => angles[axis] + 2 * Math.PI * turn).some((angle) => angle >= min && angle <= max);
  });
}

/** The longest run of angles about the axis, in degrees, whose Euler angles stay in the link's range. */
function hingeRange(axis: number[], link: Link): [min: number, max: number] {
  let longest: [number, number] = [0, 0];
  for (let start = -180, angle = start; angle <= 180; angle += STEP_DEGREES) {
    if (!isInRange(eulerAngles(axis, angle * DEGREE), link)) start = angle + STEP_DEGREES;
    else if (angle - start > longest[1] - longest[0]) longest = [start, angle];
  }
  return longest;
}

/** three.js bounds the bone's own Euler angles, so the limits' origin undoes the rest rotation. */
export function limitsOf(link: Link, bone: Object3D): Limits | undefined {
  const { limitation, rotationMin, rotationMax } = link;
  if (!limitation && !rotationMin && !rotationMax) return undefined;
  const { x, y, z, w } = bone.quaternion;
  const origin = [-x, -y, -z, w];
  let turns = AXES.map((axis) => !limitation || Math.abs(limitation[axis]) > 1e-6);
  if (limitation && turns.filter(Boolean).length > 1) {
    const length = Math.hypot(limitation.x, limitation.y, limitation.z);
    const axis = AXES.map((name) => limitation[name] / length);
    const [min, max] = rotationMin || rotationMax ? hingeRange(axis, link) : [-180, 180];
    const frame = [0, -axis[2], axis[1], 1 + axis[0]]; // takes X to that axis
    if (min < max) return { min: [min, 0, 0], max: [max, 0, 0], frame, origin };
    turns = [true, true, true]; // The two disagree, and three.js applies the range last.
  }
  const bound = (given: Vector | undefined, open: number): number[] =>
    AXES.map((axis, k) => (turns[k] ? Math.max(-720, Math.min(720, (given?.[axis] ?? open) / DEGREE)) : 0));
  return { min: bound(rotationMin, -Math.PI), max: bound(rotationMax, Math.PI), origin };
}
