// The viewer's Move tool, without the viewer.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { centimetreOf, dragBody } from '../bench/drag-paths.mjs';
import { loadRig } from './file-support.mjs';
import {
  add,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  distance,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  slide,
  times,
} from './support.mjs';

const REAL = [
  'vrm/cool_loops.vrm',
  'gltf/CesiumMan.glb',
  'gltf/Knight.glb',
  'vrm/cryptovoxels.vrm',
  'vrm/debug_robot.vrm',
];

function standing(name = 'mannequin') {
  const scene = limber.figure(name);
  scene.applyPreset('Stand');
  return scene;
}

/** The loops lead through these figures' large heads and hands, and a solid hand trails while it goes round them. */
const BULKY = ['gltf/CesiumMan.glb', 'gltf/Knight.glb', 'vrm/debug_robot.vrm'];

function assertSoundDrags(figure, isBulky = false) {
  const runsOf = (plain) =>
    [1, 2].flatMap((seed) => dragBody(figure, seed, { plain })).map((run) => ({ ...run, plain }));
  for (const run of [true, false].flatMap(runsOf)) {
    assertBelow(run.turn, 10, `${run.joint}: degrees in a step`);
    assertBelow(run.slip, 0.1, `${run.joint}: centimetres that a foot slid`);
    assertBelow(run.left, 1, `${run.joint}: degrees from the start, back at the start`);
    assert.ok(run.missed < run.steps);
    if (run.joint !== 'hips' && (run.plain || !isBulky))
      assertBelow(run.limited / run.steps, 0.05, `${run.joint}: the share of steps that trail`);
  }
}

describe('loops that are partly out of reach are smooth, keep the feet planted, and come home', () => {
  test('mannequin', () => assertSoundDrags(limber.figure('mannequin')));
  for (const path of REAL)
    test(path, needsRigs, async () => assertSoundDrags(await loadRig(path), BULKY.includes(path)));
});

test('a hand that can get there does, with the body still', () => {
  const scene = standing();
  const chest = scene.worldPosition('chest');
  assert.ok(slide(scene, 'leftHand', [0.25, 1.25, 0.3]).reached);
  assertNear(scene.worldPosition('leftHand'), [0.25, 1.25, 0.3], 1e-3);
  assertNear(scene.worldPosition('chest'), chest);
});

test('one long move is met in full, and the body leans after a hand', () => {
  const scene = standing();
  const drag = scene.beginDrag('leftHand');
  assert.ok(drag.to([0.25, 1.2, 0.7]).reached);
  assertNear(scene.worldPosition('leftHand'), [0.25, 1.2, 0.7], 1e-3);
  assert.ok(scene.worldPosition('leftUpperArm')[2] > 0.1);
  assertWithinLimits(
    scene.joints.map((joint) => (joint.limits?.min ? joint : {})),
    poseOf(scene),
  );
});

test('the size of the steps hardly changes where a drag ends', () => {
  const [fine, coarse] = [0.004, 0.08].map((step) => {
    const scene = standing();
    slide(scene, 'rightHand', [0.1, 0.8, 0.9], { step });
    return poseOf(scene);
  });
  assertBelow(largestTurn(fine, coarse), 5);
});

test('cancel() puts everything back, and a drag that is over says so', () => {
  const scene = standing();
  scene.pins = ['leftHand'];
  const saved = scene.export('scene');
  const drag = scene.beginDrag('leftHand');
  drag.to([0.3, 1.2, 0.8]);
  drag.cancel();
  assert.deepEqual(scene.export('scene'), saved);
  assertRefuses(() => drag.to([0, 1, 0]), 'invalid-argument', /over/);
});

test('a drag carries on from an edit that is made during it', () => {
  const scene = standing();
  const drag = scene.beginDrag('leftHand');
  drag.to([0.3, 1.1, 0.2]);
  scene.applyPreset('Sit');
  const hips = scene.worldPosition('hips');
  assert.ok(drag.to(add(scene.worldPosition('leftHand'), [0, 0.15, 0])).reached);
  assertNear(scene.worldPosition('hips'), hips);
});

test('bad input is refused, and the drag goes on', () => {
  const scene = standing();
  assertRefuses(() => scene.beginDrag('leftHnad'), 'unknown-joint', /leftHnad/);
  assertRefuses(() => scene.beginDrag('leftHand', { toViewer: [0, 0, 0] }), 'invalid-argument', /toViewer/);
  const drag = scene.beginDrag('leftHand');
  assertRefuses(() => drag.to([NaN, 0, 0]), 'invalid-argument', /point/);
  assert.ok(drag.to([0.25, 1.25, 0.3]).reached);
  scene.removeJoint(scene.addJoint([0, 2, 0]));
  assertRefuses(() => drag.to([0.25, 1.2, 0.3]), 'invalid-argument', /skeleton/);
});

describe('the floor', () => {
  const lowest = (scene) => Math.min(...scene.skinnedPositions().filter((_, i) => i % 3 === 1));

  test('a foot that is pushed down stays above it, wherever it is', () => {
    for (const floor of [0, 0.2]) {
      const scene = standing();
      slide(scene, 'hips', add(scene.worldPosition('hips'), [0, -0.25, 0]));
      slide(scene, 'leftFoot', [0.1, 0.45, 0.2]);
      scene.floor = floor;
      const result = slide(scene, 'leftFoot', [0.1, -0.3, 0.2]);
      assert.equal(result.reached, false);
      for (const joint of ['leftFoot', 'leftToes']) assert.ok(scene.worldPosition(joint)[1] > floor, joint);
      assertBelow(scene.worldPosition('leftFoot')[1], floor + 0.15);
    }
  });

  test('with toViewer, a foot slides over it to stay under the pointer', () => {
    const scene = standing();
    slide(scene, 'hips', add(scene.worldPosition('hips'), [0, -0.25, 0]));
    const point = add(scene.worldPosition('leftFoot'), [0, -0.1, 0.1]);
    const result = slide(scene, 'leftFoot', point, { toViewer: [0, 0.6, 0.8] });
    assert.ok(result.reached);
    assert.ok(distance(scene.worldPosition('leftFoot'), point) > 0.1);
    assert.ok(lowest(scene) > -0.02);
  });

  test('it is stored, and stays where it is when a figure moves', async () => {
    const scene = standing();
    const { floor } = scene;
    assertNear(floor, 0, 5e-3);
    scene.moveFigure({ translation: [0, 0.5, 0] });
    assert.equal(scene.floor, floor);
    scene.add(limber.createScene({ joints: [{ parent: -1, translation: [2, -5, 0] }] }));
    assert.equal(scene.floor, floor);
    scene.floor = -0.25;
    scene.dropToGround();
    assertNear(lowest(scene), -0.25, 2e-3);
    assert.equal((await limber.load(scene.export('scene'))).floor, -0.25);
    assertNear(limber.fromLink(scene.toLink()).floor, -0.25, 1e-3);
  });
});

test('the flat puppet squats and leans in its plane', () => {
  const scene = standing('puppet');
  const foot = scene.worldPosition('leftFoot');
  const depths = () => scene.joints.map((_, j) => scene.worldPosition(j)[2]);
  const before = depths();
  assert.ok(slide(scene, 'hips', add(scene.worldPosition('hips'), [0, -0.06, 0])).reached);
  assert.ok(slide(scene, 'leftHand', [0.72, 1.2, 5], { step: 0.2 }).reached);
  assertBelow(distance(scene.worldPosition('leftFoot'), foot), 0.03);
  assertNear(depths(), before);
});

for (const path of ['gltf/RobotExpressive.glb', 'gltf/PalmKnight.glb']) {
  test(`${path}: feet that hang from the root go with their legs`, needsRigs, async () => {
    const scene = await loadRig(path);
    const centimetre = centimetreOf(scene);
    const shin = () => distance(scene.worldPosition('leftFoot'), scene.worldPosition('leftLowerLeg'));
    const [length, foot] = [shin(), scene.worldPosition('leftFoot')];
    const move = (joint, by) =>
      slide(scene, joint, add(scene.worldPosition(joint), times(by, centimetre)), { step: centimetre });
    assertBelow(move('hips', [0, -8, 0]).distance, centimetre);
    assertBelow(distance(scene.worldPosition('leftFoot'), foot), 3 * centimetre);
    assertBelow(move('leftFoot', [0, 8, 5]).distance, centimetre);
    assertNear(shin(), length, 0.1 * centimetre);
  });
}

test('a joint under a handle stays where the handle puts it, and the drag says that it missed', () => {
  const scene = standing();
  scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', target: [0.3, 1.1, 0.2] });
  scene.solve();
  assert.equal(slide(scene, 'leftHand', [0.25, 1.25, 0.3]).status, 'out-of-reach');
  assertNear(scene.worldPosition('leftHand'), [0.3, 1.1, 0.2], 1e-3);
});
