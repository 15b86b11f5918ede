// FK beside three.js, and how cost grows with the job.
import { init } from 'limber';
import { Bone } from 'three';
import { between, makeRandom, makeSuites, randomDirection } from './cases.mjs';
import { median } from './judge.mjs';
import { fromAxisAngle, fromEuler } from './math.mjs';
import { heading, report, short } from './report.mjs';

const limber = await init();
const random = makeRandom(1, 'scaling');
const suites = Object.fromEntries(makeSuites(1, 50).map((suite) => [suite.name, suite]));

/** Median microseconds a call. The jobs take turns, so that noise falls on all. @type {(...jobs: ((i: number) => unknown)[]) => number[]} */
function time(...jobs) {
  const sample = (/** @type {(i: number) => unknown} */ job) => {
    const start = performance.now();
    let calls = 0;
    while (performance.now() - start < 5) for (let i = 0; i < 50; i++) job(calls++);
    return (1000 * (performance.now() - start)) / calls;
  };
  const rounds = Array.from({ length: 25 }, () => jobs.map(sample)).slice(5);
  return jobs.map((_, j) => median(rounds.map((round) => round[j])));
}

function forwardKinematics() {
  const joints = Array.from({ length: 65 }, (_, j) => ({
    parent: j % 5 === 4 ? j >> 1 : j - 1,
    translation: randomDirection(random),
  }));
  const poses = [0, 1].map(() =>
    Float32Array.from(joints.flatMap(() => fromAxisAngle(randomDirection(random), random()))),
  );
  const scene = limber.createScene({ joints });
  const matrices = new Float32Array(16 * joints.length);
  const bones = joints.map(() => new Bone());
  joints.forEach(({ parent, translation }, j) => {
    bones[j].position.fromArray(translation);
    bones[j].quaternion.fromArray(poses[0], 4 * j);
    bones[parent]?.add(bones[j]);
  });
  const [ours, theirs] = time(
    (i) => (scene.setRotations(poses[i % 2]), scene.worldMatrices(matrices)),
    (i) => {
      for (let j = 0; j < bones.length; j++) bones[j].quaternion.fromArray(poses[i % 2], 4 * j);
      bones[0].updateMatrixWorld(true);
    },
  );
  report(
    'FK of 65 joints, beside three.js',
    theirs / ours,
    'x',
    { least: 10 },
    `limber ${short(ours)} us; three.js ${short(theirs)} us`,
  );
}

/** A scene of `copies` of a suite's rig, and a job that solves a case, cold, on each. */
function crowd({ skeleton: { joints }, effectors, cases }, copies, solver = 'multiChain') {
  const firsts = Array.from({ length: copies }, (_, copy) => copy * joints.length);
  const all = firsts.flatMap((first) =>
    joints.map((joint) => ({ ...joint, parent: joint.parent < 0 ? -1 : joint.parent + first })),
  );
  const scene = limber.createScene({ joints: all });
  const handles = firsts.map((root) => effectors.map((end) => scene.addHandle({ solver, root, end: root + end })));
  const job = (/** @type {number} */ i) => {
    scene.assumeRestPose();
    handles.forEach((ids, copy) =>
      cases[(i + copy) % cases.length].goals.forEach(({ target }, g) => scene.setTarget(ids[g], target)),
    );
    return scene.solve();
  };
  return { scene, handles, job };
}

function heldStill() {
  for (const name of ['arm7', 'body']) {
    const [ordinary, held] = [0, 1].map(() => crowd(suites[name], 1));
    held.scene.setTarget(held.handles[0][0], [3, 3, 3]);
    held.scene.solve();
    const pose = held.scene.getRotations();
    const [usual, still] = time(ordinary.job, () => held.scene.solve());
    const hasMoved = held.scene.getRotations().some((value, k) => value !== pose[k]);
    report(
      `${name}, unreachable target held still`,
      hasMoved ? Infinity : still / usual,
      ' solves',
      { most: 3 },
      hasMoved ? 'it moved' : 'it stays still',
    );
  }
}

/** @param {number} bones */
function longChain(bones) {
  const joints = Array.from({ length: bones + 1 }, (_, j) => ({
    parent: j - 1,
    translation: [0, j && 1 / bones, 0],
    rotation: fromEuler([(40 * Math.sin((7 * j) / bones)) / bones, 0, 60 / bones]),
  }));
  const draw = makeRandom(1, 'chain');
  const cases = Array.from({ length: 50 }, () => {
    const distance = between(draw, 0.3, 0.9);
    return { goals: [{ target: randomDirection(draw).map((v) => v * distance) }] };
  });
  return { skeleton: { joints }, effectors: [bones], cases };
}

function growth() {
  for (const solver of ['fabrik', 'ccd', 'singleChain', 'multiChain', 'spline']) {
    const jobs = [50, 500].map((bones) => crowd(longChain(bones), 1, solver).job);
    const reached = Array.from({ length: 50 }, (_, i) => jobs[1](i)[0]).filter((result) => result.reached).length;
    const [small, large] = time(...jobs);
    report(
      `${solver}, 500 bones against 50`,
      large / small,
      'x',
      { most: 20 },
      `${short(large)} us${solver === 'spline' ? '' : `; ${reached} of 50 reached`}`,
    );
  }
  const [one, hundred] = time(...[1, 100].map((copies) => crowd(suites.body, copies).job));
  report('100 bodies in one scene against 1', hundred / one, 'x', { most: 150 }, `${short(hundred)} us`);
}

function keying() {
  const keyed = (/** @type {number} */ frames) => {
    const scene = limber.figure('mannequin');
    for (let frame = 0; frame < frames; frame++) scene.keyPose(frame);
    return scene;
  };
  // Each round doubles a clip, so that the growing of its lists is counted.
  const rounds = Array.from({ length: 9 }, () =>
    [36, 3600].map((frames) => {
      const scene = keyed(frames);
      const start = performance.now();
      for (let frame = frames; frame < 2 * frames; frame++) scene.keyPose(frame);
      const each = (1000 * (performance.now() - start)) / frames;
      scene.dispose();
      return each;
    }),
  );
  const [brief, long] = [0, 1].map((k) => median(rounds.map((round) => round[k])));
  report('keyPose after 3,600 frames against 36', long / brief, 'x', { most: 2 }, `${short(long)} us`);
}

heading('FK, and the cost of large jobs');
forwardKinematics();
heldStill();
growth();
keying();
