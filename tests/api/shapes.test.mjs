// The woman, the man and the child: their proportions, what a change of shape keeps, and how shapes are stored.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { joinLink, splitLink } from './link-support.mjs';
import {
  Y,
  about,
  assertBelow,
  assertNear,
  assertRefuses,
  assertWithinLimits,
  distance,
  largestTurn,
  limber,
  poseOf,
  seeded,
} from './support.mjs';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const placesOf = (scene) => scene.joints.flatMap((_, j) => scene.worldPosition(j));
const savedText = (scene) => Buffer.from(scene.export('scene')).toString();

/** The least and the greatest of one coordinate, among the vertices that pass. */
function extent(scene, axis, passes = () => true) {
  const numbers = scene.skinnedPositions();
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at += 3) {
    if (!passes(numbers[at], numbers[at + 1], numbers[at + 2])) continue;
    least = Math.min(least, numbers[at + axis]);
    most = Math.max(most, numbers[at + axis]);
  }
  return [least, most];
}

/** The lowest point of the skin above or below a joint, within a share of the figure's height of it. */
function lowestAt(scene, joint, reach = 0.09) {
  const [x0, , z0] = scene.worldPosition(joint);
  const radius = reach * scene.getShape().height;
  return extent(scene, 1, (x, _, z) => Math.hypot(x - x0, z - z0) < radius)[0];
}

function posed(name, preset, shape) {
  const scene = limber.figure(name, shape);
  scene.applyPreset(preset);
  return scene;
}

test('every shape stands on the floor, and is as tall as it says', () => {
  const { between, pick } = seeded(1);
  const share = () => pick([0, 1, between(0, 1)]);
  for (let i = 0; i < 10; i++) {
    const shape = { height: between(0.5, 2.5), age: pick([1, 100, between(1, 20)]) };
    Object.assign(shape, { femininity: share(), weight: share(), muscle: share(), headSize: share() });
    const scene = limber.figure('child', shape);
    assertNear(extent(scene, 1), [0, shape.height], 1e-3, JSON.stringify(shape));
    assertNear(Object.values(scene.getShape()), Object.values(shape));
    assert.equal(scene.joints.filter(({ humanoid }) => humanoid).length, 54);
  }
});

test('proportions follow age, and girths follow the other numbers', () => {
  const measure = (name, shape) => {
    const scene = limber.figure(name, shape);
    const { height } = scene.getShape();
    const at = (joint) => scene.worldPosition(joint);
    const across = (axis, joint) => {
      const [least, most] = extent(scene, axis, (_, y) => Math.abs(y - at(joint)[1]) < 0.01 * height);
      return (most - least) / height;
    };
    // The chin is the lowest point that is nearly as far forward as the eyes.
    const chin = extent(scene, 1, (_, y, z) => y > at('neck')[1] && z > 0.9 * at('leftEye')[2])[0];
    const [heads, legs, shoulders] = [height / (height - chin), at('leftUpperLeg')[1] / height, at('leftUpperArm')[0]];
    return { height, heads, legs, shoulders, hips: across(0, 'leftUpperLeg'), belly: across(2, 'spine') };
  };
  for (const [age, height, heads, legs] of [
    [2, 0.87, 4.8, 0.43],
    [7, 1.22, 6, 0.495],
    [30, 1.7, 7.6, 0.52],
  ]) {
    const child = measure('child', { age });
    assertNear([child.height, child.heads / 20, child.legs], [height, heads / 20, legs], 0.012, `at ${age}`);
  }
  const [man, woman] = ['man', 'woman'].map((name) => measure(name, { height: 1.7 }));
  assert.ok(woman.hips > 1.05 * man.hips && man.shoulders > 1.1 * woman.shoulders);
  assert.ok(measure('man', { weight: 1 }).belly > 1.5 * man.belly);
  assert.ok(measure('man', { headSize: 1 }).heads < man.heads - 1);
});

test('a change names only what it changes, and a height that was never set follows age', () => {
  const scene = limber.figure('woman');
  assert.deepEqual(scene.getShape(), { height: 1.64, age: 25, femininity: 1, weight: 0.5, muscle: 0.5, headSize: 0.5 });
  scene.setShape({ age: 10, muscle: undefined });
  assert.equal(scene.getShape().height, 1.38);
  scene.setShape({ height: 1.5, weight: 0.2 });
  scene.setShape({ age: 40 });
  const shape = { height: 1.5, age: 40, femininity: 1, weight: 0.2, muscle: 0.5, headSize: 0.5 };
  assert.deepEqual(scene.getShape(), shape);
  assert.equal(savedText(scene), savedText(limber.figure('woman', shape)));
});

test('bad shapes are refused, and change nothing', () => {
  const scene = posed('man', 'Run');
  scene.add(limber.figure('tentacle'));
  const before = savedText(scene);
  for (const [shape, pattern] of [
    [{ weight: 0.9, height: 180 }, /height must be from 0.5 to 2.5, but is 180/],
    [{ age: NaN }, /age must be from 1 to 100/],
    [{ headSize: -0.1 }, /headSize/],
    [{ muscle: '1' }, /shape.muscle must be a number/],
    [{ heigth: 1.6 }, /one of height, age, .* but is "heigth"/],
    [[1.6], /shape must be an object/],
  ]) {
    assertRefuses(() => scene.setShape(shape), 'invalid-argument', pattern);
    assertRefuses(() => limber.figure('child', shape), 'invalid-argument', pattern);
  }
  const other = scene.figures[1].firstJoint;
  assertRefuses(() => scene.setShape({ age: 9 }, other), 'invalid-argument', /"tentacle" has no shape/);
  assertRefuses(() => limber.figure('mannequin', { age: 9 }), 'invalid-argument', /"mannequin" has no shape/);
  assert.equal(scene.getShape(other), undefined);
  assert.equal(savedText(scene), before);
});

const CHANGES = [{ age: 3 }, { height: 2.1, weight: 1, femininity: 0 }];

test('a figure stays on what it stood, knelt or lay on, where it was', () => {
  const contacts = {
    Walk: ['leftFoot', 'rightToes'],
    Crouch: ['leftFoot', 'rightFoot'],
    Kneel: ['leftFoot', 'rightLowerLeg'],
    Lie: ['hips', 'rightFoot'],
  };
  for (const [preset, joints] of Object.entries(contacts)) {
    const start = posed('woman', preset);
    start.moveFigure({ translation: [3, 0, -2], rotation: about(Y, 70) });
    const gaps = joints.map((joint) => lowestAt(start, joint));
    for (const change of CHANGES) {
      const where = `${preset} ${JSON.stringify(change)}`;
      const scene = start.clone();
      scene.setShape(change);
      joints.forEach((joint, c) => assertBelow(lowestAt(scene, joint), 1.5 * gaps[c] + 0.005, `${where} ${joint}`));
      assertNear(extent(scene, 1)[0], 0, 0.003, where);
      const [[x, , z], [x0, , z0]] = [scene, start].map((each) => each.worldPosition('hips'));
      assertBelow(Math.hypot(x - x0, z - z0), 0.15, where);
      const isOfArm = (j) => /Shoulder|Arm|Hand/.test(scene.joints[j].name);
      const butArms = (each) => poseOf(each).filter((_, j) => !isOfArm(j));
      assertBelow(largestTurn(butArms(scene), butArms(start)), 20, where);
      assertWithinLimits(scene.joints, poseOf(scene), where);
    }
  }
});

test('a change of height alone turns no joint, and a jump keeps its height', () => {
  for (const preset of ['Kneel', 'Jump']) {
    const scene = posed('man', preset);
    const [pose, [lowest]] = [poseOf(scene), extent(scene, 1)];
    scene.setShape({ height: 1.2 });
    assertBelow(largestTurn(poseOf(scene), pose), 0.01, preset);
    assertNear(extent(scene, 1)[0], lowest, 1e-3, preset);
  }
});

test('pins stay where they are, and the feet on the floor', () => {
  for (const pins of [['leftHand'], ['leftFoot', 'rightFoot'], ['rightHand', 'leftFoot']]) {
    const scene = posed('man', 'Stand');
    scene.pins = pins;
    const places = pins.flatMap((joint) => scene.worldPosition(joint));
    scene.setShape({ height: 1.6, weight: 0.8 });
    const now = pins.flatMap((joint) => scene.worldPosition(joint));
    assertNear(now, places, 2e-4, `${pins}`);
    for (const foot of ['leftFoot', 'rightFoot']) assertNear(lowestAt(scene, foot), 0, 0.025, `${pins} ${foot}`);
  }
});

test('arms make way for a heavier body, unless Solid is off', () => {
  const depths = [true, false].map((solid) => {
    const scene = posed('man', 'Stand', { weight: 0 });
    scene.reach('leftHand', [0.03, 1.08, 0.16]);
    scene.solid = solid;
    scene.setShape({ weight: 1 });
    const [x0, y0, z0] = scene.worldPosition('leftHand');
    scene.setLocal('leftUpperArm', { rotation: [0, 0, 0, 1] });
    scene.setLocal('leftLowerArm', { rotation: [0, 0, 0, 1] });
    return extent(scene, 2, (x, y) => Math.hypot(x - x0, y - y0) < 0.02)[1] - z0;
  });
  assert.ok(depths[0] < 0 && depths[1] > 0, `the wrist is ${depths} inside the belly`);
});

test('a hanging arm does not roll to clear a heavier body', () => {
  const scene = posed('man', 'Stand');
  const pose = poseOf(scene);
  scene.setShape({ weight: 0.7 });
  assertBelow(largestTurn(poseOf(scene), pose), 12);
});

test('a seated figure stays on its chair, with its feet on the floor or dangling', async () => {
  const start = posed('woman', 'Sit');
  const [x, , z] = start.worldPosition('hips');
  const seat = lowestAt(start, 'hips');
  await start.addProp('chair', { translation: [x, 0, z], scale: [1, seat / 0.45, 1] });
  for (const [change, dangles] of [
    [{ height: 1.9, weight: 0.9 }, false],
    [{ height: 1.55 }, false],
    [{ age: 5 }, true],
  ]) {
    const scene = start.clone();
    scene.setShape(change);
    assertNear(lowestAt(scene, 'hips'), seat, 0.015, JSON.stringify(change));
    const [lowest] = extent(scene, 1);
    assert.ok(dangles ? lowest > 0.08 : Math.abs(lowest) < 0.003, `${JSON.stringify(change)}: feet at ${lowest}`);
  }
});

test('a sword stays in both hands, held hands stay together, and the link stays short', async () => {
  const scene = posed('man', 'Guard');
  const sword = await scene.addProp('sword');
  for (const hand of ['rightHand', 'leftHand']) scene.hold(sword, hand);
  const gaps = () =>
    ['right', 'left'].map((side) =>
      distance(scene.props[0].transform.translation, scene.worldPosition(`${side}MiddleProximal`)),
    );
  const before = gaps();
  scene.setShape({ height: 1.31, age: 11, femininity: 0.3, weight: 0.83, muscle: 0.77, headSize: 0.61 });
  assertNear(gaps(), before, 0.015);
  assert.equal(scene.props[0].heldBy.length, 2);
  assertBelow(scene.toLink().length, 699);

  const [pair, other] = [posed('woman', 'Stand'), posed('man', 'Stand')];
  other.moveFigure({ translation: [0.6, 0, 0] });
  pair.add(other);
  const his = pair.figures[1].firstJoint;
  pair.holdHands(pair.findJoint('leftHand', 0), pair.findJoint('rightHand', his));
  const knuckles = [pair.findJoint('leftMiddleProximal', 0), pair.findJoint('rightMiddleProximal', his)];
  const apart = () => distance(...knuckles.map((joint) => pair.worldPosition(joint)));
  const held = apart();
  pair.setShape({ age: 8 }, his);
  assertNear(apart(), held, 0.025);
});

test('keys, handles, edits of the rig and other figures come through', () => {
  const scene = limber.figure('tentacle');
  scene.add(posed('man', 'Stand'));
  const figure = scene.findJoint('hips');
  const tentacle = placesOf(scene).slice(0, 3 * figure);
  scene.keyPose(0);
  scene.applyPreset('Crouch', figure);
  scene.keyPose(10);
  const tail = scene.addJoint([0, 0.5, -0.4], figure);
  scene.updateJoint('leftLowerArm', { stiffness: [0.3, 0.3, 0.3] });
  const arm = scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand' });
  const tailLength = () => distance(scene.worldPosition(tail), scene.worldPosition(figure));
  const [pose, length] = [poseOf(scene), tailLength()];

  scene.setShape({ height: 0.885 }, figure);
  assertNear(scene.getHandle(arm).target, scene.worldPosition('leftHand'), 1e-4);
  scene.solve();
  assertBelow(largestTurn(poseOf(scene), pose), 0.5);
  assertNear(tailLength(), length / 2, 1e-4);
  assertNear(scene.joints[scene.findJoint('leftLowerArm')].stiffness, [0.3, 0.3, 0.3]);
  assert.deepEqual(placesOf(scene).slice(0, 3 * figure), tentacle);
  for (const frame of [0, 10]) {
    scene.setFrame(frame);
    assertNear(scene.worldPosition('rightFoot')[1], 0.038, 0.01, `frame ${frame}`);
  }
});

test('they take poseBody, retargeting and a gaze, and export as they are', async () => {
  const child = limber.figure('child');
  const goals = { head: [0, 0.9, 0.1], leftHand: [0.2, 0.7, 0.3] };
  child.poseBody(goals);
  assertBelow(distance(child.worldPosition('leftHand'), goals.leftHand), 0.01);
  child.gazeAt([1, 1, 2]);
  assert.ok(child.getHumanoidPose().bones.leftEye);
  const glb = await limber.load(child.export('glb'));
  assertNear(glb.skinnedPositions(), child.skinnedPositions(), 1e-4);

  const source = posed('mannequin', 'Kick');
  source.keyPose(0);
  source.keyPose(2);
  child.activeClip = await child.retarget(source);
  child.setFrame(1);
  assert.ok(child.worldPosition('rightFoot')[1] > 0.5);
});

test('links and saved scenes hold shapes exactly, and a link takes few characters for one', async () => {
  const scene = posed('woman', 'Run', { height: 1.71, age: 33, femininity: 0.9, weight: 0.65, muscle: 0.7 });
  assertBelow(scene.toLink().length, posed('mannequin', 'Run').toLink().length + 40);
  scene.add(limber.figure('puppet'));
  scene.add(posed('child', 'Sit', { age: Math.PI, weight: 1 / 3 }));
  const shapes = (each) => each.figures.map(({ firstJoint }) => each.getShape(firstJoint));
  for (const opened of [limber.fromLink(scene.toLink()), await limber.load(scene.export('scene'))]) {
    assert.deepEqual(shapes(opened), shapes(scene));
    assertNear(opened.skinnedPositions(), scene.skinnedPositions(), 2e-3);
  }
});

test('stored shapes give the skeletons that they always have', async () => {
  const { links, saved } = JSON.parse(fixture('shapes.json'));
  for (const { link, shape, places } of links) {
    const scene = limber.fromLink(link);
    assert.deepEqual(scene.getShape(), shape);
    assertNear(placesOf(scene), places, 2e-5, JSON.stringify(shape));
  }
  const scene = await limber.load(JSON.stringify(saved));
  assert.deepEqual(scene.getShape(), links[0].shape);
  assertNear(placesOf(scene), links[0].places, 2e-5);
});

test('stored shapes that are missing, stray, out of range or too many are refused', async () => {
  const link = splitLink(limber.figure('man').toLink());
  const refused = (parts, ...why) => assertRefuses(() => limber.fromLink(joinLink(parts)), ...why);
  refused({ ...link, sections: [] }, 'invalid-link', /lacks its shape/);
  refused({ ...splitLink(limber.figure('puppet').toLink()), sections: link.sections }, 'invalid-link', /its figure/);
  const section = (bits) => [{ tag: 5, required: true, bits }];
  refused({ ...link, sections: section('0100000000') }, 'invalid-link', /age must be from 1/);
  refused({ ...link, sections: section(`0111111101111111${'0'.repeat(2000)}`) }, 'too-large', /100 figures/);

  const text = savedText(limber.figure('man'));
  for (const [change, message] of [
    [(json) => (json.sections = []), /lacks its shape/],
    [(json) => (json.sections[0].figures[0].shape.height = 9), /height must be from/],
    [(json) => delete json.sections[0].figures[0].shape.age, /age is missing/],
    [(json) => (json.figures[0].builtIn = 'mannequin'), /has no shape/],
  ]) {
    const json = JSON.parse(text);
    change(json);
    await assert.rejects(limber.load(JSON.stringify(json)), { code: 'invalid-file', message });
  }
});
