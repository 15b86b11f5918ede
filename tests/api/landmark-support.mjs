// Landmarks as a perfect detector would find them on a figure, and how far one pose's limbs point from another's.
import { RADIANS, Y, about, add, cross, dot, length, rotate, subtract, times, unit } from './support.mjs';

const SIDES = ['left', 'right'];
const LIMBS = [
  ['UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot'],
];

export const placeOf = (scene, bone, figure) => scene.worldPosition(scene.findJoint(bone, figure));

/** The eight bones' directions: the left arm's two, the right arm's, then the legs'. */
export const limbDirections = (scene, figure) =>
  LIMBS.flatMap((parts) =>
    SIDES.flatMap((side) => {
      const [top, middle, end] = parts.map((part) => placeOf(scene, side + part, figure));
      return [unit(subtract(middle, top)), unit(subtract(end, middle))];
    }),
  );

export const degreesBetween = (a, b) => Math.atan2(length(cross(a, b)), dot(a, b)) / RADIANS;
export const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** In degrees, for each bone. `wanted` are directions. */
export const limbErrors = (scene, wanted, figure) =>
  limbDirections(scene, figure).map((direction, i) => degreesBetween(direction, wanted[i]));

/** The same in the picture's plane, without the bones that point at the camera, which have no direction there. */
export const flatLimbErrors = (scene, wanted) =>
  limbDirections(scene).flatMap(([x, y], i) =>
    Math.abs(wanted[i][2]) > 0.9 ? [] : degreesBetween([x, y, 0], [wanted[i][0], wanted[i][1], 0]),
  );

/** A point in a joint's own axes, which on the mannequin are the T-pose's. */
export function pointOn(scene, bone, offset) {
  const at = 16 * scene.findJoint(bone);
  const matrix = scene.worldMatrices().subarray(at, at + 16);
  return [0, 1, 2].map((k) => matrix[12 + k] + dot(offset, [matrix[k], matrix[4 + k], matrix[8 + k]]));
}

/** Each is a bone, and for the mannequin an offset from it, on the left side. */
const FACE = [
  [0, 0.06, 0.11],
  ...[1, -1].flatMap((x) => [0.02, 0.035, 0.05].map((wide) => [x * wide, 0.095, 0.085])),
  ...[1, -1].map((x) => [x * 0.075, 0.08, 0]),
  ...[1, -1].map((x) => [x * 0.025, 0.025, 0.09]),
];
const PAIRS = [
  ['UpperArm'],
  ['LowerArm'],
  ['Hand'],
  ['Hand', [0.08, 0, -0.03]],
  ['Hand', [0.09, 0, 0.03]],
  ['Hand', [0.05, -0.02, 0.05]],
  ['UpperLeg'],
  ['LowerLeg'],
  ['Foot'],
  ['Foot', [0, -0.06, -0.05]],
  ['Foot', [0, -0.06, 0.17]],
];

/** MediaPipe's 33, for a camera that has gone `degrees` round to the figure's left. Only the mannequin has them all. */
export function mediaPipeOf(scene, degrees = 0) {
  const isMannequin = scene.figures[0].name === 'mannequin';
  const on = (bone, offset) => (offset ? isMannequin && pointOn(scene, bone, offset) : placeOf(scene, bone));
  const points = [
    ...FACE.map((offset) => on('head', offset)),
    ...PAIRS.flatMap(([part, offset]) => [
      on(`left${part}`, offset),
      on(`right${part}`, offset && [-offset[0], offset[1], offset[2]]),
    ]),
  ];
  const middle = times(add(points[23], points[24]), 0.5);
  return points.map((point) => {
    const [x, y, z] = point ? seenFrom(degrees, subtract(point, middle)) : [0, 0, 0];
    return { x, y: -y, z: -z, visibility: point ? 1 : 0 };
  });
}

export const seenFrom = (degrees, vector) => rotate(about(Y, -degrees), vector);

/** Limber's own export, through a 50 mm lens that is level with the hips and three heights away. */
export function openPoseOf(scene, degrees = 0) {
  const target = placeOf(scene, 'hips');
  const shin = length(subtract(placeOf(scene, 'leftFoot'), placeOf(scene, 'leftLowerLeg')));
  const position = add(target, seenFrom(-degrees, [0, 0, 12.5 * shin]));
  return scene.toOpenPose({ width: 768, height: 1024, camera: { position, target, focalLength: 50 } });
}
