// What a look or a hand is after: a point, or an object that is followed.
import * as read from '../api/arguments.js';
import type { Matrix4, Object3D, Vector } from './objects.js';

/** The core's bound on any length. */
const LARGEST = 1e9;

export const isUsable = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= LARGEST;

/** Copies a list or a Vector3, with no new object. If it throws, it has written nothing. */
export function copyPoint(value: unknown, what: string, out: Float64Array, at: number): void {
  if (!read.isObject(value)) read.refuse(what, 'a point', value);
  const list = value as ArrayLike<number>;
  const isList = list.length === 2 || list.length === 3;
  const x = isList ? list[0] : (value as Vector).x;
  const y = isList ? list[1] : (value as Vector).y;
  const z = isList ? (list.length === 3 ? list[2] : 0) : (value as Vector).z;
  if (!(Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST && Math.abs(z) <= LARGEST) || typeof (x + y + z) !== 'number')
    read.refuse(what, 'a point of finite numbers', value);
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

export function weightOf(weight: unknown): number {
  if (weight === undefined || weight === null) return 1;
  return typeof weight === 'number' && weight >= 0 && weight <= 1
    ? weight
    : read.refuse('weight', 'from 0 to 1', weight);
}

function transform({ elements: e }: Matrix4, point: Float64Array): void {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  for (let k = 0; k < 3; k++) point[k] = e[k] * x + e[4 + k] * y + e[8 + k] * z + e[12 + k];
}

const point = new Float64Array(6);

export class Target {
  /** Negative if there is no target. */
  weight = -1;
  #object: Object3D | null = null;
  /** In the object's space, or else in the world. */
  readonly #point = new Float64Array(3);

  set(target: unknown, weight: unknown, offset?: unknown): void {
    const checkedWeight = weightOf(weight);
    const isNone = target === undefined || target === null;
    const isObject = !isNone && typeof (target as Object3D).updateWorldMatrix === 'function';
    point.fill(0);
    if (!isNone && !isObject) copyPoint(target, 'target', point, 0);
    if (offset !== undefined && offset !== null) copyPoint(offset, 'offset', point, 3);
    for (let k = 0; k < 3; k++) this.#point[k] = point[k] + point[3 + k];
    this.#object = isObject ? (target as Object3D) : null;
    this.weight = isNone ? -1 : checkedWeight;
  }

  /**
   * Writes the five numbers of the core's Target. An object that the character carries is given in its bone's space,
   * as that bone has yet to be solved.
   */
  write(bones: ReadonlyMap<Object3D, number>, baseWorld: ArrayLike<number>, out: Float64Array, at: number): void {
    out[at + 4] = this.weight;
    if (this.weight < 0) return;
    const object = this.#object;
    let carrier = object;
    while (carrier && !bones.has(carrier)) carrier = carrier.parent;
    for (let k = 0; k < 3; k++) point[k] = this.#point[k];
    if (carrier) {
      for (let step = object as Object3D; step !== carrier; step = step.parent as Object3D) {
        if (step.matrixAutoUpdate) step.updateMatrix();
        transform(step.matrix, point);
      }
    } else if (object) {
      object.updateWorldMatrix(true, false);
      transform(object.matrixWorld, point);
    }
    for (let k = 0; k < 3; k++) out[at + k] = carrier ? point[k] : point[k] - baseWorld[12 + k];
    out[at + 3] = carrier ? (bones.get(carrier) as number) : -1;
    if (!(Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]) <= 3 * LARGEST))
      read.refuse('the position of a followed object', 'finite', point[0] + point[1] + point[2]);
  }
}
