// Adding props, holding them, and holding hands.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LEG_BVH, assertNotLoaded, loadRig, readRig } from './file-support.mjs';
import { placeOf, placeOnProp, propOf, rodBytes, rodGltf, slipOn } from './prop-support.mjs';
import {
  IDENTITY,
  X,
  Y,
  Z,
  about,
  add,
  angleBetween,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  distance,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  rotate,
  seeded,
  slide,
  times,
  under,
} from './support.mjs';

/** Metres that a hand may slip on what it holds. */
const SLIP = 2e-3;

const mannequinUnder = (top) => limber.createScene({ joints: under(top, limber.figure('mannequin').joints) });
const curlOf = (scene, side) => angleBetween(scene.getLocal(`${side}MiddleIntermediate`).rotation, IDENTITY);

async function swordsman(scene = limber.figure('mannequin'), name = 'sword') {
  scene.applyPreset('Stand');
  const id = await scene.addProp(name);
  scene.hold(id, 'rightHand');
  scene.hold(id, 'leftHand');
  return { scene, id, slip: slipOn(scene, id) };
}

function couple(translation = [0.8, 0, 0]) {
  const scene = limber.figure('mannequin');
  scene.applyPreset('Stand');
  scene.add(scene.clone());
  const other = scene.figures[1].firstJoint;
  scene.moveFigure({ translation }, other);
  const hands = [scene.findJoint('leftHand', 0), scene.findJoint('rightHand', other)];
  scene.holdHands(...hands);
  const apart = () => distance(...hands.map((hand) => placeOf(scene, hand)));
  const first = apart();
  return { scene, other, hands, apart, slip: () => Math.abs(apart() - first) };
}

test('props are added, moved and removed, and ids are not used again', async () => {
  const scene = limber.figure('mannequin');
  const ids = await Promise.all(limber.props.map((name) => scene.addProp(name)));
  const standing = { translation: [0, 0, 0], rotation: IDENTITY, scale: [1, 1, 1] };
  assert.equal(ids.length, 11);
  assert.deepEqual(
    scene.props,
    limber.props.map((name, id) => ({ id, name, transform: standing, heldBy: [] })),
  );
  const copy = scene.clone();
  scene.moveProp(3, { translation: [1, 0, 2] });
  scene.moveProp(3, { scale: [2, 1, 1] });
  assert.deepEqual(propOf(scene, 3).transform, { ...standing, translation: [1, 0, 2], scale: [2, 1, 1] });
  assert.deepEqual(propOf(copy, 3).transform, standing);
  scene.removeProp(10);
  assert.equal(await scene.addProp('box'), 11);
});

test('bad input names its cause, and changes nothing', async () => {
  const { scene, id } = await swordsman();
  const cup = await scene.addProp('cup');
  scene.hold(cup, 'head');
  const before = scene.export('scene');
  await assert.rejects(scene.addProp('sofa'), { code: 'invalid-argument', message: /box, cylinder.*"sofa"/ });
  await assert.rejects(scene.addProp('box', { scale: [NaN, 1, 1] }), { code: 'invalid-argument', message: /scale/ });
  await assert.rejects(scene.addProp(7), { code: 'invalid-argument' });
  await assert.rejects(scene.addProp(Buffer.from(LEG_BVH)), { code: 'unsupported', message: /not a model/ });
  await assert.rejects(scene.addProp(Buffer.from('{"asset":{}}')), { code: 'unsupported', message: /no meshes/ });
  const vast = rodBytes((json) => (json.accessors.at(-1).count = 2e9));
  await assert.rejects(scene.addProp(vast), { code: 'too-large', message: /vertices/ });
  assertRefuses(() => scene.moveProp(9, {}), 'invalid-argument', /no prop 9/);
  assertRefuses(() => scene.moveProp(id, { rotation: [0, 0, 0, 0] }), 'invalid-argument', /rotation/);
  assertRefuses(() => scene.hold(id, 'tail'), 'unknown-joint');
  assertRefuses(() => scene.hold(id, 'hips'), 'invalid-argument', /cannot follow/);
  assertRefuses(() => scene.hold(cup, 'leftHand'), 'invalid-argument', /already holds "sword"/);
  assertRefuses(() => scene.release(id, 'head'), 'invalid-argument', /does not hold/);
  assertRefuses(() => scene.holdHands('rightHand', 'head'), 'invalid-argument', /not a humanoid's hand/);
  assertRefuses(() => scene.releaseHands('rightHand'), 'invalid-argument', /holds no hand/);
  assertRefuses(() => scene.keyProp(id, -1), 'invalid-argument', /negative/);
  assert.deepEqual(scene.export('scene'), before);
});

test('a built-in prop suits a figure in centimetres, a tiny one, and one whose up is Z', async () => {
  for (const size of [100, 0.01, 12]) {
    const { scene, id, slip } = await swordsman(mannequinUnder({ scale: [size, size, size] }));
    assertNear(times(propOf(scene, id).transform.scale, 1 / size), [1, 1, 1], 0.02);
    assertBelow(distance(times(placeOnProp(scene, id, 'rightHand'), 1 / size), [0, 0.2, 0]), 0.13);
    scene.applyPreset('Run');
    assertBelow(slip() / size, SLIP);
  }
  const lying = mannequinUnder({ rotation: about(X, 90) });
  lying.upright = about(X, -90);
  await lying.addProp('chair');
  assertNear(rotate(lying.props[0].transform.rotation, Y), Z);
});

test('a static model is a prop, and is held like a tool', async () => {
  await assertNotLoaded(rodGltf(), 'unsupported', /no skeleton.*addProp/);
  const scene = limber.figure('mannequin');
  const id = await scene.addProp(rodBytes());
  await scene.addProp(limber.figure('tentacle').export('glb'), {}, { name: '%s statue' });
  assert.deepEqual(
    scene.props.map(({ name }) => name),
    ['rod', '%s statue'],
  );
  scene.hold(id, 'leftHand');
  const { translation, rotation } = propOf(scene, id).transform;
  assertBelow(distance(translation, scene.worldPosition('leftHand', 'tail')), 0.04);
  assertBelow(distance(rotate(rotation, Z), Z), 0.3, 'it points the way of the thumb:');
});

test('a hand closes on a prop and carries it, and release leaves it there', async () => {
  const scene = limber.figure('mannequin');
  const id = await scene.addProp('cup', { translation: [3, 0, 0] });
  scene.hold(id, 'rightHand');
  assert.deepEqual(propOf(scene, id).heldBy, [scene.findJoint('rightHand')]);
  assertBelow(distance(placeOnProp(scene, id, 'rightHand'), [0, 0.05, 0]), 0.11);
  const [slip, closed] = [slipOn(scene, id), curlOf(scene, 'right')];
  assert.ok(closed > 40);
  for (const preset of ['Wave', 'Wave', 'Sit']) {
    scene.applyPreset(preset);
    assertBelow(slip(), 1e-5);
    assertNear(curlOf(scene, 'right'), closed, 16, preset);
  }
  scene.shapeHand('right', 'Open');
  assertBelow(curlOf(scene, 'right'), 1);

  const grip = placeOnProp(scene, id, 'rightHand');
  scene.mirror('flip');
  assert.deepEqual(propOf(scene, id).heldBy, [scene.findJoint('leftHand')]);
  assertNear(placeOnProp(scene, id, 'leftHand'), [-grip[0], grip[1], grip[2]], 1e-4);

  const { transform } = propOf(scene, id);
  scene.release(id);
  scene.applyPreset('Run');
  assert.deepEqual(propOf(scene, id), { id, name: 'cup', transform, heldBy: [] });
});

test('any other joint carries a prop where it is, and lets go when it is removed', async () => {
  const scene = limber.figure('mannequin');
  const first = scene.addJoint([0, 1.8, 0], 'head');
  const second = scene.addJoint([0, 1.9, 0], 'head');
  const id = await scene.addProp('cylinder', { translation: [0, 1.75, 0], scale: [0.5, 0.3, 0.5] });
  scene.hold(id, second);
  assertNear(propOf(scene, id).transform.translation, [0, 1.75, 0]);
  scene.moveProp(id, { translation: [0, 1.8, 0] });
  scene.removeJoint(first);
  scene.setLocal('hips', { translation: [1, 0.98, 0] });
  assertNear(propOf(scene, id).transform.translation, [1, 1.8, 0]);
  scene.removeJoint(propOf(scene, id).heldBy[0]);
  assert.deepEqual(propOf(scene, id).heldBy, []);
  assertNear(propOf(scene, id).transform.translation, [1, 1.8, 0]);
});

test('a second hand takes each prop beside the first', async () => {
  for (const [name, wrists] of Object.entries({ sword: 0.13, staff: 0.36, box: 0.48, sphere: 0.33, chair: 0.45 })) {
    const { scene } = await swordsman(undefined, name);
    assertNear(distance(placeOf(scene, 'leftHand'), placeOf(scene, 'rightHand')), wrists, 0.06, name);
    assertWithinLimits(scene.joints, poseOf(scene), name);
  }
});

test('the second hand follows through every kind of edit', async () => {
  const { scene: start, id, slip } = await swordsman();
  const edits = [
    ...['Guard', 'Run', 'Jump', 'Sit', 'Wave', 'Lie'].map((preset) => (scene) => scene.applyPreset(preset)),
    (scene) => scene.reach('rightHand', [-0.1, 1.6, 0.3]),
    (scene) => scene.reach('leftHand', [0.2, 1.3, 0.4], { solid: true, balance: true }),
    (scene) => assert.equal(scene.reach('rightHand', [-0.7, 1.4, 0]).reached, false),
    (scene) => scene.poseBody({ head: [0, 1.3, 0.2], rightHand: [0, 1, 0.5] }),
    (scene) => scene.setLocal('rightUpperArm', { rotation: about(Y, 80) }),
    (scene) => scene.setLocal('leftLowerArm', { rotation: about(Y, -100) }),
    (scene) => scene.setRotations(limber.figure('mannequin').getRotations()),
    (scene) => scene.assumeRestPose(),
    (scene) => scene.mirror('leftToRight'),
    (scene) => [1, 2].forEach(() => scene.mirror('flip')),
    (scene) => scene.moveFigure({ translation: [5, 0, 1], rotation: about(Y, 70) }),
    (scene) => {
      scene.addHandle({ solver: 'twoBone', root: 'rightUpperArm', end: 'rightHand', target: [0, 1.4, 0.35] });
      assert.ok(scene.solve()[0].reached);
    },
  ];
  for (const edit of edits) {
    const scene = start.clone();
    edit(scene);
    assertBelow(slip(scene), SLIP, String(edit));
    assert.equal(propOf(scene, id).heldBy.length, 2);
    assert.ok(curlOf(scene, 'left') > 50 && curlOf(scene, 'right') > 50, String(edit));
    const pose = poseOf(scene);
    scene.solve();
    assertBelow(largestTurn(pose, poseOf(scene)), 0.5, `solving again after ${edit}`);
  }
});

test('either hand drags the prop and the other hand, smoothly, and never tears the grip', async () => {
  const random = seeded(2);
  for (const hand of ['rightHand', 'leftHand']) {
    const { scene, slip } = await swordsman();
    let pose = poseOf(scene);
    let turn = 0;
    const each = () => {
      assertBelow(slip(), SLIP, hand);
      turn = Math.max(turn, largestTurn(pose, (pose = poseOf(scene))));
    };
    for (let move = 0; move < 3; move++) {
      const to = add([0, 1.25, 0.32], times(random.direction(), 0.1));
      slide(scene, hand, to, { each });
      assertBelow(distance(placeOf(scene, hand), to), 0.01, hand);
    }
    assertBelow(turn, 15, `a step of ${hand}, in degrees:`);
    const far = slide(scene, hand, [hand === 'leftHand' ? 0.9 : -0.9, 1.3, 0.2], { each, step: 0.03 });
    assert.equal(far.status, 'out-of-reach');
  }
});

test('moveProp takes the hands along, and a carrier that lets go hands the prop over', async () => {
  const { scene, id, slip } = await swordsman();
  const translation = [0, 1.05, 0.35];
  scene.moveProp(id, { translation });
  assertBelow(distance(propOf(scene, id).transform.translation, translation), 0.02);
  scene.moveProp(id, { translation: [0, 1, 9] });
  assertBelow(slip(), SLIP);
  scene.moveProp(id, { translation });
  scene.moveProp(id, { scale: [1.5, 1.5, 1.5] });
  assertNear(placeOnProp(scene, id, 'rightHand')[1], 1.5 * 0.205, 0.04);

  const { transform } = propOf(scene, id);
  scene.release(id, 'rightHand');
  assert.deepEqual(propOf(scene, id).heldBy, [scene.findJoint('leftHand')]);
  assertNear(propOf(scene, id).transform.translation, transform.translation);
  assertBelow(curlOf(scene, 'right'), 30);
});

test('a clip moves the following hand, and a bake keys it', async () => {
  const { scene, id, slip } = await swordsman();
  const joints = ['rightShoulder', 'rightUpperArm', 'rightLowerArm', 'rightHand'];
  scene.keyPose(0, { joints });
  scene.reach('rightHand', [-0.05, 1.6, 0.3]);
  scene.keyPose(8, { joints });
  const places = [0, 3, 8].map((frame) => {
    scene.setFrame(frame);
    assertBelow(slip(), SLIP, `frame ${frame}`);
    return [frame, placeOf(scene, 'leftHand')];
  });
  assert.ok(distance(places[0][1], places[2][1]) > 0.2);
  await scene.bakeKeyframes();
  scene.removeProp(id);
  for (const [frame, place] of places) {
    scene.setFrame(frame);
    assertBelow(distance(placeOf(scene, 'leftHand'), place), 0.01, `baked frame ${frame}`);
  }
});

test('two figures hold hands, whichever is dragged', () => {
  const { scene, other, hands, apart, slip } = couple();
  assert.deepEqual(scene.heldHands, [hands]);
  assertBelow(apart(), 0.12);
  const each = () => assertBelow(slip(), SLIP);
  for (const hand of hands) {
    const to = add(placeOf(scene, hand), [0, 0.1, 0.1]);
    slide(scene, hand, to, { each, step: 0.02 });
    assertBelow(distance(placeOf(scene, hand), to), 0.01);
  }
  slide(scene, 0, [-0.25, 0.8, 0], { each, step: 0.03 });
  slide(scene, other, [2, 0.98, 1], { each, step: 0.2, tool: 'place' });
  assertNear(placeOf(scene, other), [2, 0.98, 1], 1e-3);
  each();

  // A pinned partner cannot be pulled along, so the drag stops.
  scene.pins = [scene.findJoint('leftFoot', 0)];
  const pinned = placeOf(scene, scene.pins[0]);
  slide(scene, other, [4, 0.98, 1], { each, step: 0.2, tool: 'place' });
  each();
  assertNear(placeOf(scene, scene.pins[0]), pinned);
  scene.releaseHands(hands[1]);
  assert.deepEqual(scene.heldHands, []);
});

test('after a preset, hands meet afresh, with hanging arms and easy wrists', () => {
  const { scene, other, hands, apart } = couple([1.4, 0, 0]);
  for (const preset of ['Cheer', 'Run', 'Walk']) {
    scene.applyPreset(preset, other);
    assertBelow(apart(), 0.12, preset);
    for (const hand of hands) {
      assertBelow(placeOf(scene, hand)[1], 1.15, preset);
      // The mannequin's forearm and hand both lie along their own X.
      const alongForearm = rotate(scene.getLocal(hand).rotation, X)[0];
      assertBelow(Math.acos(alongForearm), Math.PI / 4, preset);
    }
  }
});

test('a figure that is too far away comes to take the hand', () => {
  assertBelow(couple([6, 0, 2]).apart(), 0.12);
});

test('an arm with no joint for its hand holds a prop at its fingers', async () => {
  const joints = limber.figure('mannequin').joints.map((joint) => {
    return joint.humanoid?.endsWith('Hand') ? { ...joint, humanoid: undefined, posable: false } : joint;
  });
  const scene = limber.createScene({ joints });
  const id = await scene.addProp('staff');
  for (const side of ['right', 'left']) scene.hold(id, `${side}LowerArm`);
  scene.applyPreset('Guard');
  for (const side of ['right', 'left']) {
    const [x, , z] = placeOnProp(scene, id, `${side}MiddleProximal`);
    assertBelow(Math.hypot(x, z), 0.07, side);
    assert.ok(curlOf(scene, side) > 50);
  }
});

test('real rigs hold real props in both hands', needsRigs, async () => {
  for (const rig of ['gltf/Knight.glb', 'fbx/kenney_character.fbx', 'bvh/cmu_12_01_walk.bvh']) {
    const { scene, slip } = await swordsman(await loadRig(rig, { standing: true }));
    const metre = scene.props[0].transform.scale[0];
    assertBelow(distance(placeOf(scene, 'leftHand'), placeOf(scene, 'rightHand')) / metre, 0.25, rig);
    scene.applyPreset('Jump');
    assertBelow(slip() / metre, SLIP, rig);
  }
  const scene = limber.figure('mannequin');
  const id = await scene.addProp(readRig('props/Sword.glb'));
  scene.hold(id, 'rightHand');
  assertBelow(distance(propOf(scene, id).transform.translation, placeOf(scene, 'rightHand')), 0.5);
});
