// What developers trip over: misspelt keys, values that travel as JSON, and solvers that start from a pose.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'limber/solver';
import { Y, about, assertBelow, assertNear, chainOf, largestTurn, limber, poseOf, seeded } from './support.mjs';

/** The warnings of a call that is made three times. */
async function warningsOf(t, call) {
  const { mock } = t.mock.method(console, 'warn', () => {});
  for (let i = 0; i < 3; i++) await call();
  mock.restore();
  return mock.calls.map((one) => one.arguments[0]);
}

test('a misspelt key gives one warning, which names the right one', async (t) => {
  const scene = limber.figure('mannequin');
  const small = (await init()).createScene({ joints: chainOf([1, 1]) });
  const skeleton = { joints: chainOf([1, 1]) };
  const arm = { solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand' };
  const id = scene.addHandle(arm);
  const file = scene.export('bvh');
  const point = [0.3, 1.3, 0.3];
  const cases = [
    ['position', 'translation', () => scene.setLocal('hips', { position: [0, 1, 0] })],
    ['quaternion', 'rotation', () => small.setLocal(0, { quaternion: [0, 0, 0, 1] })],
    ['poleTarget', 'pole', () => scene.removeHandle(scene.addHandle({ ...arm, poleTarget: point }))],
    ['ikweight', 'ikWeight', () => scene.updateHandle(id, { ikweight: 0.5 })],
    ['targte', 'target', () => scene.keyHandle(id, 0, { weight: 1, targte: point })],
    ['pole', 'poleTarget', () => limber.pose({ skeleton, pole: point })],
    ['iteration', 'iterations', () => limber.pose({ skeleton, iteration: 3 })],
    ['dimension', 'dimensions', () => limber.createScene(skeleton, { dimension: '2D' })],
    ['limit', 'limits', () => limber.createScene({ joints: [-1, 0].map((parent) => ({ parent, limit: {} })) })],
    ['stifness', 'stiffness', () => scene.updateJoint(3, { stifness: [0, 0, 0] })],
    ['chainlength', 'chainLength', () => scene.reach('leftHand', point, { chainlength: 2 })],
    ['pnis', 'pins', () => small.reach(1, point, { pnis: [] })],
    ['symetry', 'symmetry', () => scene.beginDrag('leftHand', { symetry: true }).cancel()],
    ['continous', 'continuous', () => scene.poseBody({ leftHand: point }, { continous: true })],
    ['rotation', 'orientation', () => scene.poseBody({ leftHand: { position: point, rotation: [0, 0, 0, 1] } })],
    ['joint', 'joints', () => scene.keyPose(0, { joint: [0] })],
    ['frames', 'byFrames', () => scene.clone().bakeKeyframes({ frames: 2 })],
    ['name', 'names', () => scene.export('bvh', { name: 'three' })],
    ['resolver', 'resolve', () => limber.load(file, { resolver() {} })],
    ['wasmURL', 'wasmUrl', () => init({ wasmURL: '' })],
  ];
  for (const [wrong, right, call] of cases) {
    const warnings = await warningsOf(t, call);
    assert.equal(warnings.length, 1, wrong);
    assert.match(warnings[0], new RegExp(`"${wrong}".*Did you mean "${right}"`));
  }
  const [unlike] = await warningsOf(t, () => scene.setLocal(0, { colour: 'red' }));
  assert.match(unlike, /"colour".*translation, rotation, scale/);
});

test('what updateJoint() cannot change, and points in pairs, are warned of', async (t) => {
  const scene = limber.figure('puppet');
  const warnings = await warningsOf(t, () => scene.updateJoint(5, { parent: -1, name: 'fifth' }));
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /"parent".*reparentJoint/);
  assert.equal(scene.joints[5].name, 'fifth');
  assert.match(
    String(await warningsOf(t, () => scene.distanceField([0, 1, 0.2, 1, 0.4, 1]))),
    /^[^\n]*x y z[^\n]*z of 0\.$/,
  );
});

test('what a call gave can be given back, and warns of nothing', async (t) => {
  const scene = limber.figure('mannequin');
  const id = scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', pole: [0, 1, -1] });
  const warnings = await warningsOf(t, () => {
    scene.joints.forEach((joint, j) => scene.updateJoint(j, { ...joint, stiffness: [0.1, 0, 0] }));
    scene.updateHandle(id, scene.getHandle(id));
    scene.setLocal(2, scene.getLocal(2));
    scene.setHumanoidPose(scene.getHumanoidPose());
    limber.createScene({ joints: [{ parent: -1, userData: {} }] });
    scene.keyPose(0, { turn: undefined });
    limber.pose({ skeleton: limber.pose({ skeleton: { joints: scene.joints } }) });
    limber.figure('puppet').distanceField([0, 1, 0, 0.4, 1, 0]);
  });
  assert.deepEqual(warnings, []);
});

test('pose data is the same string after a trip through another scene', () => {
  const random = seeded(19);
  for (const figure of ['mannequin', 'quadruped', 'puppet']) {
    const [scene, other] = [limber.figure(figure), limber.figure(figure)];
    for (let round = 0; round < 20; round++) {
      // Small turns, any turns, and turns near the pole of the Euler angles.
      const turn = () =>
        [about(random.direction(), 1e-5), random.rotation(), about([1e-4 * random.between(0, 1), 1, 0], 90)][round % 3];
      scene.joints.forEach(({ translation }, j) => {
        const moved = translation.map((v) => v + 10 ** -(round % 10) * random.between(0, 1));
        scene.setLocal(j, {
          rotation: turn(),
          translation: moved,
          scale: [1, 1 + 10 ** -(round % 9) * random.between(0, 1), 1],
        });
      });
      const data = scene.getPoseData();
      other.setPoseData(data);
      assert.equal(other.getPoseData(), data);
    }
  }
});

test('pose data keeps the numbers that were given, for as long as they are true', () => {
  const scene = limber.figure('mannequin');
  const entry = { joint: 'head', rotation: [55.09411, -20.5, 3] };
  scene.setPoseData(JSON.stringify({ joints: [entry] }));
  scene.setLocal('leftHand', { rotation: about(Y, 10) });
  assert.deepEqual(JSON.parse(scene.getPoseData()).joints[0], entry);
  scene.setLocal('head', { rotation: about(Y, 30) });
  assertNear(JSON.parse(scene.getPoseData()).joints[0].rotation, [0, 30, 0], 1e-4);
});

test('a result of pose() is taken after a trip through JSON, as a skeleton and as a target', () => {
  const poseData = JSON.stringify({ joints: [{ joint: 0, rotation: 30, position: [0.5, 0.25] }] });
  const posed = limber.pose({ skeleton: { joints: chainOf([1, 1]) }, poseData });
  const revived = JSON.parse(JSON.stringify(posed));
  assert.deepEqual(limber.pose({ skeleton: revived }).worldMatrices, posed.worldMatrices);
  assert.deepEqual(limber.createScene(revived).worldMatrices(), posed.worldMatrices);
  const towards = (target) => limber.pose({ skeleton: { joints: chainOf([1, 1]) }, mode: 'IK Two Bone', target });
  assert.deepEqual(towards(revived), towards(posed));
});

test('with fromPose, CCD and FABRIK leave a bent arm whose hand is on the target; by default they start from rest', () => {
  const poseData = JSON.stringify({ joints: [70, -100, -30].map((rotation, joint) => ({ joint, rotation })) });
  const bent = limber.pose({ skeleton: { joints: chainOf([40, 30, 20]) }, poseData });
  const target = bent.worldMatrices.slice(-4, -1);
  const turnOf = (posed) => largestTurn(poseOf(posed), poseOf(bent));
  for (const [mode, solver] of Object.entries({ 'IK CCD': 'ccd', 'IK FABRIK': 'fabrik' })) {
    assertBelow(turnOf(limber.pose({ skeleton: bent, mode, target, fromPose: true })), 0.01);
    assert.ok(turnOf(limber.pose({ skeleton: bent, mode, target })) > 10);
    const near = limber.pose({
      skeleton: bent,
      mode,
      target: [target[0] + 1, target[1]],
      fromPose: true,
      iterations: 50,
    });
    assert.ok(near.result.reached);
    assertBelow(turnOf(near), 6);

    const scene = limber.createScene(bent, { dimensions: '2D' });
    const id = scene.addHandle({ solver, root: 0, end: 3, target, fromPose: true });
    scene.solve();
    assertBelow(turnOf(scene), 0.01);
    scene.updateHandle(id, { fromPose: false });
    scene.solve();
    assert.ok(turnOf(scene) > 10);
  }
});
