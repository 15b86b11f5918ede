// A VRM's expressions and look-at, with three-vrm as the reference, and the gaze of other figures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { EXPRESSION_NAMES, avatarGltf, inThree } from './face-files.mjs';
import { loadRig, poseAtRandom, readRig, splitGlb } from './file-support.mjs';
import { add, assertBelow, assertNear, assertRefuses, assertWithinLimits, dot, limber } from './support.mjs';
import { RADIANS, Z, needsRigs, poseOf, range, rotate, seeded, subtract, times, unit } from './support.mjs';
import { worldRotation } from './support.mjs';
import { validationErrors } from './three-support.mjs';

function setAtRandom(scene, random, names, also = () => {}) {
  for (const name of names) {
    const weight = random.pick([0, 0, 1, random.between(0, 1)]);
    scene.setMorph(name, weight);
    also(name, weight);
  }
}

async function assertExpressionsMatch(file, rounds) {
  const [scene, three] = [await limber.load(file), await inThree(file, { asVrm: true })];
  const { expressionManager } = three.vrm;
  const names = Object.keys(expressionManager.expressionMap);
  const listed = scene.morphs.map(({ name }) => name);
  assert.deepEqual(new Set(listed.slice(0, names.length)), new Set(names));
  assert.equal(new Set(listed).size, listed.length);
  const random = seeded(1);
  for (let round = 0; round < rounds; round++) {
    setAtRandom(scene, random, names, (name, weight) => expressionManager.setValue(name, weight));
    expressionManager.update();
    assertNear(scene.skinnedPositions(), three.positions(), 1e-5, `round ${round}`);
  }
}

for (const version of [0, 1]) {
  test(`VRM ${version}: expressions mix as in three-vrm`, () => assertExpressionsMatch(avatarGltf({ version }), 60));

  for (const usesBones of [true, false]) {
    test(`VRM ${version}: a look-at by ${usesBones ? 'bones' : 'expressions'} is three-vrm's`, async () => {
      const random = seeded(2);
      const file = avatarGltf({ version, usesBones, axesOf: () => random.rotation() });
      const [scene, three] = [await limber.load(file), await inThree(file, { asVrm: true })];
      for (let round = 0; round < 20; round++) {
        poseAtRandom(scene, round);
        scene.joints.forEach(({ node }, j) => three.nodes[node].quaternion.fromArray(scene.getLocal(j).rotation));
        const before = three.positions();
        const point = add(scene.worldPosition('head'), times(random.direction(), random.between(0.3, 3)));
        scene.gazeAt(point);
        three.vrm.lookAt.lookAt(new Vector3(...point));
        three.vrm.update(0);
        assert.notDeepEqual(three.positions(), before);
        assertNear(scene.skinnedPositions(), three.positions(), 1e-5, `round ${round}`);
        for (const eye of ['leftEye', 'rightEye']) {
          const theirs = three.vrm.humanoid.getRawBoneNode(eye).quaternion.toArray();
          assertBelow(1 - Math.abs(dot(scene.getLocal(eye).rotation, theirs)), 1e-6);
        }
      }
    });
  }
}

test("a real VRM's expressions mix as in three-vrm", needsRigs, async (t) => {
  t.mock.method(console, 'warn', () => {});
  await assertExpressionsMatch(readRig('vrm/cool_loops.vrm'), 2);
  assert.deepEqual((await loadRig('vrm/debug_robot.vrm')).morphs.length, 18);
});

test('binds to what is not there are passed over, and damaged expressions leave the targets', async () => {
  const load = (change) => limber.load(avatarGltf({ version: 1, change: (json) => change(json.extensions.VRMC_vrm) }));
  const stray = await load(({ expressions }) =>
    expressions.preset.aa.morphTargetBinds.push({ node: 9999, index: 0 }, { node: 0, index: 3 }, { index: -1 }),
  );
  assert.deepEqual([stray.warnings, stray.morphs[0].name], [[], 'happy']);
  const damaged = await load(({ expressions }) => (expressions.preset.aa.isBinary = 'yes'));
  assert.match(damaged.warnings[0], /expressions .* not used: .*isBinary/);
  assert.equal(damaged.morphs[0].name, 'Joy');
});

test('an export of a VRM at rest stays one, and opens with its expressions set', async () => {
  const scene = await limber.load(avatarGltf({ version: 1 }));
  setAtRandom(scene, seeded(5), EXPRESSION_NAMES);
  scene.setMorph('Joy', 0.25);
  assert.deepEqual(
    scene.exportOmissions('glb').map(({ code }) => code),
    ['expressions'],
  );
  const glb = scene.export('glb');
  assert.ok(splitGlb(glb).json.extensions.VRMC_vrm);
  assertNear((await inThree(glb)).positions(), scene.skinnedPositions());
  const reopened = await limber.load(glb);
  assert.deepEqual(reopened.morphs, scene.morphs);
  assertNear(reopened.skinnedPositions(), scene.skinnedPositions());
});

for (const isPosed of [false, true]) {
  test(`keyed expressions of a VRM ${isPosed ? 'in a pose' : 'at rest'} export as their targets' weights`, async () => {
    const scene = await limber.load(avatarGltf({ version: 1 }));
    if (isPosed) poseAtRandom(scene);
    const random = seeded(6);
    for (const interpolation of ['step', 'linear', 'smooth']) {
      scene.activeClip = scene.addClip(interpolation);
      for (const frame of [0, 10, 25, 40]) {
        setAtRandom(scene, random, EXPRESSION_NAMES);
        scene.keyPose(frame, { interpolation });
      }
    }
    const glb = scene.export('glb');
    assert.deepEqual(await validationErrors(glb), []);
    const [three, reopened] = [await inThree(glb), await limber.load(glb)];
    assertNear(reopened.skinnedPositions(), scene.skinnedPositions());
    for (let clip = 0; clip < 3; clip++) {
      for (const frame of range(0.37, 41.1, 50)) {
        for (const each of [scene, reopened]) Object.assign(each, { activeClip: clip }).setFrame(frame);
        assertNear(three.positions(clip, frame / scene.fps), scene.skinnedPositions(), 1e-4, `${clip} at ${frame}`);
        assertNear(reopened.skinnedPositions(), scene.skinnedPositions(), 1e-4);
      }
    }
  });
}

test('expressions and the gaze survive a link and a saved scene', async () => {
  const file = avatarGltf({ version: 0, usesBones: false });
  const scene = await limber.load(file);
  scene.setMorph('happy', 0.6);
  scene.setMorph('blink (target)', 0.2);
  scene.gazeAt([1, 2, -1]);
  const sent = limber.fromLink(scene.toLink());
  sent.dress(await limber.load(file));
  for (const other of [sent, await limber.load(scene.export('scene'))]) {
    assert.deepEqual(other.morphs, scene.morphs);
    assertNear(other.skinnedPositions(), scene.skinnedPositions(), 1e-3);
  }
});

function degreesOff(scene, joint, point) {
  const j = scene.findJoint(joint);
  const ahead = rotate(worldRotation(scene.joints, poseOf(scene), j), Z);
  return Math.acos(Math.min(dot(ahead, unit(subtract(point, scene.worldPosition(j)))), 1)) / RADIANS;
}

test("another humanoid's eyes meet at the point, and its head stays", async () => {
  const scene = await limber.load(avatarGltf());
  scene.lookAt([1, 1.5, 1]);
  const head = scene.getLocal('head');
  const point = add(scene.worldPosition('head'), [0.4, 0.1, 0.7]);
  assert.ok(degreesOff(scene, 'leftEye', point) > 10);
  scene.gazeAt(point);
  for (const eye of ['leftEye', 'rightEye']) assertBelow(degreesOff(scene, eye, point), 0.5);
  assert.deepEqual(scene.getLocal('head'), head);
});

test('a humanoid without eyes turns its head, within its limits', () => {
  const scene = limber.figure('mannequin');
  scene.gazeAt([1, 1.8, 2]);
  assertBelow(degreesOff(scene, 'head', [1, 1.8, 2]), 1);
  scene.gazeAt([0.1, 1.6, -2]);
  assertWithinLimits(scene.joints, poseOf(scene));
  assertRefuses(() => scene.gazeAt([NaN, 0, 0]), 'invalid-argument', /point/);
  assertRefuses(() => limber.figure('tentacle').gazeAt([0, 0, 1]), 'invalid-argument', /not a humanoid/);
});
