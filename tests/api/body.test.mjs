// A humanoid as a body: solid, balanced and human.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { skinOf } from '../bench/skin-depth.mjs';
import { dragIntoBody } from '../bench/solid-drags.mjs';
import { loadRig, positionsOf } from './file-support.mjs';
import {
  add,
  angleBetween,
  assertBelow,
  assertNear,
  assertRefuses,
  distance,
  dot,
  largestTurn,
  limber,
  needsRigs,
  poseOf,
  rigsFolder,
  rotate,
  seeded,
  slide,
  somePresets,
  subtract,
  unit,
  worldRotation,
} from './support.mjs';

const FRONT = { toViewer: [0, 0, 1] };
const FEET = ['leftFoot', 'rightFoot'];

function posed(preset = 'Stand') {
  const scene = limber.figure('mannequin');
  scene.applyPreset(preset);
  return scene;
}

const heightOf = (scene, joint) => scene.worldPosition(joint)[1];
const lowestOf = (scene) =>
  scene.skinnedPositions().reduce((lowest, v, i) => (i % 3 === 1 ? Math.min(lowest, v) : lowest), Infinity);
const move = (scene, joint, by, options) => slide(scene, joint, add(scene.worldPosition(joint), by), options);
const axisOf = (scene, joint, axis) => rotate(worldRotation(scene.joints, poseOf(scene), scene.findJoint(joint)), axis);

async function depthOf(scene, part) {
  const skin = await skinOf(scene);
  skin.pose();
  return skin.depthOf(part);
}

/** Of a person whose limbs and trunk weigh what is usual. */
function centreOfMass(scene) {
  const sides = (...part) => ['left', 'right'].map((side) => [side + part[0], side + part[1], part[2]]);
  const segments = [
    ['hips', 'neck', 0.43],
    ['head', 'head', 0.07],
    ...sides('UpperArm', 'Hand', 0.05),
    ...sides('UpperLeg', 'LowerLeg', 0.14),
    ...sides('LowerLeg', 'Foot', 0.06),
  ];
  return [0, 1, 2].map((k) =>
    segments.reduce(
      (sum, [from, to, mass]) => sum + (mass * (scene.worldPosition(from)[k] + scene.worldPosition(to)[k])) / 2,
      0,
    ),
  );
}

describe('solid', () => {
  test('each hand goes to the other elbow in front of the chest', async () => {
    const scene = posed();
    assert.ok(slide(scene, 'leftHand', [-0.14, 1.17, 0], FRONT).reached);
    slide(scene, 'rightHand', [0.14, 1.25, 0], FRONT);
    for (const side of ['left', 'right']) {
      assert.ok(scene.worldPosition(`${side}LowerArm`)[2] > 0.03, `the ${side} elbow is in front`);
      assertBelow(await depthOf(scene, `${side}Forearm`), 0.01);
    }
    assert.ok(scene.worldPosition('rightHand')[0] > 0.05);
  });

  test('a hand lies on the face with its fingers up, and the elbow hangs', async () => {
    const scene = posed();
    slide(scene, 'leftHand', [0.04, 1.52, 0], FRONT);
    assertNear(scene.worldPosition('leftHand').slice(0, 2), [0.04, 1.52], 0.005);
    assertBelow(scene.worldPosition('leftHand')[2], 0.18);
    assert.ok(heightOf(scene, 'leftMiddleDistal') > 1.6);
    assertBelow(heightOf(scene, 'leftLowerArm'), heightOf(scene, 'leftUpperArm') - 0.05);
    assert.ok(axisOf(scene, 'leftHand', [0, -1, 0])[2] < -0.5, 'the palm is towards the face');
    assertBelow(await depthOf(scene, 'leftForearm'), 0.01);
  });

  test('a hand on the hip has its elbow out, and no shrug', () => {
    const scene = posed();
    const shoulder = heightOf(scene, 'leftUpperArm');
    assert.ok(slide(scene, 'leftHand', [0.17, 1.06, 0], FRONT).reached);
    assert.ok(scene.worldPosition('leftLowerArm')[0] > 0.25);
    assertNear(heightOf(scene, 'leftUpperArm'), shoulder, 0.03);
  });

  test('a goal inside the body names what is in the way, unless the drag is plain or the switch is off', async () => {
    const inside = [0, 1.3, 0.02];
    const scene = posed();
    const { reached, obstacle } = slide(scene, 'leftHand', inside);
    assert.equal(reached, false);
    assert.equal(obstacle.kind, 'solid');
    assert.match(scene.joints[obstacle.joint].name, /chest/i);
    assert.ok(slide(posed(), 'leftHand', inside, { plain: true }).reached);
    const soft = Object.assign(posed(), { solid: false });
    assert.ok(slide(soft, 'leftHand', inside).reached);
    assert.ok((await depthOf(soft, 'leftForearm')) > 0.02);
  });

  test('reach() is solid only when it is asked to be', () => {
    const inside = [0, 1.3, 0.02];
    assert.ok(posed().reach('leftHand', inside, { point: 'head' }).reached);
    const scene = Object.assign(posed(), { solid: false });
    assert.equal(scene.reach('leftHand', inside, { point: 'head', solid: true }).obstacle.kind, 'solid');
    assert.equal(scene.solid, false);
    assertRefuses(() => scene.reach('leftHand', inside, { solid: true, pins: [] }), 'invalid-argument', /pins/);
  });

  test('what overlaps already is not thrown apart', () => {
    const scene = posed();
    slide(scene, 'leftHand', [0, 1.3, 0.05], { plain: true });
    const before = poseOf(scene);
    move(scene, 'leftHand', [0, 0, 0.005]);
    assertBelow(largestTurn(before, poseOf(scene)), 5);
  });

  test('a hand stops at another figure', () => {
    const scene = posed();
    const other = posed();
    other.moveFigure({ translation: [0.2, 0, 0.5] });
    scene.add(other);
    const [, second] = scene.figures;
    const { obstacle } = slide(
      scene,
      scene.findJoint('leftHand'),
      scene.worldPosition(scene.findJoint('chest', second.firstJoint)),
    );
    assert.ok(obstacle.joint >= second.firstJoint);
  });

  for (const path of [undefined, 'vrm/cool_loops.vrm']) {
    test(
      `seeded drags of hands, feet and hips leave no skin a centimetre deep: ${path ?? 'mannequin'}`,
      path ? needsRigs : {},
      async () => {
        const runs = await dragIntoBody(path ? await loadRig(path) : posed(), 30);
        for (const { seed, body, floor } of runs) assertBelow(Math.max(body, floor), 1, `seed ${seed}`);
      },
    );
  }
});

describe('contacts and balance', () => {
  test('heels lift in a deep squat, and come back flat', () => {
    const scene = posed();
    const [start, ankle] = [poseOf(scene), heightOf(scene, 'leftFoot')];
    const hips = scene.worldPosition('hips');
    slide(scene, 'hips', add(hips, [0, -0.55, 0]));
    assert.ok(heightOf(scene, 'leftFoot') > ankle + 0.01);
    assert.ok(lowestOf(scene) > -0.01);
    slide(scene, 'hips', hips);
    assertNear(heightOf(scene, 'leftFoot'), ankle, 0.005);
    assertBelow(
      angleBetween(
        ...[start, poseOf(scene)].map((pose) => worldRotation(scene.joints, pose, scene.findJoint('leftFoot'))),
      ),
      3,
    );
  });

  test('hips that go to the floor sit, and hips that go forward and down kneel', () => {
    const [sitting, kneeling] = [posed(), posed()];
    slide(sitting, 'hips', [0, 0.1, 0]);
    assertBelow(heightOf(sitting, 'hips'), 0.17);
    assert.ok(sitting.worldPosition('leftLowerLeg')[0] > 0.03 && sitting.worldPosition('leftFoot')[2] > 0.3);
    assert.ok(slide(kneeling, 'hips', [0, 0.52, 0.42]).reached);
    assertBelow(heightOf(kneeling, 'leftLowerLeg'), 0.08);
    for (const scene of [sitting, kneeling]) {
      assert.ok(lowestOf(scene) > -0.01);
      assert.ok(
        unit(subtract(scene.worldPosition('neck'), scene.worldPosition('hips')))[1] > 0.9,
        'the trunk is upright',
      );
    }
  });

  test('from Sit, three drags cross the legs', () => {
    const scene = posed('Sit');
    const [, , z] = scene.worldPosition('hips');
    slide(scene, 'hips', [0, 0.1, z]);
    assert.ok(slide(scene, 'leftFoot', [-0.1, 0.07, z + 0.25]).reached);
    assertBelow(slide(scene, 'rightFoot', [0.1, 0.07, z + 0.42]).distance, 0.02);
    for (const [knee, outwards] of [
      ['leftLowerLeg', 1],
      ['rightLowerLeg', -1],
    ]) {
      assertBelow(heightOf(scene, knee), 0.3, knee);
      assert.ok(outwards * scene.worldPosition(knee)[0] > 0.25, knee);
    }
  });

  test('for a hand on the floor, the body hinges at the hips and the free arm hangs', () => {
    const scene = posed();
    slide(scene, 'rightHand', [-0.15, 0.12, 0.42]);
    assertNear(scene.worldPosition('rightHand'), [-0.15, 0.12, 0.42], 0.01);
    assert.ok(axisOf(scene, 'hips', [0, 1, 0])[2] > 0.6);
    assert.ok(unit(subtract(scene.worldPosition('leftLowerArm'), scene.worldPosition('leftUpperArm')))[1] < -0.85);
  });

  test('a high kick tilts the pelvis, and puts the weight over the other foot', () => {
    const kick = (balance) => {
      const scene = Object.assign(posed(), { balance });
      slide(scene, 'rightFoot', [-0.15, 1.5, 0.6]);
      const [x, , z] = subtract(centreOfMass(scene), scene.worldPosition('leftFoot'));
      return { off: Math.hypot(x, z - 0.05), tilt: dot(axisOf(scene, 'hips', [0, 1, 0]), [0, 0, -1]) };
    };
    assertBelow(kick(true).off, 0.06);
    assert.ok(kick(true).tilt > 0.2);
    assert.ok(kick(false).off > 0.1);
  });

  test('a figure in the air is left alone', () => {
    const scene = posed();
    scene.moveFigure({ translation: [0, 0.6, 0] });
    const hips = scene.getLocal('hips');
    move(scene, 'rightFoot', [0, 0.5, 0.4]);
    assert.deepEqual(scene.getLocal('hips'), hips);
  });
});

describe('human', () => {
  for (const [name, go] of Object.entries({
    drag: slide,
    'reach()': (scene, joint, to) => scene.reach(joint, to, { point: 'head' }),
  })) {
    test(`an elbow comes down again, by ${name}`, () => {
      const scene = posed();
      go(scene, 'leftHand', [0.1, 1.66, 0.14]);
      assert.ok(go(scene, 'leftHand', [0.19, 1.2, 0.3]).reached);
      assertNear(heightOf(scene, 'leftLowerArm'), 1.21, 0.06);
    });
  }

  test('a small drag makes a small change, and one that comes back makes none', () => {
    const { between } = seeded(3);
    for (const preset of somePresets(1)) {
      for (const joint of ['leftHand', 'rightFoot']) {
        const scene = posed(preset);
        const [start, places, from] = [poseOf(scene), positionsOf(scene), scene.worldPosition(joint)];
        const way = unit([between(-0.5, 0.5), 0.5, between(-0.5, 0.5)]);
        const drag = scene.beginDrag(joint);
        const to = (centimetres) =>
          drag.to(
            add(
              from,
              way.map((v) => v * 0.01 * centimetres),
            ),
          );
        to(0.5);
        assertBelow(
          Math.max(...positionsOf(scene).map((at, j) => distance(at, places[j]))),
          0.05,
          `${preset}, ${joint}`,
        );
        for (let step = 1; step <= 60; step++) to(30 - Math.abs(step - 30));
        drag.end();
        assertBelow(largestTurn(start, poseOf(scene)), 1, `${preset}, ${joint}`);
      }
    }
  });

  test("in 2D, elbows and knees bend in the picture's plane", () => {
    const scene = posed();
    scene.dimensions = '2D';
    const depths = positionsOf(scene).map(([, , z]) => z);
    assert.ok(slide(scene, 'leftHand', [0.35, 1.35, 0]).reached);
    assert.ok(move(scene, 'hips', [0, -0.2, 0]).reached);
    assert.ok(scene.worldPosition('leftLowerLeg')[0] > 0.25 && scene.worldPosition('rightLowerLeg')[0] < -0.25);
    assertNear(
      positionsOf(scene).map(([, , z]) => z),
      depths,
      1e-3,
    );
  });
});

describe('poseBody', () => {
  const headset = { head: [0, 1.35, 0.1], leftHand: [0.3, 1.2, 0.45], rightHand: { position: [-0.3, 0.8, 0.2] } };

  test('a headset and two controllers give a whole pose on the floor, whatever the pose was', () => {
    const [one, other] = ['Stand', 'Sit'].map((preset) => {
      const scene = posed(preset);
      assert.ok(scene.poseBody(headset).reached);
      return scene;
    });
    for (const [bone, goal] of Object.entries(headset))
      assertNear(one.worldPosition(bone), goal.position ?? goal, 0.002);
    for (const bone of ['hips', 'leftLowerArm', ...FEET])
      assertNear(one.worldPosition(bone), other.worldPosition(bone), 0.005);
    assertNear(lowestOf(one), 0, 0.02);
  });

  test('it heeds `facing` and orientations', () => {
    const scene = posed();
    const orientation = [0, Math.sin(0.9), 0, Math.cos(0.9)];
    assert.ok(scene.poseBody({ head: { position: [2, 1.5, 1], orientation } }, { facing: [1, 0, 0] }).reached);
    assert.ok(axisOf(scene, 'hips', [0, 0, 1])[0] > 0.9);
    assertBelow(angleBetween(worldRotation(scene.joints, poseOf(scene), scene.findJoint('head')), orientation), 1);
  });

  test('a stream is smooth', () => {
    const scene = posed();
    const at = (t) => ({
      ...headset,
      head: [0, 1.35 + 0.15 * Math.sin(t), 0.1],
      leftHand: [0.3, 1.2 + 0.2 * Math.sin(2 * t), 0.4],
    });
    for (let settle = 0; settle < 5; settle++) scene.poseBody(at(0), { continuous: settle > 0 });
    for (let t = 0; t < 6; t += 0.02) {
      const before = poseOf(scene);
      assertBelow(scene.poseBody(at(t), { continuous: true }).distance, 0.01);
      assertBelow(largestTurn(before, poseOf(scene)), 10, `at ${t}`);
    }
  });

  test('in a stream, the feet stay as the body sways, and a crouch is symmetric', () => {
    const scene = posed();
    const at = (x, y) => ({
      head: [x, y, 0],
      leftHand: [x + 0.25, y - 0.35, 0.3],
      rightHand: [x - 0.25, y - 0.35, 0.3],
    });
    scene.poseBody(at(0, 1.5));
    const foot = scene.worldPosition('leftFoot');
    for (let t = 0; t < 6.3; t += 0.05) {
      scene.poseBody(at(0.1 * Math.sin(t), 1.5), { continuous: true });
      assertNear(scene.worldPosition('leftFoot'), foot, 0.02, `at ${t}`);
    }
    scene.poseBody(at(0, 0.8), { facing: [0, 0, 1] });
    assertNear(scene.worldPosition('hips')[0], 0, 0.02);
  });

  test('a goal under the floor says so', () => {
    const { reached, obstacle } = posed().poseBody({ hips: [0, -0.3, 0] });
    assert.deepEqual({ reached, obstacle }, { reached: false, obstacle: { kind: 'floor' } });
  });

  test('bad input is an error that changes nothing', () => {
    const scene = posed();
    const saved = scene.export('scene');
    const cases = [
      [{ ...headset, leftHnad: [0, 1, 0] }, {}, /leftHnad/],
      [{ ...headset, head: [0, NaN, 0] }, {}, /head/],
      [{ head: { position: [0, 1, 0], weight: -1 } }, {}, /weight/],
      [{ head: {} }, {}, /position or an orientation/],
      [{}, {}, /needs a goal/],
      [headset, { facing: [0, 1, 0] }, /facing/],
    ];
    for (const [goals, options, cause] of cases)
      assertRefuses(() => scene.poseBody(goals, options), 'invalid-argument', cause);
    assert.deepEqual(scene.export('scene'), saved);
    assertRefuses(
      () => limber.createScene({ joints: [{ parent: -1 }] }).poseBody(headset),
      'invalid-argument',
      /not a humanoid/,
    );
    assertRefuses(() => limber.figure('puppet').poseBody(headset), 'invalid-argument', /2D/);
  });

  const folder = join(rigsFolder, '../motion');
  test(
    'it comes near real poses that it was not fitted on',
    { skip: !existsSync(folder) && '../shared/motion/ is not there' },
    async () => {
      const { TASKS, judge, readTake } = await import(pathToFileURL(join(folder, 'judge.mjs')).href);
      const take = await readTake(limber, readFileSync(join(folder, 'cmu_86_mixed.bvh'), 'utf8'), 40);
      for (const [task, most] of [
        ['five', 4],
        ['limbs', 2.5],
      ]) {
        const marks = await judge(limber, take, TASKS[task], (scene, goals, facing) =>
          scene.poseBody(goals, { facing, solid: false }),
        );
        assertBelow(marks.reduce((sum, { error }) => sum + error, 0) / marks.length, most, task);
      }
    },
  );

  test('with the body tool, one handle moves, the feet stay, and the way back restores the pose', () => {
    const scene = posed();
    const [start, feet, hips] = [
      poseOf(scene),
      FEET.map((foot) => scene.worldPosition(foot)),
      scene.worldPosition('hips'),
    ];
    const drag = scene.beginDrag('hips', { tool: 'body' });
    drag.to(add(hips, [0, -0.005, 0]));
    assertBelow(largestTurn(start, poseOf(scene)), 15);
    assert.ok(drag.to(add(hips, [0, -0.3, -0.1])).reached);
    FEET.forEach((foot, f) => assertNear(scene.worldPosition(foot), feet[f], 0.005));
    drag.to(hips);
    drag.end();
    assertBelow(largestTurn(start, poseOf(scene)), 0.1);
    assertRefuses(() => scene.beginDrag('chest', { tool: 'body' }), 'invalid-argument', /chest/);
  });
});

test('the switches are on at first, and are cloned, saved and linked', async () => {
  assert.deepEqual([posed().solid, posed().balance], [true, true]);
  for (const [solid, balance] of [
    [false, true],
    [true, false],
    [false, false],
  ]) {
    const scene = Object.assign(posed(), { solid, balance });
    for (const copy of [scene.clone(), await limber.load(scene.export('scene')), limber.fromLink(scene.toLink())])
      assert.deepEqual([copy.solid, copy.balance], [solid, balance]);
  }
  assertRefuses(() => (posed().solid = 'yes'), 'invalid-argument', /solid/);
});
