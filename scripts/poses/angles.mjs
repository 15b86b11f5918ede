// Between bones' turns and the angles of a BodyPreset, as pose_of() in src/posing/presets.cpp reads them.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

/** @typedef {import('./goals.mjs').Triple} Triple */

/** Degrees. The library is a fifth smaller than with whole ones, and fitting it to a figure makes up the difference. */
const STEP = 2;
const COLLAR_STEP = 8;

/** @type {(value: number, step?: number) => number} */
export const rounded = (value, step = STEP) => Math.round(value / step) * step || 0;

/** @type {(x: number, y: number, z: number, order?: import('three').EulerOrder) => Quaternion} */
export const turned = (x, y, z, order = 'XYZ') =>
  new Quaternion().setFromEuler(new Euler(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z), order));

/** @type {(turn: Quaternion, order?: import('three').EulerOrder) => Triple} */
export function anglesOf(turn, order = 'XYZ') {
  const { x, y, z } = new Euler().setFromQuaternion(turn, order);
  return [x, y, z].map(MathUtils.radToDeg);
}

/** @type {(...turns: Quaternion[]) => Quaternion} */
export const product = (...turns) => turns.reduce((all, turn) => all.multiply(turn), new Quaternion());

/** @type {(turn: Quaternion) => Quaternion} */
export const undone = (turn) => turn.clone().invert();

/** The same turn on the other side of the body, if `sign` is -1. @type {(turn: Quaternion, sign: number) => Quaternion} */
export const onSide = ({ x, y, z, w }, sign) => new Quaternion(x, y * sign, z * sign, w);

/** A share of a nod, a turn and a tilt. @type {(bend: Triple, share?: number) => Quaternion} */
export const bent = ([nod, turn, tilt], share = 1) => turned(nod * share, turn * share, tilt * share, 'YXZ');

/** The bend that the neck and the head share, to turn this far together. @type {(turn: Quaternion) => Triple} */
export function headBendFor(turn) {
  const wanted = anglesOf(turn, 'YXZ');
  let bend = wanted;
  for (let round = 0; round < 20; round++) {
    const got = anglesOf(product(bent(bend, 0.5), bent(bend, 0.5)), 'YXZ');
    bend = bend.map((angle, k) => angle + (wanted[k] - got[k]) / 2);
  }
  return bend.map((angle) => rounded(angle));
}

/** Forward, outward and inward twist: of the two sets that give a turn, the smaller. @type {(turn: Quaternion) => Triple} */
function shoulderAngles(turn) {
  const { x, y, z } = new Vector3(1, 0, 0).applyQuaternion(turn);
  const [forward, outward] = [Math.atan2(z, -y), Math.asin(MathUtils.clamp(x, -1, 1))].map(MathUtils.radToDeg);
  const sets = [
    [forward, outward],
    [forward - Math.sign(forward) * 180, 180 - outward],
  ].map(([ahead, out]) => {
    const rest = product(undone(turned(-rounded(ahead), 0, rounded(out) - 90)), turn);
    return [rounded(ahead), rounded(out), rounded(MathUtils.radToDeg(2 * Math.atan(rest.x / rest.w)))];
  });
  const [first, second] = sets.map(([ahead, out, twist]) => Math.abs(ahead) + Math.abs(out) + Math.abs(twist));
  return sets[first <= second ? 0 : 1];
}

/** In the order of BodyPreset::Arm, without the hand's shape. @type {(turnOf: (bone: string) => Quaternion) => number[]} */
export function armAngles(turnOf) {
  const [forward, outward, twist] = shoulderAngles(product(turnOf('Shoulder'), turnOf('UpperArm')));
  const [, back, up] = anglesOf(turnOf('Shoulder'));
  const { y, w } = turnOf('LowerArm');
  const [roll, side, raised] = anglesOf(turnOf('Hand'));
  return [
    ...[forward, outward, twist],
    ...[MathUtils.radToDeg(-2 * Math.atan(y / w)), roll, -raised, side].map((angle) => rounded(angle)),
    rounded(up - Math.max(0.22 * (Math.max(outward, forward) - 70), -6), COLLAR_STEP),
    rounded(back, COLLAR_STEP),
  ];
}

/** In the order of BodyPreset::Leg. @type {(turnOf: (bone: string) => Quaternion) => number[]} */
export function legAngles(turnOf) {
  const [back, twist, outward] = anglesOf(turnOf('UpperLeg'), 'XZY').map((angle) => rounded(angle));
  const knee = rounded(MathUtils.radToDeg(2 * Math.atan(turnOf('LowerLeg').x / turnOf('LowerLeg').w)));
  // The ankle makes up for what the hip and the knee have lost in rounding.
  const shin = product(turned(back, twist, outward, 'XZY'), turned(knee, 0, 0));
  const [down, out, roll] = anglesOf(product(undone(shin), turnOf('UpperLeg'), turnOf('LowerLeg'), turnOf('Foot')));
  const toes = -anglesOf(turnOf('Toes'))[0];
  return [-back, outward, twist, knee, rounded(down), rounded(toes), rounded(out, 4), rounded(roll + 0.7 * outward, 4)];
}
