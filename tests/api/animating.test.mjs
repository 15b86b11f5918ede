// Bakes of a range, fitted splines, holds, and keys that are played through the body's solver.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { skinOf } from '../bench/skin-depth.mjs';
import { differences, play, wholeFrames } from './bake-support.mjs';
import { loadRig } from './file-support.mjs';
import {
  add,
  assertBelow,
  assertRefuses,
  chainOf,
  distance,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  seeded,
  slide,
} from './support.mjs';

const anyVector = (random) => [0, 1, 2].map(() => random.between(-1, 1));
const reopened = async (scene) => [await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())];

describe('a bake of a range', () => {
  test('leaves every frame outside it, whatever the keys and their interpolation', async () => {
    for (let seed = 0; seed < 24; seed++) {
      const random = seeded(seed);
      const scene = limber.createScene({ joints: chainOf([1, 1, 1]) });
      const frames = [0, 60, ...[0, 1, 2].slice(seed % 4).map(() => Math.floor(random.between(1, 60)))];
      for (const frame of frames) {
        for (const joint of [0, 1]) scene.setLocal(joint, { rotation: random.rotation(120) });
        const interpolation = ['smooth', 'linear', 'step', 'smooth'][Math.floor(random.between(0, 4))];
        scene.keyPose(frame, { joints: [0, 1], interpolation });
      }
      // The second bake cuts the curves that the first one left.
      for (let round = 0; round < 2; round++) {
        const start = Math.floor(random.between(0, 50));
        const end = start + Math.floor(random.between(0, 10));
        const outside = wholeFrames(0, 60).filter((frame) => frame < start || frame > end);
        const before = play(scene, outside);
        scene.addHandle({ solver: seed % 2 ? 'ccd' : 'multiChain', root: 0, end: 3, target: [1, 1.5, 0.5] });
        await scene.bakeKeyframes({ frameRange: [start, end], simplify: seed % 3 === 0 });
        assertBelow(differences(before, play(scene, outside)).rotation, 0.03, `seed ${seed}`);
        assertBelow(distance(play(scene, [start])[0].points[6], [1, 1.5, 0.5]), 0.02, `seed ${seed}`);
        assertBelow(Math.abs(scene.clips[0].duration - 2), 1e-6);
      }
      const whole = wholeFrames(0, 60);
      const exported = await limber.load(scene.export('glb'));
      exported.activeClip = 0;
      for (const copy of [exported, await limber.load(scene.export('scene'))])
        assertBelow(differences(play(scene, whole), play(copy, whole)).world, 0.01, `seed ${seed}`);
    }
  });
});

describe('a fitted spline', () => {
  test('has its tip on every target in reach, and says so of one that is not', () => {
    const random = seeded(3);
    for (const dimensions of ['3D', '2D']) {
      const scene = limber.createScene({ joints: chainOf(Array(10).fill(0.1)) }, { dimensions });
      const id = scene.addHandle({ solver: 'spline', root: 0, end: 10, fitCurve: true });
      for (let i = 0; i < 150; i++) {
        const target = anyVector(random).map((v, k) => (dimensions === '2D' && k === 2 ? 0 : v * 0.8));
        scene.updateHandle(id, { target });
        const [result] = scene.solve();
        const beyond = Math.max(0, Math.hypot(...target) - 1);
        assertBelow(distance(scene.worldPosition(10), target), beyond + 1e-3, `${target}`);
        if (beyond > 1e-3) assert.equal(result.status, 'out-of-reach');
      }
    }
  });

  test('bends smoothly as its target is drawn in', () => {
    const scene = limber.createScene({ joints: chainOf(Array(10).fill(0.1)) });
    const id = scene.addHandle({ solver: 'spline', root: 0, end: 10, fitCurve: true });
    let last;
    for (let step = 10; step <= 100; step++) {
      scene.updateHandle(id, { target: [0.004 * step, 1 - 0.006 * step, 0] });
      scene.solve();
      if (last) assertBelow(largestTurn(last, poseOf(scene)), 6, `step ${step}`);
      last = poseOf(scene);
    }
  });

  test('is not the default, and is kept by saved scenes and links', async () => {
    const scene = limber.createScene({ joints: chainOf([1, 1, 1, 1]) });
    const id = scene.addHandle({ solver: 'spline', root: 0, end: 4, target: [1, 2, 0] });
    assert.equal(scene.solve()[0].reached, false);
    scene.updateHandle(id, { fitCurve: true });
    for (const copy of await reopened(scene)) assert.equal(copy.solve()[0].reached, true);
  });

  test('any spline whose root is changed gets the curve through its joints', () => {
    const scene = limber.createScene({ joints: chainOf(Array(8).fill(1)) });
    const id = scene.addHandle({ solver: 'spline', root: 0, end: 8 });
    scene.updateHandle(id, { root: 5 });
    scene.solve();
    assertBelow(distance(scene.worldPosition(8), [0, 8, 0]), 1e-3);
  });
});

/** Stands at frame 0, and at frame 30 has been dragged by each [joint, shift]. */
function twoPoses(scene, ...drags) {
  scene.applyPreset('Stand');
  scene.keyPose(0, { interpolation: 'smooth' });
  for (const [joint, by] of drags) slide(scene, joint, add(scene.worldPosition(joint), by));
  scene.keyPose(30, { interpolation: 'smooth' });
  return scene;
}

const pathOf = (scene, joint, frames) => frames.map((frame) => (scene.setFrame(frame), scene.worldPosition(joint)));
const spread = (points) => Math.max(...points.map((point) => distance(point, points[0])));

describe('a hold', () => {
  function striding() {
    const scene = limber.figure('mannequin');
    scene.applyPreset('Walk');
    scene.keyPose(0);
    scene.mirror('flip');
    scene.keyPose(60);
    return scene;
  }

  test('keeps a foot for its frames, eases in and out, and leaves the rest', async () => {
    const scene = striding();
    const outside = [...wholeFrames(0, 16), ...wholeFrames(34, 60)];
    const before = play(scene, outside);
    const [start] = play(scene, [20]);
    assert.ok(spread(pathOf(scene, 'leftToes', wholeFrames(20, 30))) > 0.05);
    scene.holdJoint('leftFoot', [20, 30]);
    for (let round = 0; round < 2; round++) {
      assertBelow(spread(pathOf(scene, 'leftToes', wholeFrames(20, 30))), 1e-3);
      assertBelow(differences([start], play(scene, [20])).world, 2e-3);
      assertBelow(differences(before, play(scene, outside)).world, 1e-4);
      const path = pathOf(scene, 'leftFoot', wholeFrames(30, 34));
      assert.ok(distance(path[0], path[1]) < distance(path[0], path[4]) / 4);
      if (round === 0) await scene.bakeKeyframes();
    }
  });

  test('lets go in another clip, and refuses what cannot be held', () => {
    const scene = striding();
    const id = scene.holdJoint('leftFoot', [20, 30]);
    scene.setFrame(25);
    assertRefuses(() => scene.holdJoint('leftFoot', [30, 20]), 'invalid-argument', /last frame/);
    assertRefuses(() => scene.holdJoint(0, [0, 20]), 'invalid-argument', /no limb/);
    scene.activeClip = -1;
    assert.equal(scene.getHandle(id).ikWeight, 0);
    assertRefuses(() => scene.holdJoint('leftFoot', [0, 20]), 'invalid-argument', /no clip/);
  });
});

describe('keys that are played through the body', () => {
  const frames = wholeFrames(0, 30);

  test('planted feet stay between a stand and a squat, and the keyed poses are as they were', async () => {
    const scene = twoPoses(limber.figure('mannequin'), ['hips', [0.05, -0.4, -0.1]]);
    const keyed = play(scene, [0, 30]);
    assert.ok(spread(pathOf(scene, 'leftToes', frames)) > 0.03);
    scene.bodyPlayback = true;
    for (const toes of ['leftToes', 'rightToes']) assertBelow(spread(pathOf(scene, toes, frames)), 2e-3);
    assert.equal(differences(keyed, play(scene, [0, 30])).world, 0);

    const played = play(scene, frames);
    assert.equal(differences(played, play(scene, frames.toReversed()).toReversed()).world, 0);
    assertBelow(differences(played, play(await limber.load(scene.export('scene')), frames)).world, 1e-5);
    await scene.bakeKeyframes();
    assert.equal(scene.bodyPlayback, false);
    assertBelow(differences(played, play(scene, frames)).world, 1e-5);
  });

  for (const path of [undefined, 'vrm/cool_loops.vrm']) {
    test(`a hand goes round the body, with no jump: ${path ?? 'mannequin'}`, path ? needsRigs : {}, async () => {
      const scene = path ? await loadRig(path) : limber.figure('mannequin');
      scene.applyPreset('Stand');
      const skin = await skinOf(scene);
      const [hips, hand] = ['hips', 'leftHand'].map((joint) => scene.worldPosition(joint));
      const size = hips[1] - scene.floor;
      const [left, forward] = [Math.sign(hand[0] - hips[0]), Math.sign(hand[0] - hips[0])];
      const place = (x, y, z) => add(hips, [x * left * size, y * size, z * forward * size]);
      slide(scene, 'leftHand', place(0.05, 0.05, 0.25));
      scene.keyPose(0);
      scene.applyPreset('Stand');
      slide(scene, 'leftHand', place(0.25, 0, -0.2));
      slide(scene, 'leftHand', place(0.05, 0.1, -0.22));
      scene.keyPose(30);
      const depths = () => frames.map((frame) => (scene.setFrame(frame), skin.pose(), skin.depthOf('leftForearm')));
      assert.ok(Math.max(...depths()) > 0.025 * size, 'plain keys go through the body');
      scene.bodyPlayback = true;
      assertBelow(Math.max(...depths()), 0.011 * size);
      const hands = pathOf(scene, 'leftHand', frames);
      assertBelow(Math.max(...hands.slice(1).map((point, f) => distance(point, hands[f]))), 0.07 * size);
    });
  }

  test('a foot that swings past stays above the floor', async () => {
    const scene = limber.figure('mannequin');
    for (const [frame, z] of [
      [0, -0.45],
      [30, 0.45],
    ]) {
      scene.applyPreset('Stand');
      slide(scene, 'hips', add(scene.worldPosition('hips'), [0, -0.15, 0]));
      slide(scene, 'leftFoot', add(scene.worldPosition('leftFoot'), [0, 0.08, z]));
      scene.keyPose(frame);
    }
    const skin = await skinOf(scene);
    const deepest = () => Math.max(...frames.map((frame) => (scene.setFrame(frame), skin.pose(), skin.underFloor())));
    assert.ok(deepest() > 0.02);
    scene.bodyPlayback = true;
    assertBelow(deepest(), 0.01);
  });
});

test('the samples of these sections open', async () => {
  const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
  const { link } = JSON.parse(fixture('playback-link-version-2.json'));
  for (const scene of [limber.fromLink(link), await limber.load(fixture('version-2-playback.limber'))]) {
    assert.deepEqual([scene.bodyPlayback, scene.getHandle(0).fitCurve, scene.warnings], [true, true, []]);
  }
});
