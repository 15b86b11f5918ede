// Measures a retargeted motion against its source, from the places of their humanoid bones alone.
import { distance, dot, length, subtract } from '../api/support.mjs';

const SIDES = ['left', 'right'];
const LIMB_BONES = ['UpperArm LowerArm', 'LowerArm Hand', 'UpperLeg LowerLeg', 'LowerLeg Foot'].flatMap((pair) =>
  SIDES.map((side) => pair.split(' ').map((part) => side + part)),
);
/** The thigh and shin of a person 1.75 m tall. Lengths are given as they would be on that person. */
const LEG_CM = 83;
/** A foot is planted while it is this near its lowest, and slower than this, for this long or longer. */
const PLANTED = { cm: 4, cmPerSecond: 15, seconds: 0.12 };

/**
 * A clip as the place of each humanoid bone at each of some times. `turn` takes the world to the figure's own axes.
 * @returns {Record<string, number[]>[]}
 */
export function playOf(scene, clip, times, { figure = 0, turn = (point) => point } = {}) {
  const { firstJoint, jointCount } = scene.figures[figure];
  const bones = scene.joints
    .map(({ humanoid }, j) => [humanoid, j])
    .filter(([name, j]) => name && j >= firstJoint && j < firstJoint + jointCount);
  scene.activeClip = clip;
  return times.map((seconds) => {
    scene.setFrame(seconds * scene.fps);
    return Object.fromEntries(bones.map(([name, j]) => [name, turn(scene.worldPosition(j))]));
  });
}

export const legOf = ([{ leftUpperLeg, leftLowerLeg, leftFoot }]) =>
  distance(leftUpperLeg, leftLowerLeg) + distance(leftLowerLeg, leftFoot);

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Degrees between the source's and the result's bones, for each pair of bones that both have, in each frame. */
export function directionErrors(source, result, pairs = LIMB_BONES) {
  const shared = pairs.filter((pair) => pair.every((name) => source[0][name] && result[0][name]));
  return source.flatMap((frame, f) =>
    shared.map(([from, to]) => {
      const [a, b] = [frame, result[f]].map((bones) => subtract(bones[to], bones[from]));
      return (Math.acos(Math.min(dot(a, b) / (length(a) * length(b)), 1)) * 180) / Math.PI;
    }),
  );
}

/** For each time that the source plants an ankle, the centimetres that the result's gets from where it was put. */
export function slidesOf(source, result, times) {
  const [sourceCm, resultCm] = [source, result].map((play) => LEG_CM / legOf(play));
  const flat = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
  return SIDES.flatMap((side) => {
    const [theirs, ours] = [source, result].map((play) => play.map((bones) => bones[`${side}Foot`]));
    const ground = theirs.map(([, y]) => y).sort((a, b) => a - b)[Math.floor(theirs.length / 10)];
    const stays = (f) =>
      (theirs[f][1] - ground) * sourceCm < PLANTED.cm &&
      distance(theirs[f], theirs[f + 1]) * sourceCm < PLANTED.cmPerSecond * (times[f + 1] - times[f]);
    const slides = [];
    for (let first = 0, last = 0; first < times.length; first = ++last) {
      while (last + 1 < times.length && stays(last)) last++;
      if (times[last] - times[first] < PLANTED.seconds) continue;
      slides.push(resultCm * Math.max(...ours.slice(first, last + 1).map((place) => flat(place, ours[first]))));
    }
    return slides;
  });
}

export const timesOf = (seconds, fps = 30) => Array.from({ length: Math.floor(seconds * fps) + 1 }, (_, f) => f / fps);
