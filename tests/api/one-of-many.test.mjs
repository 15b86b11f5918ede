// A call on one figure of a crowd works on that figure by itself. It must give what it would give a lone figure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  assertBelow,
  assertNear,
  assertRefuses,
  distance,
  limber,
  poseOf,
  range,
  seeded,
  worldPoint,
} from './support.mjs';

const AWAY = [10, 0, 0];

/** Eight quadrupeds and two mannequins, of which the first stands at the origin, as a lone one does. */
function crowd() {
  const scene = limber.figure('quadruped');
  scene.moveFigure({ translation: [-10, 0, 0] });
  for (let doubling = 0; doubling < 3; doubling++) scene.add(scene);
  for (let f = 0; f < 2; f++) scene.add(limber.figure('mannequin'));
  const [{ firstJoint: first, jointCount: count }, { firstJoint: last }] = scene.figures.slice(-2);
  scene.moveFigure({ translation: AWAY }, last);
  scene.floor = 0;
  return { scene, first, count, last };
}

test('a seeded run of edits gives a figure in a crowd the pose, pins and handles that it gives a lone one', async () => {
  for (const seed of [1, 2]) {
    const random = seeded(seed);
    const { scene, first, count, last } = crowd();
    const lone = limber.figure('mannequin');
    lone.floor = 0;
    const [hand, arm, foot] = ['leftHand', 'leftUpperArm', 'rightFoot'].map((name) => lone.findJoint(name));
    scene.pins = [last + foot, first + foot];
    lone.pins = [foot];
    const [ours, theirs] = [
      [scene, first],
      [lone, 0],
    ].map(([one, at]) => one.addHandle({ solver: 'twoBone', root: at + arm, end: at + hand }));
    const others = () => poseOf(scene).filter((_, j) => j < first || j >= last);
    const before = others();
    for (let step = 0; step < 30; step++) {
      const point = add(lone.worldPosition('head'), [
        0.5 * random.between(0, 1) - 0.1,
        -0.5 * random.between(0, 1),
        0.3,
      ]);
      const [preset, turn] = [random.pick(limber.presets.body), random.rotation()];
      const edit = random.pick([
        (one, at) => one.reach(at + hand, point),
        (one, at) => one.reach(at + hand, point, { chainLength: 0 }),
        (one, at) => one.reach(at + hand, add(point, [0, 0, -3]), { root: at + arm, pins: [at + foot] }),
        (one, at) => one.reach(at + hand, point, { solid: true }),
        (one, at) => one.poseBody({ rightHand: point }, { figure: at }),
        (one, at) => one.applyPreset(preset, at),
        (one, at) => one.mirror('flip', at),
        (one, at) => one.lookAt(point, at),
        (one, at) => one.shapeHand('right', limber.presets.hands[step % 3], at),
        (one, at) => one.dropToGround(at),
        (one, at) => one.setLocal(at + arm, { rotation: turn }),
        (one, at) => one.updateJoint(at + arm, { stiffness: [0.1 * (step % 5), 0, 0], name: `arm ${step}` }),
        (one, at) => one.moveFigure({ translation: [0.05, 0, 0.02] }, at),
        (one, at) => {
          const drag = one.beginDrag(at + lone.findJoint('rightHand'));
          const result = drag.to(point);
          step % 2 ? drag.end() : drag.cancel();
          return result;
        },
      ]);
      const [result, expected] = [edit(scene, first), edit(lone, 0)];
      const where = `seed ${seed}, step ${step}: ${edit}`;
      if (expected?.limitingJoint !== undefined) expected.limitingJoint += first;
      if (expected?.obstacle?.joint !== undefined) expected.obstacle.joint += first;
      assert.deepEqual(result, expected, where);
      assert.deepEqual(poseOf(scene).slice(first, first + count), poseOf(lone), where);
      assertNear(scene.worldPosition(first + hand), worldPoint(scene.joints, poseOf(scene), first + hand), 1e-5, where);
      assert.deepEqual(scene.pins, [last + foot, first + lone.pins[0]], where);
      assert.deepEqual(scene.getHandle(ours).target, lone.getHandle(theirs).target, where);
    }
    assert.deepEqual(others(), before);
    const reopened = await limber.load(scene.export('scene'));
    assert.deepEqual(reopened.joints, scene.joints);
    assertNear(reopened.worldMatrices(), scene.worldMatrices(), 1e-5);
  }
});

test('a figure of a crowd keeps out of a neighbour that its pose comes to reach', () => {
  const { scene, first, last } = crowd();
  for (const figure of [first, last]) scene.applyPreset('Stand', figure);
  scene.moveFigure({ translation: [-10, 0, 0.62] }, last);
  const chest = scene.worldPosition(scene.findJoint('chest', last));
  const hand = scene.findJoint('leftHand', first);
  assert.ok(scene.clone().reach(hand, chest, { point: 'head', chainLength: 0 }).reached);
  const { obstacle } = scene.reach(hand, chest, { point: 'head', chainLength: 0, solid: true });
  assert.equal(obstacle.kind, 'solid');
  assert.ok(obstacle.joint >= last);
  assert.ok(distance(scene.worldPosition(hand), chest) > 0.05);
});

test('a drag in a crowd is stopped by a neighbour that it comes to, and can be cancelled whole', () => {
  const { scene, first, last } = crowd();
  for (const figure of [first, last]) scene.applyPreset('Stand', figure);
  scene.moveFigure({ translation: [-10, 0, 0.72] }, last);
  const before = poseOf(scene);
  const hand = scene.findJoint('leftHand', first);
  const [from, chest] = [hand, scene.findJoint('chest', last)].map((joint) => scene.worldPosition(joint));
  const drag = scene.beginDrag(hand);
  const results = range(0, 1, 25).map((share) => drag.to(from.map((v, k) => v + share * (chest[k] - v))));
  assert.ok(results[5].reached && results.some(({ obstacle }) => obstacle?.joint >= last));
  assert.ok(distance(scene.worldPosition(hand), chest) > 0.05);
  drag.cancel();
  assert.deepEqual(poseOf(scene), before);

  const stale = scene.beginDrag(hand);
  scene.updateJoint(1, { name: 'other' });
  assertRefuses(() => stale.to(chest), 'invalid-argument', /skeleton has changed/);
  stale.cancel();
});

test('a prop goes with the figure that holds it, and stays with it while another is posed', async () => {
  const { scene, first, last } = crowd();
  const id = await scene.addProp('cup');
  const hand = scene.findJoint('leftHand', last);
  scene.hold(id, hand);
  const held = scene.props;
  scene.applyPreset('Run', first);
  assert.deepEqual(scene.props, held);
  scene.applyPreset('Run', last);
  assertBelow(distance(scene.props[0].transform.translation, scene.worldPosition(hand)), 0.25);
});

test('errors name joints as the whole scene numbers them, and change nothing', () => {
  const { scene, first, last } = crowd();
  const saved = scene.export('scene');
  assertRefuses(
    () => scene.reach(first + 9, [0, 1, 0], { root: last }),
    'invalid-argument',
    new RegExp(`joint ${last}\\b`),
  );
  assertRefuses(() => scene.reach(first + 9, [0, 1, 0], { pins: [9999] }), 'unknown-joint', /9999/);
  assertRefuses(
    () => scene.updateJoint(last, { name: 'other', stiffness: [2, 0, 0] }),
    'invalid-argument',
    new RegExp(`joint ${last}\\b`),
  );
  assertRefuses(() => scene.moveFigure({ translation: [NaN, 0, 0] }, last), 'invalid-argument');
  assertRefuses(() => scene.applyPreset('Run', 0), 'invalid-argument', /not a humanoid/);
  assert.deepEqual(scene.export('scene'), saved);
});

test('a skeleton that was added to and updated in place is the one that its joints make', () => {
  const random = seeded(4);
  const scene = limber.figure('tentacle');
  const copy = scene.clone();
  const original = copy.joints;
  for (const name of ['mannequin', 'quadruped', 'puppet']) scene.add(limber.figure(name));
  scene.add(scene);
  for (let step = 0; step < 200; step++) {
    const joint = Math.floor(random.between(0, 1) * scene.joints.length);
    const name = ['', `bone ${step}`, `twist ${step}`, `spine ${step}`][step % 4];
    scene.updateJoint(joint, { name });
    if (name) assert.deepEqual(scene.getLocal(name), scene.getLocal(joint));
    assert.equal(scene.joints[joint].name, name);
  }
  const rebuilt = limber.createScene({ joints: scene.joints });
  scene.joints.forEach((_, j) => assertNear(scene.worldPosition(j, 'tail'), rebuilt.worldPosition(j, 'tail')));
  assert.deepEqual(copy.clone().joints, original);
});
