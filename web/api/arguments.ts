// Checks the types of arguments. Their values (NaN, ranges, indices) are checked by the core.
import { LimberError } from './error.js';
import { warnOfKey } from './misspelt.js';

export type Read<T> = (value: unknown, what: string) => T;

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(what: string, expected: string, value: unknown): never {
  throw new LimberError('invalid-argument', `${what} must be ${expected}, but is ${describe(value)}`);
}

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);

export const number: Read<number> = (value, what) =>
  typeof value === 'number' ? value : refuse(what, 'a number', value);

export const integer: Read<number> = (value, what) =>
  typeof value === 'number' && (value | 0) === value ? value : refuse(what, 'a whole number', value);

export const boolean: Read<boolean> = (value, what) =>
  typeof value === 'boolean' ? value : refuse(what, 'true or false', value);

export const string: Read<string> = (value, what) =>
  typeof value === 'string' ? value : refuse(what, 'a string', value);

/** Given `keys`, it warns once of any other or, if the object `mayHaveOthers`, of those that look like a slip. */
export function record(
  value: unknown,
  what: string,
  keys?: readonly string[],
  mayHaveOthers = false,
): Record<string, unknown> {
  // Written as one chain of ||, this is negated wrongly by webpack's minifier, and every object is refused.
  if (!isObject(value) || Array.isArray(value)) return refuse(what, 'an object', value);
  if (keys) for (const key in value) if (!keys.includes(key)) warnOfKey(what, key, keys, mayHaveOthers);
  return value as Record<string, unknown>;
}

export const callback: Read<(...args: unknown[]) => unknown> = (value, what) =>
  typeof value === 'function' ? (value as () => unknown) : refuse(what, 'a function', value);

/** Null counts as left out, as JSON has no undefined. */
export const optional = <T>(read: Read<T>, value: unknown, what: string): T | undefined =>
  value === undefined || value === null ? undefined : read(value, what);

export const options = (value: unknown, what: string, keys?: readonly string[]): Record<string, unknown> =>
  record(value ?? {}, what, keys);

/** More than the core takes in any list. Copying a far longer one would use up the page's memory first. */
const LONGEST_LIST = 100_000;

export const listOf =
  <T>(read: Read<T>): Read<T[]> =>
  (value, what) => {
    if (!isList(value)) return refuse(what, 'a list', value);
    if (value.length > LONGEST_LIST)
      throw new LimberError('too-large', `${what} has ${value.length} items, which is too many`);
    return Array.from(value, (item, i) => read(item, `${what}[${i}]`));
  };

/** Reads a name, and gives what the table has for it. */
export const oneOf =
  <T>(table: Readonly<Record<string, T>>): Read<T> =>
  (value, what) => {
    const names = Object.keys(table).filter((name) => name !== 'values' && name !== 'argCount'); // embind adds these
    if (typeof value === 'string' && names.includes(value)) return table[value];
    return refuse(what, `one of ${names.map((name) => `'${name}'`).join(', ')}`, value);
  };

/** JSON writes a typed array as an object whose keys are its indices. */
export const revived = (value: unknown): unknown =>
  typeof value === 'object' && value !== null && !isList(value) && 0 in value ? Object.values(value) : value;

function numbersIn(given: unknown, what: string, least: number, most: number): ArrayLike<number> {
  const value = isList(given) ? given : revived(given);
  if (!isList(value) || value.length < least || value.length > most) {
    return refuse(what, least === most ? `${most} numbers` : `${least} or ${most} numbers`, value);
  }
  for (let i = 0; i < value.length; i++)
    if (typeof value[i] !== 'number') refuse(`${what}[${i}]`, 'a number', value[i]);
  return value as ArrayLike<number>;
}

/** As a list, if it is an object with such fields, as three.js's Vector3 and Quaternion are. */
function listed(value: unknown): unknown {
  if (isList(value) || typeof (value as { z?: unknown } | null | undefined)?.z !== 'number') return value;
  const { x, y, z, w, isEuler } = value as Record<string, unknown>;
  if (isEuler) return value;
  return w === undefined ? [x, y, z] : [x, y, z, w];
}

/** For calls that are too quick to afford a copy. */
export const isVec3 = (v: unknown): v is [number, number, number] =>
  Array.isArray(v) &&
  v.length === 3 &&
  typeof v[0] === 'number' &&
  typeof v[1] === 'number' &&
  typeof v[2] === 'number';

export function vec3(value: unknown, what: string, z = 0): [number, number, number] {
  const v = numbersIn(listed(value), what, 2, 3);
  return [v[0], v[1], v.length > 2 ? v[2] : z];
}

export const scale: Read<[number, number, number]> = (value, what) => vec3(value, what, 1);

export const quat: Read<[number, number, number, number]> = (value, what) => {
  const q = numbersIn(listed(value), what, 4, 4);
  return [q[0], q[1], q[2], q[3]];
};

export const pair: Read<[number, number]> = (value, what) => {
  const p = numbersIn(value, what, 2, 2);
  return [p[0], p[1]];
};

/** Any number of numbers. A typed array of floats is taken on trust. */
export const numbers: Read<ArrayLike<number>> = (value, what) => {
  if (value instanceof Float32Array || value instanceof Float64Array) return value;
  return isList(revived(value)) ? numbersIn(value, what, 0, Infinity) : refuse(what, 'a list of numbers', value);
};
