// Seeded drags of a whole body, and what happens to it on the way.
import { between, makeRandom } from './cases.mjs';

const FEET = ['leftFoot', 'rightFoot'];
/** A figure counts as this many centimetres tall, whatever its units. */
const HEIGHT = 175;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** Degrees, between two results of getRotations(). */
export function largestTurn(a, b) {
  let largest = 0;
  for (let at = 0; at < a.length; at += 4) {
    const [sum, difference] = [1, -1].map((sign) =>
      Math.hypot(...[0, 1, 2, 3].map((k) => a[at + k] + sign * b[at + k])),
    );
    largest = Math.max(largest, Math.min(sum, difference));
  }
  return (4 * Math.asin(largest / 2) * 180) / Math.PI;
}

/** One of the figure's centimetres, in its own units. It must stand on Y. */
export function centimetreOf(scene) {
  const skin = scene.skinnedPositions().filter((_, i) => i % 3 === 1);
  const heights = [...scene.joints.map((_, j) => scene.worldPosition(j)[1]), skin.reduce((a, b) => Math.max(a, b), 0)];
  return (Math.max(...heights) - scene.floor) / HEIGHT;
}

/**
 * A closed curve from `start`, in even steps. Along each axis it waves once or twice about `centre`, by `radii`, and it
 * eases out to that curve and back.
 */
export function loopFrom(start, centre, radii, step, random) {
  const waves = radii.map(() => ({ cycles: random() < 0.5 ? 1 : 2, phase: between(random, 0, 2 * Math.PI) }));
  const at = (t) =>
    start.map((from, k) => {
      const away = centre[k] + radii[k] * Math.sin(2 * Math.PI * waves[k].cycles * t + waves[k].phase);
      return from + (away - from) * Math.sin(Math.PI * t) ** 0.5;
    });
  const points = [start];
  for (let i = 1; i <= 1e5; i++) {
    const point = at((1 - Math.cos((Math.PI * i) / 1e5)) / 2);
    if (distance(point, points.at(-1)) >= step) points.push(point);
  }
  return [...points.slice(1), start];
}

/** What is dragged, and its loop: the middle from the joint `about`, and the radii, both in lengths of `limb`. */
const KINDS = [
  { joint: 'leftHand', about: 'leftUpperArm', limb: 'Arm', centre: [0.65, -0.25, 0.75], radii: [0.8, 1.3, 0.6] },
  { joint: 'rightHand', about: 'rightUpperArm', limb: 'Arm', centre: [-0.65, -0.25, 0.75], radii: [0.8, 1.3, 0.6] },
  { joint: 'hips', about: 'hips', limb: 'Leg', centre: [0, -0.24, -0.06], radii: [0.42, 0.22, 0.3] },
];

function limbLength(scene, limb) {
  const [top, middle, end] = [`Upper${limb}`, `Lower${limb}`, limb === 'Arm' ? 'Hand' : 'Foot'].map((part) =>
    scene.worldPosition(`left${part}`),
  );
  return distance(top, middle) + distance(middle, end);
}

/** Drags each of KINDS once, from the Stand preset. Lengths are in centimetres. */
export function dragBody(figure, seed, options) {
  const centimetre = centimetreOf(figure);
  const [leftHip, rightHip] = ['leftUpperLeg', 'rightUpperLeg'].map((hip) => figure.worldPosition(hip));
  const [x, z] = [0, 2].map((k) => (leftHip[k] - rightHip[k]) / distance(leftHip, rightHip));
  /** From the figure's left, up and forward to the world. */
  const turned = ([left, up, forward]) => [left * x - forward * z, up, left * z + forward * x];
  return KINDS.map(({ joint, about, limb, centre, radii }) => {
    const scene = figure.clone();
    scene.applyPreset('Stand');
    const length = limbLength(scene, limb);
    const middle = turned(centre).map((v, k) => scene.worldPosition(about)[k] + v * length);
    const sizes = turned(radii).map((radius) => Math.abs(radius) * length);
    const points = loopFrom(scene.worldPosition(joint), middle, sizes, centimetre, makeRandom(seed, joint));
    // The hips may lift a heel, so it is the ball of the foot that is watched.
    const feet = FEET.map((foot) =>
      scene.findJoint(foot.replace('Foot', 'Toes')) < 0 ? foot : foot.replace('Foot', 'Toes'),
    );
    const planted = feet.map((foot) => scene.worldPosition(foot));
    const start = scene.getRotations();
    const run = {
      joint,
      steps: points.length,
      missed: 0,
      limited: 0,
      turns: [],
      lag: 0,
      totalLag: 0,
      slip: 0,
      milliseconds: 0,
    };

    const drag = scene.beginDrag(joint, options);
    let before = start;
    for (const point of points) {
      const began = performance.now();
      const result = drag.to(point);
      run.milliseconds += performance.now() - began;
      run.turns.push(largestTurn(before, (before = scene.getRotations())));
      run.slip = Math.max(
        run.slip,
        ...feet.map((foot, f) => distance(scene.worldPosition(foot), planted[f]) / centimetre),
      );
      run.limited += Number(drag.trailing);
      const isReachable = ['reached', 'not-converged', 'blended'].includes(result.status);
      run.missed += Number(!isReachable);
      const lag = isReachable ? distance(scene.worldPosition(joint), point) / centimetre : 0;
      run.lag = Math.max(run.lag, lag);
      run.totalLag += lag;
    }
    drag.end();
    const left = largestTurn(start, scene.getRotations());
    scene.dispose();
    return { ...run, turn: Math.max(...run.turns), left };
  });
}
