import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as s from './support.mjs';
import { X, Y, Z, assertBelow, assertNear, assertRefuses, limber } from './support.mjs';

/** Degrees between where a joint's axis points and a target, by the tests' own FK. */
function missOf(scene, id, flat = false) {
  const { end, axis, target } = scene.getHandle(id);
  const [joints, pose] = [scene.joints, s.poseOf(scene)];
  const seen = (v) => s.unit(flat ? [v[0], v[1], 0] : v);
  const ray = seen(s.worldAxis(joints, pose, end, axis));
  const sight = seen(s.subtract(target, s.worldPoint(joints, pose, end)));
  return Math.atan2(s.length(s.cross(ray, sight)), s.dot(ray, sight)) / s.RADIANS;
}

test('any axis of a chain points at any target, under any scale, in 2D and 3D', () => {
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
  for (const scale of [
    [1, 1, 1],
    [2, 0.7, 1.3],
    [-1, 1, 1],
  ]) {
    for (const dimensions of ['3D', '2D']) {
      const flat = dimensions === '2D';
      const joints = s.under({ scale, rotation: s.about(Z, 25) }, s.chainOf([0.5, 0.3, 0.2]));
      const scene = limber.createScene({ joints }, { dimensions });
      for (let round = 0; round < 30; round++) {
        const vector = () => [random(), random(), flat ? 0 : random()];
        const target = s.times(s.unit(vector()), 4);
        const id = scene.addHandle({ solver: 'aim', root: 1 + (round % 4), end: 4, axis: vector(), target });
        assert.equal(scene.solve()[0].status, 'reached');
        assertBelow(missOf(scene, id, flat), 0.06);
        scene.removeHandle(id);
      }
    }
  }
});

test('a new handle moves nothing, and a humanoid points with its face', () => {
  const scene = limber.figure('mannequin');
  scene.applyPreset('Run');
  const before = scene.getRotations();
  const head = scene.addHandle({ solver: 'aim', root: 'chest', end: 'head' });
  const finger = scene.addHandle({ solver: 'aim', root: 'leftHand', end: 'leftHand' });
  assert.ok(scene.solve().every(({ reached }) => reached));
  assert.deepEqual(scene.getRotations(), before);
  assertNear(scene.getHandle(head).axis, Z);
  assertNear(scene.getHandle(finger).axis, X, 0.2);
});

test('joints share the turn by their stiffness, and pass on what their limits refuse', () => {
  const scene = limber.createScene({ joints: s.chainOf([1e-3, 1e-3, 1]) });
  const id = scene.addHandle({ solver: 'aim', root: 0, end: 2, axis: Z, target: [10, 0, 0] });
  const turns = () => (
    scene.update(),
    s
      .poseOf(scene)
      .slice(0, 3)
      .map(({ rotation }) => s.twistAbout(Y, rotation))
  );
  assertNear(turns(), [30, 30, 30], 0.05);
  scene.updateJoint(0, { stiffness: [0.5, 0.5, 0.5] });
  assertNear(turns(), [18, 36, 36], 0.05);
  for (const joint of [1, 2]) scene.updateJoint(joint, { limits: s.hinge(Y, -20, 20) });
  assertNear(turns(), [50, 20, 20], 0.05);
  scene.updateJoint(0, { limits: s.hinge(Y, -20, 20) });
  assert.equal(scene.solve()[0].status, 'limited');
  assertNear(missOf(scene, id), 30, 0.05);
  scene.updateHandle(id, { ikWeight: 0.5 });
  assertNear(turns(), [10, 10, 10], 0.05);
});

test("a turret's two hinges find a target on any side", () => {
  const joints = [
    { parent: -1, limits: s.hinge(Y, -180, 180) },
    { parent: 0, translation: [0.2, 1, 0], limits: s.hinge(X, -80, 30) },
    { parent: 1, translation: [0, 0.1, 0.8], limits: s.hinge(X, 0, 0) },
  ];
  const scene = limber.createScene({ joints });
  const id = scene.addHandle({ solver: 'aim', root: 0, end: 2, axis: Z });
  for (const angle of s.range(-170, 170, 17)) {
    scene.setTarget(id, s.rotate(s.about(Y, angle), [0, 3, 5]));
    assert.ok(scene.solve()[0].reached, `at ${angle}`);
    assertBelow(missOf(scene, id), 0.06);
    s.assertWithinLimits(scene.joints, s.poseOf(scene));
  }
});

test('it is keyed, mirrored, saved, linked and baked', async () => {
  const scene = limber.figure('mannequin');
  const id = scene.addHandle({ solver: 'aim', root: 'spine', end: 'head', axis: [0, 0.2, 1] });
  const arm = scene.addHandle({ solver: 'ccd', root: 'leftUpperArm', end: 'leftHand', fromPose: true, enabled: false });
  scene.keyHandle(id, 0, { target: [1, 1.5, 1] });
  scene.keyHandle(id, 10, { target: [-0.5, 2, 1] });
  scene.setFrame(3);
  assertBelow(missOf(scene, id), 0.06);
  for (const copy of [await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())]) {
    assert.deepEqual(copy.getHandle(id).axis, scene.getHandle(id).axis);
    assert.equal(copy.getHandle(arm).fromPose, true);
    copy.setFrame(3);
    assertNear(copy.getRotations(), scene.getRotations(), 1e-3);
  }

  const flipped = scene.clone();
  flipped.mirror('flip');
  const [x, y, z] = scene.getHandle(id).target;
  assertNear(flipped.getHandle(id).target, [-x, y, z], 2e-3);

  const played = scene.getRotations();
  await scene.bakeKeyframes();
  assert.equal(scene.getHandle(id).enabled, false);
  scene.setFrame(3);
  assertNear(scene.getRotations(), played, 1e-3);
});

test('the first link and saved scene that had an aim, and a start from the pose, still open', async () => {
  const { link, saved } = JSON.parse(readFileSync(new URL('fixtures/aim.json', import.meta.url), 'utf8'));
  for (const scene of [limber.fromLink(link), await limber.load(saved)]) {
    const [aim, ccd] = scene.handles.map((id) => scene.getHandle(id));
    assert.deepEqual([aim.solver, aim.axis, aim.target, aim.fromPose], ['aim', X, [2, 2, 1], undefined]);
    assert.deepEqual([ccd.axis, ccd.fromPose], [undefined, true]);
  }
});

test('bad settings are named', () => {
  const scene = limber.createScene({ joints: s.chainOf([1, 1]) });
  const add = (settings) => () => scene.addHandle({ solver: 'aim', root: 0, end: 1, ...settings });
  assertRefuses(add({ axis: [0, 0, 0] }), 'invalid-argument', /axis/);
  assertRefuses(add({ goal: 'both' }), 'invalid-argument', /goal/);
  assertRefuses(add({ root: 2 }), 'invalid-argument', /ancestor/);
  assert.deepEqual(scene.handles, []);
});

test("update() gives solve()'s pose, and a limited limb's short cut gives the general answer", () => {
  const scene = limber.figure('mannequin');
  scene.applyPreset('Run');
  let seed = 5;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
  for (const [root, end] of [
    ['leftUpperLeg', 'leftFoot'],
    ['rightUpperArm', 'rightHand'],
  ]) {
    const id = scene.addHandle({ solver: 'twoBone', root, end });
    for (let round = 0; round < 150; round++) {
      const near = (joint, size) => scene.worldPosition(joint).map((v) => v + size * random());
      scene.updateHandle(id, { twist: 0, ikWeight: 0 });
      scene.solve();
      const elbow = scene.joints[scene.findJoint(end)].parent;
      scene.updateHandle(id, { target: near(end, 0.5), pole: near(elbow, 0.3), ikWeight: 1 });
      scene.update();
      const [quick, place] = [s.poseOf(scene), scene.worldPosition(elbow)];
      s.assertWithinLimits(scene.joints, quick);
      scene.solve();
      assert.deepEqual(s.poseOf(scene), quick);
      scene.updateHandle(id, { twist: 1e-5 }); // Any twist takes the general way.
      const [{ reached }] = scene.solve();
      assertBelow(s.distance(scene.worldPosition(elbow), place), reached ? 1e-3 : 1e-2);
    }
    scene.removeHandle(id);
  }
});
