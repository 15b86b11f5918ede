// Fits the model of human posture to real motion, and writes src/body/posture_weights.inc. It takes ten minutes, and
// the same files always give the same numbers. src/body/posture_model.cpp builds the same inputs, and reads the outputs.
//   node scripts/posture/fit.mjs [folder of motion]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MathUtils, Vector3 } from 'three';
import { projectRoot, say } from '../shell.mjs';
import { FITTED_TAKES, mirrored, place, readPoses } from './motion.mjs';
import { fitNetwork } from './network.mjs';
import { roundWeights } from './rounding.mjs';

/** @typedef {import('./motion.mjs').Placed} Placed */
/** @typedef {import('three').Quaternion} Quaternion */

/** @type {(parts: string[]) => string[]} */
const bothSides = (parts) => ['left', 'right'].flatMap((side) => parts.map((part) => side + part));
const POINTS = ['hips', 'head', ...bothSides(['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'])];
const TURNS = ['spine', 'chest', 'upperChest', 'neck', 'head', ...bothSides(['Shoulder', 'Hand', 'Foot'])];
const LIMBS = bothSides(['Arm', 'Leg']);
const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

MathUtils.seededRandom(1);
const random = () => MathUtils.seededRandom();
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** @type {(turn: Quaternion) => Vector3} */
function rotationVector({ x, y, z, w }) {
  return new Vector3(x, y, z).normalize().multiplyScalar(2 * Math.atan(Math.hypot(x, y, z) / w));
}

/**
 * A limb's two bones' directions, and the way that its elbow or knee points.
 * @param {Placed} bones
 * @param {string} limb
 */
function shapeOf(bones, limb) {
  const isArm = limb.endsWith('Arm');
  const side = limb.slice(0, -3);
  const [top, middle, end] = [`Upper${limb.slice(-3)}`, `Lower${limb.slice(-3)}`, isArm ? 'Hand' : 'Foot'].map(
    (part) => bones[side + part],
  );
  const [upper, lower] = [middle.at.clone().sub(top.at).normalize(), end.at.clone().sub(middle.at).normalize()];
  // A straight limb has no bend to go by, only its roll.
  const pole = upper
    .clone()
    .sub(lower)
    .addScaledVector(Z.clone().applyQuaternion(top.bearing), isArm ? -0.15 : 0.15);
  return { upper, lower, pole: pole.projectOnPlane(upper.clone().add(lower)).normalize(), top, end };
}

/** The sets of points that are given, each with its share of the samples. The rest are chosen at random. */
const GIVEN = /** @type {[number, string[]][]} */ ([
  [0.36, ['head', ...bothSides(['Hand', 'Foot'])]],
  [0.22, ['head', 'hips', ...bothSides(['UpperArm', 'Hand', 'UpperLeg', 'Foot'])]],
  [0.1, ['head', 'hips', ...bothSides(['Hand', 'Foot'])]],
  [0.08, ['head', ...bothSides(['Hand'])]],
  [0.04, ['leftHand', ...bothSides(['Foot'])]],
  [0.04, ['rightHand', ...bothSides(['Foot'])]],
]);

function drawGiven() {
  let left = random();
  const share = random();
  const given = GIVEN.find(([often]) => (left -= often) < 0)?.[1] ?? POINTS.filter(() => random() < share);
  return given.length > 0 ? given : ['head'];
}

/** @param {Placed} bones */
function bodyExample(bones) {
  const limbs = LIMBS.flatMap((limb) => {
    const { upper, lower, pole } = shapeOf(bones, limb);
    return [upper, lower, pole];
  });
  const heights = [...bothSides(['Foot', 'LowerLeg', 'Hand']), 'hips', 'head'].map((bone) => bones[bone].at.y);
  return {
    points: POINTS.map((bone) => bones[bone].at),
    bearings: POINTS.map((bone) => bones[/Arm$/.test(bone) ? 'upperChest' : bone === 'head' ? 'neck' : 'hips'].bearing),
    floor: Math.min(...heights) - 0.085,
    directions: [
      X.clone().applyQuaternion(bones.hips.bearing),
      Y.clone().applyQuaternion(bones.hips.bearing),
      ...limbs,
    ],
    turns: TURNS.flatMap((bone) => rotationVector(bones[bone].turn).toArray()),
  };
}

const BODY_INPUTS = 4 * POINTS.length + 3;
const BODY_IMPORTANCE = [
  ...[1, 2],
  ...LIMBS.flatMap((limb) => (limb.endsWith('Arm') ? [1, 0.8, 0.7] : [1.5, 1.3, 0.7])),
  ...[1.5, 1.2, 1, 0.5, 0.2, 0.8, 0.1, 0.15, 0.8, 0.1, 0.15],
];
const bodySample = { input: new Float32Array(BODY_INPUTS), output: new Float32Array(3 * BODY_IMPORTANCE.length) };

/**
 * Skeletons differ in where they put the hips, the head, the shoulders and the hip joints. So that the model does not
 * lean on those, each sample has its own, within a few centimetres.
 * @param {Vector3[]} points
 * @param {Quaternion[]} bearings of what each point is fixed to
 */
function rebuilt(points, bearings) {
  /** @type {(x: number, y: number, z: number) => number[]} */
  const within = (...spreads) => spreads.map((spread) => spread * (2 * random() - 1));
  const shifts = {
    hips: within(0, 0.06, 0.04),
    head: within(0, 0.04, 0.03),
    UpperArm: within(0.04, 0.03, 0.03),
    UpperLeg: within(0.02, 0, 0),
  };
  return points.map((point, p) => {
    const shift = Object.entries(shifts).find(([part]) => POINTS[p].endsWith(part))?.[1];
    const sign = POINTS[p].startsWith('right') ? -1 : 1;
    return shift ? new Vector3(sign * shift[0], shift[1], shift[2]).applyQuaternion(bearings[p]).add(point) : point;
  });
}

/** @param {ReturnType<typeof bodyExample>} example */
function drawBodySample({ points: exact, bearings, floor, directions, turns }) {
  const points = rebuilt(exact, bearings);
  const { input, output } = bodySample;
  const given = drawGiven().map((bone) => POINTS.indexOf(bone));
  const isFacingKnown = random() < 0.75;
  const yaw = normal() * (isFacingKnown ? 0.03 : 0.6);
  const [cosine, sine] = [Math.cos(yaw), Math.sin(yaw)];
  /** @type {(out: Float32Array, at: number, x: number, y: number, z: number) => void} */
  const put = (out, at, x, y, z) =>
    void ([out[at], out[at + 1], out[at + 2]] = [cosine * x + sine * z, y, cosine * z - sine * x]);
  const origin = given.reduce((sum, p) => sum.add(points[p]), new Vector3()).divideScalar(given.length);
  const noise = () => 0.03 * (random() - 0.5);
  input.fill(0);
  for (const p of given) {
    const { x, y, z } = points[p];
    put(input, 4 * p, 2 * (x - origin.x + noise()), 2 * (y - origin.y + noise()), 2 * (z - origin.z + noise()));
    input[4 * p + 3] = 0.5;
  }
  if (!given.some((p) => POINTS[p].endsWith('Foot'))) input.set([2 * (floor - origin.y), 0.5], BODY_INPUTS - 3);
  input[BODY_INPUTS - 1] = isFacingKnown ? 0 : 0.5;
  directions.forEach(({ x, y, z }, d) => put(output, 3 * d, x, y, z));
  output.set(turns, 3 * directions.length);
  return bodySample;
}

/**
 * In the axes of the chest or the pelvis: where the left limb's end is, in limb lengths from where its top rests, and
 * which way is up. From those, its pole, and the turn of the collar bone or the foot.
 * @param {Placed} bones
 * @param {Placed} rest
 * @param {'Arm' | 'Leg'} kind
 */
function limbSample(bones, rest, kind) {
  const base = kind === 'Arm' ? 'upperChest' : 'hips';
  const toBase = bones[base].bearing.clone().invert();
  const [{ pole, end }, resting] = [shapeOf(bones, `left${kind}`), shapeOf(rest, `left${kind}`)];
  const reach = end.at.clone().sub(bones[base].at).applyQuaternion(toBase).add(rest[base].at).sub(resting.top.at);
  const turn = rotationVector(bones[kind === 'Arm' ? 'leftShoulder' : 'leftFoot'].turn);
  return {
    input: Float32Array.of(
      ...reach.divideScalar(resting.top.at.distanceTo(resting.end.at) / 2),
      ...Y.clone().applyQuaternion(toBase),
    ),
    output: Float32Array.of(...pole.applyQuaternion(toBase), ...turn),
  };
}

/**
 * A layer's weights are whole numbers of its quantum. The small networks' is fine enough to change no result. The
 * body's weights are a fortieth of the download, so its quanta are coarse, and add about 5% to its error.
 */
const LIMB_QUANTA = [1 / 64, 1 / 64, 1 / 64];
const BODY_QUANTA = [1 / 20, 1 / 10, 1 / 12];

/** @type {(name: string, layers: ReturnType<typeof fitNetwork>, quanta: number[]) => string} */
function sourceOf(name, layers, quanta) {
  const numbers = layers.flatMap(({ weights }, k) =>
    Array.from(weights, (weight) => MathUtils.clamp(Math.round(weight / quanta[k]), -127, 127) || 0),
  );
  const lines = `${numbers.join(',')},`.match(/.{1,119},/g) ?? [];
  const sizes = [layers[0].inputs, ...layers.map(({ outputs }) => outputs)];
  return [
    `constexpr std::array k${name}Sizes = {${sizes.join(', ')}};`,
    `constexpr std::array k${name}Quanta = {${quanta.map((quantum) => `${quantum.toPrecision(7)}F`).join(', ')}};`,
    `constexpr std::array<std::int8_t, ${numbers.length}> k${name}Weights = {`,
    ...lines,
    '};',
  ].join('\n');
}

const folder = process.argv[2] ?? join(projectRoot, '../shared/motion');
const limber = await (await import(pathToFileURL(join(projectRoot, 'dist/index.js')).href)).init();
const joints = limber.figure('mannequin').joints;
/** @type {Placed[]} */
const poses = [];
/** @type {number[]} */
const lots = [];
for (const [file, often] of Object.entries(FITTED_TAKES)) {
  for (const turns of (await readPoses(limber, folder, file)).flatMap((pose) => [pose, mirrored(pose)])) {
    lots.push(...Array(Math.round(10 * often)).fill(poses.length));
    poses.push(place(joints, turns));
  }
}
/** @type {<T>(examples: T[]) => T} */
const drawFrom = (examples) => examples[lots[Math.floor(random() * lots.length)]];
say(`fitting ${poses.length} poses, half of them mirror images`);

const rest = place(joints, {});
const sources = /** @type {const} */ (['Arm', 'Leg']).map((kind) => {
  const examples = poses.map((bones) => limbSample(bones, rest, kind));
  const draw = () => drawFrom(examples);
  return sourceOf(
    kind,
    fitNetwork({ sizes: [6, 24, 24, 6], importance: [1, 1], draw, samples: 4e5, decay: 0.3, normal }),
    LIMB_QUANTA,
  );
});
const examples = poses.map(bodyExample);
const sizes = [BODY_INPUTS, 112, 112, 3 * BODY_IMPORTANCE.length];
const draw = () => drawBodySample(drawFrom(examples));
const body = fitNetwork({ sizes, importance: BODY_IMPORTANCE, draw, samples: 6e6, decay: 0.08, normal });
const typicalInputs = Array.from({ length: 6000 }, () => [...draw().input]);
roundWeights(body, BODY_QUANTA, typicalInputs);
sources.push(sourceOf('Body', body, BODY_QUANTA));

const head = `// Written by scripts/posture/fit.mjs. Fitted to motion from mocap.cs.cmu.edu, a database that was created with funding
// from NSF EIA-0196217, and to Mesh2Motion's clips, which are CC0.`;
writeFileSync(join(projectRoot, 'src/body/posture_weights.inc'), `${[head, ...sources].join('\n\n')}\n`);
