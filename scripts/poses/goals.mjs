// The words that poses are written in. They are for the mannequin, in centimetres and degrees. It faces +Z, with its
// left on +X and the floor at Y = 0. A heading is a turn to its left from +Z. Directions may have any length.

/** @typedef {number[]} Triple */

/**
 * @typedef {object} Pose
 * @property {Triple} [hips] Their place. They are lowered until the legs reach the floor. Default: standing at 0, 0.
 * @property {Triple} [pelvis] Nodding forward, turning left, and tilting right.
 * @property {Triple} [spine] The same, on top of the pelvis.
 * @property {Triple} [head] The same, on top of the spine.
 * @property {Triple} [gaze] In place of that, the same for the head in the world. Default: level, and ahead.
 * @property {number} [lift] Off the floor, in lengths of a leg.
 * @property {Leg} [legs] The left, and the right mirrors it.
 * @property {Leg} [leftLeg]
 * @property {Leg} [rightLeg]
 * @property {Arm} [arms] The left, and the right mirrors it. Default: hanging.
 * @property {Arm} [leftArm]
 * @property {Arm} [rightArm]
 */

/**
 * @typedef {object} Leg
 * @property {Triple} [ankle]
 * @property {Triple} [knee] The way that it points.
 * @property {Triple} [thigh] With `shin`, their directions.
 * @property {Triple} [shin]
 * @property {Triple} [kneels] The way over the floor from the hip to the knee, which is on the floor.
 * @property {{heading: number, pitch: number}} [planted] The foot is on the floor, turned like this.
 * @property {number} [toesDown] Of a foot that is not planted.
 * @property {number} [toesBent]
 */

/**
 * @typedef {object} Hand
 * @property {string} [shape] Default: Relaxed, or Flat where it rests on the body.
 * @property {Triple} [palm] The way that it faces, as far as the forearm can roll.
 * @property {Triple} [fingers] The way that they point, as far as the wrist can bend.
 * @property {Triple} [handle] In place of those two, the way that what it holds points, on the thumb's side.
 * @property {number} [bend] Without `fingers`, the wrist's bend towards the palm.
 * @property {number} [gap] From a spot to the middle of the palm.
 * @property {number} [shrug] Raises the collar bone.
 * @property {boolean} [clasps] It touches the other hand.
 * @property {string} [touches] It touches this bone, though it is not placed by a spot.
 * @property {string} [of] Points and directions turn and move with this bone, and are given as in the T-pose.
 */

/** @typedef {{bone: string, point: Triple, normal: Triple, isAcross?: boolean}} Spot */
/** @typedef {Hand & {upper?: Triple, lower?: Triple, point?: Triple, spot?: Spot, props?: Triple, elbow?: Triple}} Arm */

const RADIANS = Math.PI / 180;

/** A foot whose point at `offset` from the ankle, up and forward, is at x, y, z. */
function planted(/** @type {Triple} */ [x, y, z], /** @type {number[]} */ [up, forward], heading = 0, pitch = 0) {
  const [sin, cos] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  const ahead = forward * cos + up * sin;
  const [across, along] = [Math.sin(heading * RADIANS), Math.cos(heading * RADIANS)];
  return {
    ankle: [x - ahead * across, y - up * cos + forward * sin, z - ahead * along],
    knee: [across, 0.25, along],
    planted: { heading, pitch },
  };
}

/** @typedef {(x: number, z: number, heading: number, angle: number, knee?: Triple) => Leg} TiltedFoot */

/** With its ankle over x, z. @type {(x: number, z: number, heading?: number, knee?: Triple) => Leg} */
export const flat = (x, z, heading = 0, knee) => ({ ...planted([x, 8.5, z], [0, 0], heading), ...(knee && { knee }) });

/** On the ball of the foot, with the heel raised by an angle. @type {TiltedFoot} */
export const ball = (x, z, heading, angle, knee) => ({
  ...planted([x, 2.2, z], [-6.3, 13], heading, angle),
  ...(knee && { knee }),
  toesBent: Math.min(angle, 66),
});

/** On the heel, with the toes raised by an angle. @type {TiltedFoot} */
export const heel = (x, z, heading, angle, knee) => ({
  ...planted([x, 3, z], [-5.4, -3.5], heading, -angle),
  ...(knee && { knee }),
});

/** On the knee, with the toes tucked under or lying flat. @type {(way: Triple, shin: Triple, toes?: 'tucked') => Leg} */
export const kneel = (kneels, [x, , z], toes) => ({
  kneels,
  shin: [x, Math.hypot(x, z) * (toes ? 0.3 : 0.03), z],
  toesDown: toes ? -14 : 78,
  toesBent: toes ? 66 : 0,
});

/** @type {(thigh: Triple, shin: Triple, toesDown?: number, knee?: Triple) => Leg} */
export const leg = (thigh, shin, toesDown = 20, knee) => ({ thigh, shin, toesDown, knee });

/** @type {(ankle: Triple, knee: Triple, toesDown?: number) => Leg} */
export const footAt = (ankle, knee, toesDown = 20) => ({ ankle, knee, toesDown });

/** By the directions of the upper arm and the forearm. @type {(upper: Triple, lower: Triple, hand?: Hand) => Arm} */
export const arm = (upper, lower, hand) => ({ upper, lower, ...hand });

/** The middle of the palm, and the way that the elbow points. @type {(point: Triple, elbow: Triple, hand?: Hand) => Arm} */
export const handAt = (point, elbow, hand) => ({ point, elbow, ...hand });

/** The palm lies on a spot of its own side. @type {(spot: Spot, elbow: Triple, hand?: Hand) => Arm} */
export const on = (spot, elbow, hand) => ({ spot, elbow, shape: 'Flat', ...hand });

/** The same spot on the other side. @type {(spot: Spot) => Spot} */
export const other = (spot) => ({ ...spot, isAcross: true });

/** A straight arm goes this way, as far as brings its palm to the floor. @type {(way: Triple, fingers: Triple) => Arm} */
export const prop = (props, fingers) => ({
  props,
  fingers,
  palm: [0, -1, 0],
  elbow: fingers.map((v) => -v),
  shape: 'Open',
});

/** @type {(x: number, z: number, elbow: Triple, fingers: Triple) => Arm} */
export const onFloor = (x, z, elbow, fingers) =>
  handAt([x, 2.2, z], elbow, { fingers, palm: [0, -1, 0], shape: 'Open' });

/** @type {(bone: string, point: Triple, normal: Triple) => Spot} */
const spot = (bone, point, normal) => ({ bone, point, normal });

// On the left side, in the T-pose.
export const CROWN = spot('head', [4, 174.5, -1], [0.4, 1, 0]);
export const BROW = spot('head', [1, 169, 10], [0, 0.2, 1]);
export const TEMPLE = spot('head', [6.5, 168, 6], [0.8, 0, 0.6]);
export const EYE = spot('head', [4.5, 160, 8.5], [0.4, -0.2, 1]);
export const EAR = spot('head', [8.3, 161, 0], [1, -0.1, 0]);
export const CHEEK = spot('head', [6, 157, 5], [0.9, -0.4, 0.4]);
export const CHIN = spot('head', [1, 152, 7], [0, -1, 0.4]);
export const NAPE = spot('head', [5.5, 163, -7.5], [0.55, -0.1, -1]);
export const HEART = spot('upperChest', [1, 134, 13.5], [0, 0.15, 1]);
export const BELLY = spot('spine', [5, 111, 8], [0.3, 0, 1]);
export const HIP = spot('hips', [13.2, 103, 4.5], [1, 0.3, 0.55]);
export const LUMBAR = spot('hips', [9, 104, -8], [0.5, 0.2, -1]);
export const BICEPS = spot('UpperArm', [42, 143, 1.5], [0, 0.1, 1]);
export const FOREARM = spot('LowerArm', [64, 145.3, -2], [0, 1, 0]);
export const POCKET = spot('UpperLeg', [15.5, 86, 5.5], [0.75, 0, 0.65]);
export const THIGH = spot('UpperLeg', [10.5, 70, 8.3], [0.15, -0.1, 1]);
export const KNEE = spot('UpperLeg', [9.5, 56, 6.2], [0.05, -0.1, 1]);
export const SHIN = spot('LowerLeg', [13, 39, 3.5], [0.7, 0, 0.7]);
export const ANKLE = spot('LowerLeg', [10.5, 16, 2], [0.4, 0, 1]);
