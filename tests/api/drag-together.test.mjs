// Several joints in one drag.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadRig } from './file-support.mjs';
import {
  add,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  chainOf,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  slide,
  times,
} from './support.mjs';

function posed(preset, pins = []) {
  const scene = limber.figure('mannequin');
  scene.applyPreset(preset);
  scene.pins = pins;
  return scene;
}

/** Drags the first joint, and checks that all of them went as far, and that the `still` ones stayed. */
function assertMoveTogether(scene, [first, ...together], shift, { still = [], tolerance = 3e-3, ...options } = {}) {
  const placesOf = (joints) => joints.map((joint) => scene.worldPosition(joint));
  const [moved, kept] = [placesOf([first, ...together]), placesOf(still)];
  slide(scene, first, add(moved[0], shift), { together, ...options });
  assertNear(
    placesOf([first, ...together]).flat(),
    moved.flatMap((place) => add(place, shift)),
    tolerance,
    `${[first, ...together]}`,
  );
  assertNear(
    placesOf(still).flat(),
    kept.flatMap((place) => [...place]),
    1e-3,
    `${still}`,
  );
}

test('joints of different limbs, or of one, go the same way, in small steps or in one', () => {
  const feet = ['leftFoot', 'rightFoot'];
  for (const step of [0.01, 1]) {
    for (const [joints, shift, still] of [
      [
        ['leftHand', 'rightHand'],
        [0.12, -0.1, 0.06],
        ['head', ...feet],
      ],
      [
        ['rightHand', 'leftFoot', 'rightHand'],
        [0, 0.12, 0.08],
        ['hips', 'rightFoot'],
      ],
      [['leftHand', 'hips'], [0, -0.15, 0], feet],
      [['hips', ...feet], [0.5, 0.1, 0.3], []],
      [['hips', 'leftLowerArm', 'leftHand', 'head'], [0, -0.05, 0], feet],
    ]) {
      const scene = posed('Guard');
      assertMoveTogether(scene, joints, shift, { still, step, tolerance: joints.length > 3 ? 0.02 : 3e-3 });
      assertWithinLimits(scene.joints, poseOf(scene));
    }
  }
});

test('their pins go along, and hold there afterwards; another pin stays', () => {
  const scene = posed('Guard', ['leftHand', 'rightHand', 'leftFoot']);
  assertMoveTogether(scene, ['leftHand', 'rightHand'], [0, -0.15, 0.05], { still: ['leftFoot'] });
  assert.equal(scene.pins.length, 3);
  const linked = limber.fromLink(scene.toLink());
  for (const each of [scene, linked])
    assertMoveTogether(each, ['hips'], [0, -0.06, 0], { still: ['leftHand', 'rightHand'] });
});

test('hands that touch do not get in each other’s way', () => {
  for (const step of [0.01, 1])
    assertMoveTogether(posed('Sword guard'), ['leftHand', 'rightHand'], [-0.1, 0.15, -0.04], { step, tolerance: 0.01 });
});

test('no joint turns more than ten degrees in a step, and cancelling takes it all back', () => {
  const scene = posed('Stand', ['leftHand']);
  const before = scene.export('scene');
  const from = scene.worldPosition('leftHand');
  const drag = scene.beginDrag('leftHand', { together: ['rightHand'] });
  for (let step = 1; step <= 30; step++) {
    const last = poseOf(scene);
    drag.to(add(from, times([0, 0.007, 0.007], step)));
    assertBelow(largestTurn(last, poseOf(scene)), 10);
  }
  drag.cancel();
  assert.deepEqual(scene.export('scene'), before);
});

test('the result is that of the joint that is missed by most', () => {
  const scene = posed('Stand');
  const target = add(scene.worldPosition('leftHand'), [0, 0.3, 0.3]);
  const result = slide(scene, 'leftHand', target, { together: ['head'] });
  assertNear(scene.worldPosition('leftHand'), target, 3e-3);
  assert.ok(!result.reached && result.distance > 0.2);
});

test('it works across figures, in 2D, and on a rig that is no humanoid', () => {
  const scene = posed('Guard');
  const other = posed('Guard');
  other.moveFigure({ translation: [2, 0, 0] });
  scene.add(other);
  const hands = scene.figures.map(({ firstJoint }) => scene.findJoint('leftHand', firstJoint));
  assertMoveTogether(scene, hands, [0, -0.15, -0.05]);
  assertMoveTogether(limber.figure('puppet'), ['leftFoot', 'rightFoot'], [0.05, 0.15, 0]);
  const chain = limber.createScene({ joints: chainOf([1, 1, 1, 1, 1, 1]) });
  assertMoveTogether(chain, [6, 3], [0.6, -0.6, 0], { tolerance: 0.02 });
});

test('feet that hang from the root go along too', needsRigs, async () => {
  const scene = await loadRig('gltf/George.glb');
  scene.applyPreset('Guard');
  const leg = scene.worldPosition('hips')[1] - scene.floor;
  assertMoveTogether(scene, ['leftFoot', 'rightFoot'], times([0, 0.1, 0.05], leg), {
    step: 0.02 * leg,
    tolerance: 0.01 * leg,
    still: ['hips'],
  });
});

test('a bad list, or another tool, is refused', () => {
  const scene = posed('Stand');
  assertRefuses(() => scene.beginDrag('hips', { together: 'leftHand' }), 'invalid-argument', /together/);
  assertRefuses(() => scene.beginDrag('hips', { together: [999] }), 'unknown-joint', /999/);
  assertRefuses(() => scene.beginDrag('hips', { together: ['head'], tool: 'rotate' }), 'invalid-argument', /move tool/);
});
