// Turns a pose's goals into a pose of the mannequin, with poseBody().
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { anglesOf, armAngles, bent, headBendFor, legAngles, onSide, product, turned, undone } from './angles.mjs';

/** @import { Arm, Leg, Pose, Triple } from './goals.mjs' */
/** @import { Mannequin } from './mannequin.mjs' */
/** @import { Preset } from './pack.mjs' */
/** @typedef {{side: string, sign: number, mirror: number}} Limb `mirror` is -1 where its goals are the left's. */
/** @typedef {Record<string, {position?: number[], orientation?: number[], weight?: number}>} Goals */

// Centimetres.
const THIGH = 41.5;
const SHIN = 41.56;
const UPPER_ARM = 28.02;
const FOREARM = 25.02;
/** A little short of straight, so that a knee or an elbow still points somewhere. */
const STRAIGHTEST = 0.9975;
const KNEE_HEIGHT = 5.2;
const PALM = 5;
/** Goals that rest on other parts of the body follow those parts from one round to the next. */
const ROUNDS = 8;
/** Degrees of roll, side bend and bend that a wrist is comfortable with. */
const WRIST = { min: [-95, -22, -65], max: [105, 32, 82] };
/** Degrees by which a handle in a fist leans towards the fingers. */
const HANDLE_SLANT = 15;
const HANGING = { upper: [0.17, -1, -0.05], lower: [0.1, -1, 0.22], bend: 6 };

/** @type {(triple: Triple, mirror?: number) => Vector3} */
const vector = ([x, y, z], mirror = 1) => new Vector3(x * mirror, y, z);
/** @type {(point: Vector3) => number[]} */
const inMetres = (point) => point.toArray().map((v) => v / 100);
/** @type {(from: Vector3, way: Vector3, length: number) => Vector3} */
const along = (from, way, length) => way.clone().setLength(length).add(from);

/**
 * Where the middle and the end of a limb are, if it reaches for a point.
 * @type {(top: Vector3, point: Vector3, pole: Vector3, upper: number, lower: number) => Vector3[]}
 */
function reaching(top, point, pole, upper, lower) {
  const span = point.clone().sub(top);
  const length = span.clampLength(0, STRAIGHTEST * (upper + lower)).length();
  const share = (upper ** 2 - lower ** 2 + length ** 2) / (2 * length);
  const middle = along(along(top, span, share), pole.clone().projectOnPlane(span), Math.sqrt(upper ** 2 - share ** 2));
  return [middle, span.add(top)];
}

class Solver {
  /** @type {Goals} */
  goals = {};
  /** Centimetres by which each limb's end is short of its point. @type {Record<string, number>} */
  misses = {};

  /** @param {Mannequin} mannequin @param {Pose} pose */
  constructor(mannequin, pose) {
    this.mannequin = mannequin;
    this.pelvis = pose.pelvis ?? [0, 0, 0];
    this.spine = pose.spine ?? [0, 0, 0];
    this.hips = vector(pose.hips ?? [0, 98, 0]);
    let turn = bent(this.pelvis);
    /** @type {(bone: string, bend: Triple, share: number) => void} */
    const bendOn = (bone, bend, share) => {
      turn = product(turn, bent(bend, share));
      this.goals[bone] = { orientation: turn.toArray(), weight: 10 };
    };
    bendOn('hips', this.pelvis, 0);
    bendOn('spine', this.spine, 0.4);
    bendOn('chest', this.spine, 0.35);
    bendOn('upperChest', this.spine, 0.25);
    this.chest = turn;
    this.head = pose.head ?? headBendFor(product(undone(turn), bent(pose.gaze ?? [0, 0, 0])));
    bendOn('neck', this.head, 0.5);
    bendOn('head', this.head, 0.5);
  }

  /** @param {Limb} limb */
  hipOf({ sign }) {
    return new Vector3(9.2 * sign, -6.5, 0).applyQuaternion(bent(this.pelvis)).add(this.hips);
  }

  /** Lowers the hips until the leg gets to the floor. @param {Leg} leg @param {Limb} limb */
  lowerHipsFor(leg, limb) {
    const hip = this.hipOf(limb);
    if (leg.kneels) this.hips.y -= Math.max(hip.y - KNEE_HEIGHT - THIGH, 0);
    if (!leg.planted || !leg.ankle) return;
    const { x, y, z } = hip.sub(vector(leg.ankle, limb.mirror));
    this.hips.y -= Math.max(y - Math.sqrt(Math.max((STRAIGHTEST * (THIGH + SHIN)) ** 2 - x * x - z * z, 0)), 0);
  }

  /** @param {Leg} leg @param {Limb} limb */
  aimLeg(leg, limb) {
    const { side, mirror } = limb;
    const hip = this.hipOf(limb);
    let thigh = leg.thigh && vector(leg.thigh, mirror).setLength(THIGH);
    if (leg.kneels) {
      const drop = hip.y - KNEE_HEIGHT;
      thigh = vector(leg.kneels, mirror).setLength(Math.sqrt(Math.max(THIGH ** 2 - drop ** 2, 0)));
      thigh.y = -drop;
    }
    const shin = vector(leg.shin ?? [0, -1, 0], mirror).setLength(SHIN);
    const point = thigh ? hip.clone().add(thigh).add(shin) : vector(leg.ankle ?? [], mirror);
    const pole = leg.knee ? vector(leg.knee, mirror) : (thigh ?? shin).clone().sub(shin);
    const [knee, ankle] = reaching(hip, point, pole, THIGH, SHIN);
    this.misses[`${side}Foot`] = ankle.distanceTo(point);
    this.goals[`${side}LowerLeg`] = { position: inMetres(knee), weight: 0.3 };
    const sole = leg.planted && bent([leg.planted.pitch, leg.planted.heading * mirror, 0]);
    this.goals[`${side}Foot`] = { position: inMetres(ankle), orientation: sole?.toArray() };
  }

  /** The directions of an arm's goals, in the world. @param {Arm} arm @param {Limb} limb */
  directionsOf(arm, { mirror }) {
    const frame = arm.of ? this.mannequin.turnOf(arm.of) : new Quaternion();
    return (/** @type {Triple} */ way) => vector(way, mirror).applyQuaternion(frame).normalize();
  }

  /** The bone that a hand lies on, and the point and the normal there. @param {Arm} arm @param {Limb} limb */
  surfaceOf({ spot }, limb) {
    if (!spot) return undefined;
    const sign = spot.isAcross ? -limb.sign : limb.sign;
    const bone = /^[A-Z]/.test(spot.bone) ? (sign > 0 ? 'left' : 'right') + spot.bone : spot.bone;
    const normal = vector(spot.normal, sign).applyQuaternion(this.mannequin.turnOf(bone)).normalize();
    return { bone, normal, point: this.mannequin.carried(bone, vector(spot.point, sign)) };
  }

  /** @param {Arm} arm @param {Limb} limb */
  aimArm(arm, limb) {
    const { mannequin } = this;
    const { side, sign, mirror } = limb;
    const way = this.directionsOf(arm, limb);
    const shoulder = mannequin.placeOf(`${side}UpperArm`);
    const surface = this.surfaceOf(arm, limb);
    const toWrist = new Vector3(-PALM * sign, 0, 0).applyQuaternion(mannequin.turnOf(`${side}Hand`));
    let point;
    let pole = arm.elbow && way(arm.elbow);
    if (arm.upper && arm.lower) {
      point = along(along(shoulder, way(arm.upper), UPPER_ARM), way(arm.lower), FOREARM);
      pole = way(arm.upper).sub(way(arm.lower));
    } else if (arm.props) {
      const length = Math.sqrt(Math.max((0.99 * (UPPER_ARM + FOREARM)) ** 2 - (shoulder.y - 3) ** 2, 0));
      point = along(shoulder, way(arm.props), length).setY(3);
    } else if (surface) {
      point = along(surface.point, surface.normal, arm.gap ?? 2.8).add(toWrist);
    } else {
      const palm = vector(arm.point ?? [], mirror);
      point = (arm.of ? mannequin.carried(arm.of, palm) : palm).add(toWrist);
    }
    const [elbow, wrist] = reaching(shoulder, point, pole ?? vector([sign, -1, -1]), UPPER_ARM, FOREARM);
    this.misses[`${side}Hand`] = wrist.distanceTo(point);
    this.goals[`${side}LowerArm`] = { position: inMetres(elbow), weight: 0.3 };
    this.goals[`${side}Hand`] = { position: inMetres(wrist) };

    // The collar bone rises with a raised arm, and comes forward with one that reaches ahead or across.
    const upper = elbow.sub(shoulder).applyQuaternion(undone(this.chest)).normalize();
    const up = Math.max(0.22 * (MathUtils.radToDeg(Math.acos(-upper.y)) - 70), -6) + (arm.shrug ?? 0);
    const back = -10 * upper.z + 25 * Math.min(upper.x * sign, 0);
    const collar = product(this.chest, onSide(turned(0, back, up), sign));
    this.goals[`${side}Shoulder`] = { orientation: collar.toArray(), weight: 3 };
  }

  /** Turns a wrist by FK, as far as is comfortable. @param {Arm} arm @param {Limb} limb */
  turnWrist(arm, limb) {
    const { side, sign } = limb;
    const way = this.directionsOf(arm, limb);
    const toForearm = undone(this.mannequin.turnOf(`${side}LowerArm`));
    /** In the axes of a left forearm. @type {(direction: Vector3) => Vector3} */
    const seen = (direction) => vector(direction.applyQuaternion(toForearm).toArray(), sign);
    const surface = this.surfaceOf(arm, limb);
    const palm = arm.palm ? way(arm.palm) : surface?.normal.negate();
    const back = palm ? seen(palm).negate() : new Vector3(0, 1, 0.2);
    let angles = [MathUtils.radToDeg(Math.atan2(back.z, back.y)), 0, -(arm.bend ?? 0)];
    if (arm.fingers || (surface && !arm.palm)) {
      const fingers = (arm.fingers ? seen(way(arm.fingers)) : new Vector3(1, 0, 0)).projectOnPlane(back).normalize();
      const axes = new Matrix4().makeBasis(fingers, back, fingers.clone().cross(back));
      angles = anglesOf(new Quaternion().setFromRotationMatrix(axes));
    } else if (arm.handle) {
      const { x, y, z } = seen(way(arm.handle));
      angles = [MathUtils.radToDeg(Math.atan2(-y, z)), MathUtils.radToDeg(Math.asin(x)) - HANDLE_SLANT, angles[2]];
    }
    const [roll, turn, raise] = angles.map((angle, k) => MathUtils.clamp(angle, WRIST.min[k], WRIST.max[k]));
    this.mannequin.turn(`${side}Hand`, onSide(turned(roll, turn, raise), sign));
  }
}

/**
 * Leaves the mannequin in the pose.
 * @param {Mannequin} mannequin
 * @param {Pose} pose
 * @returns {Omit<Preset, 'name' | 'group'> & {misses: Record<string, number>}}
 */
export function solvePose(mannequin, pose) {
  const { scene } = mannequin;
  const sides = /** @type {const} */ (['left', 'right']).map((side) => {
    const sign = side === 'left' ? 1 : -1;
    const [leg, arm] = [pose[`${side}Leg`], pose[`${side}Arm`]];
    return {
      leg: /** @type {Leg} */ (leg ?? pose.legs),
      arm: /** @type {Arm} */ (arm ?? pose.arms ?? HANGING),
      ofLeg: { side, sign, mirror: leg ? 1 : sign },
      ofArm: { side, sign, mirror: arm ? 1 : sign },
    };
  });
  const solver = new Solver(mannequin, pose);
  for (const { leg, ofLeg } of sides) solver.lowerHipsFor(leg, ofLeg);
  for (const { leg, ofLeg } of sides) solver.aimLeg(leg, ofLeg);
  solver.goals.hips.position = inMetres(solver.hips);
  for (let round = 0; round < ROUNDS; round++) {
    scene.poseBody(solver.goals, { solid: false });
    for (const { arm, ofArm } of sides) solver.turnWrist(arm, ofArm);
    if (round + 1 < ROUNDS) for (const { arm, ofArm } of sides) solver.aimArm(arm, ofArm);
  }
  for (const { leg, arm, ofLeg } of sides) {
    if (!leg.planted) mannequin.turn(`${ofLeg.side}Foot`, turned(leg.toesDown ?? 0, 0, 0));
    mannequin.turn(`${ofLeg.side}Toes`, turned(-(leg.toesBent ?? 0), 0, 0));
    scene.shapeHand(ofLeg.side, arm.shape ?? 'Relaxed');
  }
  for (const [bone, { position }] of Object.entries(solver.goals)) {
    const miss = position ? mannequin.placeOf(bone).distanceTo(vector(position).multiplyScalar(100)) : 0;
    solver.misses[bone] = (solver.misses[bone] ?? 0) + miss;
  }

  // The wrist of an arm that props the body is near the floor, but bears nothing.
  const [middle, ...ofSides] = mannequin.supports();
  const supports = [middle, ...ofSides.map((bits, s) => (sides[s].arm.props ? (bits & ~1) | 2 : bits))];
  const { bones } = scene.getHumanoidPose();
  /** @type {(limb: Limb) => (bone: string) => Quaternion} */
  const turnsOf = (limb) => (bone) => onSide(new Quaternion(...(bones[limb.side + bone] ?? [])), limb.sign);
  return {
    lift: pose.lift ?? 0,
    supports: pose.lift ? [0, 0, 0] : supports,
    trunk: [...solver.pelvis, ...solver.spine, ...solver.head],
    arms: sides.map(({ arm, ofArm }) => {
      const otherHand = ofArm.sign > 0 ? 'rightHand' : 'leftHand';
      const touched = arm.clasps ? otherHand : (arm.touches ?? solver.surfaceOf(arm, ofArm)?.bone);
      return {
        angles: armAngles(turnsOf(ofArm)),
        shape: arm.shape ?? 'Relaxed',
        touch: mannequin.touchOf(ofArm.side, touched),
      };
    }),
    legs: sides.map(({ ofLeg }) => legAngles(turnsOf(ofLeg))),
    misses: solver.misses,
  };
}
