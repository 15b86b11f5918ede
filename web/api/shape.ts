// The shapes of the woman, the man and the child, as the bindings take and give them.
import * as read from './arguments.js';
import type { BodyShape } from './posing-types.js';

/** In the order of kShapeFields. */
const FIELDS = ['height', 'age', 'femininity', 'weight', 'muscle', 'headSize'] as const;

/** Pairs of a field's index and its value. */
export function numbersOfShape(value: unknown): Float32Array {
  const pairs = Object.entries(read.record(value, 'shape')).flatMap(([key, given]) => {
    const field = FIELDS.findIndex((name) => name === key);
    if (field < 0) read.refuse('each key of shape', `one of ${FIELDS.join(', ')}`, key);
    const number = read.optional(read.number, given, `shape.${key}`);
    return number === undefined ? [] : [field, number];
  });
  return Float32Array.from(pairs);
}

/** A number comes back as it was written, if that gives the same float. */
export function shapeOfNumbers(numbers: Float32Array): Required<BodyShape> | undefined {
  if (numbers.length === 0) return undefined;
  const short = (value: number): number =>
    Math.fround(+value.toPrecision(6)) === value ? +value.toPrecision(6) : value;
  return Object.fromEntries(FIELDS.map((name, field) => [name, short(numbers[field])])) as Required<BodyShape>;
}
