// fitLandmarks(): detectors' formats, as the numbers that the bindings take.
import type { MainModule } from '#wasm/limber.js';
import * as read from './arguments.js';
import { withObstacle } from './body.js';
import { readResult } from './handles.js';
import { jointIn } from './joints.js';
import type { BodyResult } from './posing-types.js';
import type { SolveResult } from './types.js';
import type { Native } from './wasm.js';

/** X, Y, Z and visibility. */
type Point = number[];

const LANDMARKS = 33;
/** MediaPipe's own threshold for drawing a point. */
const LEAST_VISIBILITY = 0.5;
/** MediaPipe's number for each of OpenPose's points, or -1. Both toes of a foot are its one tip. */
const COCO = [0, -1, 12, 14, 16, 11, 13, 15, 24, 26, 28, 23, 25, 27, 5, 2, 8, 7];
const BODY_25 = [...COCO.slice(0, 8), -1, ...COCO.slice(8), 31, 31, 29, 32, 32, 30];
/** Of a left hand: OpenPose's and MediaPipe's numbers for the knuckles of the index and the little finger. */
const KNUCKLES = [
  [5, 19],
  [17, 17],
];

const finite: read.Read<number> = (value, what) =>
  Number.isFinite(value) ? (value as number) : read.refuse(what, 'a finite number', value);

function pointIn(value: unknown, what: string, hasDepth = false): Point {
  const { x, y, z, visibility } = read.record(value, what);
  return [
    finite(x, `${what}.x`),
    finite(y, `${what}.y`),
    hasDepth ? finite(z, `${what}.z`) : 0,
    finite(visibility ?? 1, `${what}.visibility`),
  ];
}

/** Four numbers for each of MediaPipe's landmarks. The last is 1 if it is seen, or else 0. */
export function numbersOfMediaPipe(given: unknown): Float32Array {
  const points = read.listOf((point, what) => pointIn(point, what, true))(given, 'points');
  if (points.length !== LANDMARKS) read.refuse('points', `MediaPipe's ${LANDMARKS} world landmarks`, given);
  return new Float32Array(points.flatMap(([x, y, z, visibility]) => [x, y, z, Number(visibility >= LEAST_VISIBILITY)]));
}

/** From triples of x, y and confidence, or from landmarks. */
function keypointsIn(list: unknown, what: string, counts: number[]): Point[] {
  const isFlat = read.isList(list) && typeof list[0] !== 'object';
  if (!read.isList(list) || !counts.includes(list.length / (isFlat ? 3 : 1)))
    return read.refuse(what, `${counts.join(' or ')} points, each an x, a y and a confidence`, list);
  if (!isFlat) return read.listOf(pointIn)(list, what);
  const flat = read.listOf(finite)(list, what);
  return Array.from({ length: flat.length / 3 }, (_, i) => [flat[3 * i], flat[3 * i + 1], 0, flat[3 * i + 2]]);
}

/** The same numbers, in pixels, and the picture's size if the file gives it. */
export function readOpenPose(given: unknown): { numbers: Float32Array; size?: [number, number] } {
  // ControlNet's tools put each picture's object in a list.
  const first: unknown = read.isList(given) ? given[0] : undefined;
  const whole = first instanceof Object && 'people' in first ? first : given;
  const file = read.isList(whole) ? { pose_keypoints_2d: whole } : read.record(whole, 'points');
  const [person] = read.optional(read.listOf(read.record), file.people, 'people') ?? [file];
  if (!person) read.refuse('people', 'a list with a person in it', file.people);

  const body = keypointsIn(person.pose_keypoints_2d ?? person.pose_keypoints, 'pose_keypoints_2d', [18, 25]);
  const numbered = body.map((point, i): [number, Point] => [(body.length === COCO.length ? COCO : BODY_25)[i], point]);
  ['hand_left_keypoints_2d', 'hand_right_keypoints_2d'].forEach((key, side) => {
    if (!read.isList(person[key]) || person[key].length === 0) return;
    const hand = keypointsIn(person[key], key, [21]);
    for (const [from, to] of KNUCKLES) numbered.push([to + side, hand[from]]);
  });
  const seen = numbered.filter(([index, point]) => index >= 0 && point[3] > 0);

  const [width, height] = [file.canvas_width, file.canvas_height].map(Number);
  const size: [number, number] | undefined = width > 0 && height > 0 ? [width, height] : undefined;
  // Some of those tools give shares of the picture in place of pixels.
  const [across, down] = size && seen.every(([, [x, y]]) => Math.max(x, y) < 2) ? size : [1, 1];
  const numbers = new Float32Array(4 * LANDMARKS);
  for (const [index, [x, y]] of seen) {
    const [lastX, lastY, , count] = numbers.subarray(4 * index);
    numbers.set([(lastX + x * across) / (count + 1), (lastY + y * down) / (count + 1), 0, 1], 4 * index);
  }
  return { numbers, size };
}

export function fitLandmarks(wasm: MainModule, scene: Native.Scene, points: unknown, options: unknown): BodyResult {
  const { format, figure, continuous } = read.options(options, 'options', ['format', 'figure', 'continuous']);
  const hasDepth = read.oneOf({ mediapipe: true, openpose: false })(format, 'format');
  const index = wasm.fitLandmarks(
    scene,
    hasDepth ? numbersOfMediaPipe(points) : readOpenPose(points).numbers,
    hasDepth,
    read.optional(jointIn(scene), figure, 'figure'),
    read.boolean(continuous ?? false, 'continuous'),
  );
  return withObstacle(readResult(wasm, index) as SolveResult, () => wasm.bodyObstacle());
}
