// What the API tests share: assertions, double-precision FK that owes nothing to the core, and seeded rigs.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { LimberError, init } from 'limber';

export const limber = await init();

/** Real rigs are not part of the repository. Pass `needsRigs` as a test's options. */
export const rigsFolder = fileURLToPath(new URL('../../../shared/rigs/', import.meta.url));
export const needsRigs = { skip: !existsSync(rigsFolder) && '../shared/rigs/ is not there' };

// ---- Vectors, and quaternions as x y z w. Angles are in degrees.

export const RADIANS = Math.PI / 180;
export const IDENTITY = [0, 0, 0, 1];
export const [X, Y, Z] = [0, 1, 2].map((axis) => [0, 1, 2].map((k) => (k === axis ? 1 : 0)));
export const add = (a, b) => Array.from(a, (v, k) => v + b[k]);
export const subtract = (a, b) => Array.from(a, (v, k) => v - b[k]);
export const times = (a, factor) => Array.from(a, (v) => v * factor);
export const dot = (a, b) => Array.from(a).reduce((sum, v, k) => sum + v * b[k], 0);
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const length = (a) => Math.hypot(...a);
export const distance = (a, b) => length(subtract(a, b));
export const unit = (a) => times(a, 1 / length(a));
export const across = (a, axis) => subtract(a, times(unit(axis), dot(a, unit(axis))));

export const conjugate = ([x, y, z, w]) => [-x, -y, -z, w];
export const multiply = (...rotations) =>
  rotations.reduce(([ax, ay, az, aw], [bx, by, bz, bw]) => [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by + ay * bw + az * bx - ax * bz,
    aw * bz + az * bw + ax * by - ay * bx,
    aw * bw - ax * bx - ay * by - az * bz,
  ]);
export const rotate = (q, v) => multiply(q, [...v, 0], conjugate(q)).slice(0, 3);
export const about = (axis, angle) => [
  ...times(unit(axis), Math.sin((angle * RADIANS) / 2)),
  Math.cos((angle * RADIANS) / 2),
];
export const euler = (x, y, z) => multiply(about(X, x), about(Y, y), about(Z, z));

export function angleBetween(a, b) {
  const [x, y, z, w] = multiply(conjugate(a), b);
  return (2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w))) / RADIANS;
}

/** The part of a rotation that is about a unit axis, from -180 to 180. */
export const twistAbout = (axis, q) => (2 * Math.atan(dot(axis, q) / q[3])) / RADIANS;

// ---- Poses: one {translation, rotation, scale} for each joint.

const filled = (v, z) => [v[0], v[1], v[2] ?? z];

export const restOf = (joints) =>
  joints.map(({ translation = [0, 0, 0], rotation = IDENTITY, scale = [1, 1, 1] }) => ({
    translation: filled(translation, 0),
    rotation: unit(rotation),
    scale: filled(scale, 1),
  }));

/** Of a scene, or of what limber.pose() returned. */
export const poseOf = (source) =>
  source.joints.map((_, j) =>
    source.getLocal
      ? source.getLocal(j)
      : {
          translation: [...source.translations.subarray(3 * j, 3 * j + 3)],
          rotation: [...source.rotations.subarray(4 * j, 4 * j + 4)],
          scale: [...source.scales.subarray(3 * j, 3 * j + 3)],
        },
  );

export function worldPoint(joints, pose, joint, pointLocal = [0, 0, 0]) {
  let point = pointLocal;
  for (let j = joint; j >= 0; j = joints[j].parent) {
    const { translation, rotation, scale } = pose[j];
    const scaled = point.map((v, k) => v * scale[k]);
    point = add(translation, rotate(unit(rotation), scaled));
  }
  return point;
}

export const worldAxis = (joints, pose, joint, axis) =>
  subtract(worldPoint(joints, pose, joint, axis), worldPoint(joints, pose, joint));

/** Ignores scale. */
export const worldRotation = (joints, pose, joint) =>
  joint < 0 ? IDENTITY : multiply(worldRotation(joints, pose, joints[joint].parent), pose[joint].rotation);

/** Column-major, 16 numbers a joint. */
export const worldMatrices = (joints, pose) =>
  joints.flatMap((_, j) => [
    ...[X, Y, Z].flatMap((axis) => [...worldAxis(joints, pose, j, axis), 0]),
    ...worldPoint(joints, pose, j),
    1,
  ]);

export const largestTurn = (a, b) => Math.max(...a.map(({ rotation }, j) => angleBetween(rotation, b[j].rotation)));

// ---- Limits

/** Degrees by which an angle, give or take whole turns, is outside a range. */
const outside = (angle, min, max) =>
  Math.min(...[-360, 0, 360].map((turn) => Math.max(0, min - angle - turn, angle + turn - max)));

/** Degrees by which a joint's local rotation breaks its limits. `bone` is its tail, local. */
export function limitExcess({ limits, rotation: rest = IDENTITY }, rotation, bone = Y) {
  if (!limits) return 0;
  const { frame = IDENTITY, origin = IDENTITY } = limits;
  const turn = unit(multiply(conjugate(multiply(rest, origin, frame)), rotation, frame));
  if ('swing' in limits) {
    const axis = limits.frame ? Y : unit(bone);
    const lean = Math.atan2(length(cross(axis, rotate(turn, axis))), dot(axis, rotate(turn, axis))) / RADIANS;
    return Math.max(lean - limits.swing, outside(twistAbout(axis, turn), ...limits.twist));
  }
  const [x, y, z] = [X, Y, Z].map((axis) => rotate(turn, axis));
  const angles = [Math.atan2(-z[1], z[2]), Math.atan2(z[0], Math.hypot(x[0], y[0])), Math.atan2(-y[0], x[0])];
  const [a, b, c] = times(angles, 1 / RADIANS);
  const worst = (set) => Math.max(...set.map((angle, k) => outside(angle, limits.min[k], limits.max[k])));
  return Math.min(worst([a, b, c]), worst([a + 180, 180 - b, c + 180]));
}

export function assertWithinLimits(joints, pose, message = '') {
  joints.forEach((joint, j) => {
    const bone = joint.tip ?? joints.find(({ parent }) => parent === j)?.translation;
    const excess = limitExcess(joint, pose[j].rotation, bone);
    assert.ok(excess <= 0.05, `${message} joint ${j} is ${excess} degrees outside its limits`);
  });
}

// ---- Assertions

/** For two numbers, or two lists of them. */
export function assertNear(actual, expected, tolerance = 1e-5, message = '') {
  const [a, b] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : Array.from(value)));
  const isNear = a.length === b.length && a.every((v, k) => Math.abs(v - b[k]) <= tolerance);
  if (!isNear) assert.fail(`${message} [${a}] is not within ${tolerance} of [${b}]`);
}

export function assertBelow(actual, most, message = '') {
  if (!(actual <= most)) assert.fail(`${message} ${actual} is above ${most}`);
}

/** `call` must throw a LimberError with this code, whose message matches every pattern. */
export function assertRefuses(call, code, ...patterns) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof LimberError, `not a LimberError: ${error}`);
    assert.equal(error.code, code, error.message);
    for (const pattern of patterns) assert.match(error.message, pattern);
    return true;
  });
}

// ---- Rigs

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const between = (low, high) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
    return low + ((high - low) * ((bits ^ (bits >>> 15)) >>> 0)) / 2 ** 32;
  };
  const direction = () => {
    const z = between(-1, 1);
    return rotate(about(Z, between(0, 360)), [Math.sqrt(1 - z * z), 0, z]);
  };
  return {
    between,
    direction,
    pick: (items) => items[Math.floor(between(0, items.length))],
    rotation: (most = 180) => about(direction(), between(0, most)),
  };
}

/** Bones along an axis, named j0, j1 and so on. `extras` adds to joints by their index. */
export const chainOf = (lengths, axis = Y, extras = {}) =>
  [0, ...lengths].map((bone, j) => ({ name: `j${j}`, parent: j - 1, translation: times(axis, bone), ...extras[j] }));

/** The same joints below a new first one. */
export const under = (top, joints) => [
  { name: 'top', parent: -1, ...top },
  ...joints.map((joint) => ({ ...joint, parent: joint.parent + 1 })),
];

export const hinge = (axis, min, max) => ({ min: times(axis, min), max: times(axis, max) });

export const range = (from, to, steps) => Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps);

/** One whole drag, in a straight line of even steps. `each` is called after every step. Returns the last result. */
export function slide(scene, joint, to, { step = 0.01, each = () => {}, ...options } = {}) {
  const from = scene.worldPosition(joint);
  const drag = scene.beginDrag(joint, options);
  let result;
  for (const share of range(0, 1, Math.ceil(distance(from, to) / step)).slice(1)) {
    result = drag.to(add(from, times(subtract(to, from), share)));
    each(result);
  }
  drag.end();
  return result;
}

// ---- Every way to run a solver

const throughHandle =
  (solver) =>
  (joints, { dimensions = '3D', root = 0, end = joints.length - 1, ...handle }) => {
    const scene = limber.createScene({ joints }, { dimensions });
    try {
      scene.addHandle({ solver, root, end, ...handle });
      return { result: scene.solve()[0], pose: poseOf(scene) };
    } finally {
      scene.dispose();
    }
  };

const throughOperation =
  (mode) =>
  (joints, { dimensions = '3D', root = 0, end = joints.length - 1, pole, tolerance = 1e-4, ...rest }) => {
    const settings = { chainStart: root, chainEnd: end, poleTarget: pole, iterations: 1000, tolerance };
    const out = limber.pose({ skeleton: { joints }, mode, dimensions, ...settings, ...rest });
    return { result: out.result, pose: poseOf(out) };
  };

export const SOLVERS = ['twoBone', 'ccd', 'fabrik', 'singleChain', 'multiChain', 'spline'];

/** Each `solve(joints, {target, root, end, pole, dimensions, ...})` starts at rest, and gives {result, pose}. */
export const WAYS = [
  ...SOLVERS.map((solver) => ({ name: `${solver} handle`, solver, solve: throughHandle(solver) })),
  ...Object.entries({ twoBone: 'IK Two Bone', ccd: 'IK CCD', fabrik: 'IK FABRIK' }).map(([solver, mode]) => ({
    name: mode,
    solver,
    solve: throughOperation(mode),
  })),
];

export const waysOf = (...solvers) => WAYS.filter(({ solver }) => solvers.includes(solver));
export const waysBut = (...solvers) => WAYS.filter(({ solver }) => !solvers.includes(solver));

/** The presets of release 0.1. */
export const ORIGINAL_PRESETS = limber.presets.body.slice(0, 15);

/** Those, and a seeded few of the others, for a test that would be slow on them all. */
export function somePresets(seed, more = 3) {
  const others = limber.presets.body.slice(ORIGINAL_PRESETS.length);
  const { between } = seeded(seed);
  const take = () => others.splice(Math.floor(between(0, others.length)), 1)[0];
  return [...ORIGINAL_PRESETS, ...Array.from({ length: more }, take)];
}
