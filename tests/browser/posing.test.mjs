// Auto IK, FK and the Pose panel, by mouse, in 2D and 3D.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe } from 'node:test';
import { distance, rigsFolder, startSite, withoutRigs } from './support.mjs';

const site = await startSite();
after(() => site.stop());

/** A test on a fresh page, with the panels open. */
const onPage = (name, body, options) => site.test(name, async (page) => body(await page.press('Panels')), options);

const movedJoints = (page) =>
  page.run((viewer) => JSON.parse(viewer.scene.getPoseData()).joints.map(({ joint }) => joint));
const poseOf = (page, name) =>
  page.run(
    (viewer, wanted) => JSON.parse(viewer.scene.getPoseData()).joints.find(({ joint }) => joint === wanted),
    name,
  );

async function assertUnderPointer(page, joint, pointer) {
  const off = distance(await page.pixel(joint), pointer);
  assert.ok(off < 1, `${joint} is ${off} px from the pointer`);
}

describe('Auto IK', () => {
  onPage('a dragged hand stays under the pointer, moves only its arm, and is one undo step', async (page) => {
    await page.run((viewer) => {
      window.events = [];
      for (const type of ['select', 'input', 'change']) viewer.addEventListener(type, () => window.events.push(type));
    });
    const rest = await page.rotations();
    await assertUnderPointer(page, 'leftHand', await page.drag('leftHand', [-70, 90]));
    assert.deepEqual(await movedJoints(page), ['leftShoulder', 'leftUpperArm', 'leftLowerArm']);
    assert.ok((await poseOf(page, 'leftLowerArm')).rotation[1] < -10, 'the elbow bends forwards');
    assert.match((await page.run(() => window.events)).join(), /^select(,input)+,change$/);

    const posed = await page.rotations();
    await page.page.keyboard.press('Control+z');
    assert.deepEqual(await page.rotations(), rest);
    await page.press('Redo');
    assert.deepEqual(await page.rotations(), posed);

    await page.drag('rightFoot', [0, -60], { releases: false });
    await page.page.keyboard.press('Escape');
    await page.page.mouse.up();
    assert.deepEqual(await page.rotations(), posed, 'Escape takes a drag back');
  });

  onPage('the wheel lengthens and shortens the chain during a drag', async (page) => {
    const camera = await page.pixel([0, 0, 0]);
    const near = await page.drag('leftHand', [-30, 30], { releases: false });
    const pointer = [near[0] + 55, near[1]];
    assert.ok(!(await movedJoints(page)).includes('chest'), 'the arm is long enough');
    for (let notch = 0; notch < 3; notch++) await page.page.mouse.wheel(0, 100);
    await page.page.mouse.move(...pointer, { steps: 6 });
    await page.settle();
    await assertUnderPointer(page, 'leftHand', pointer);
    assert.ok((await movedJoints(page)).includes('chest'));

    for (let notch = 0; notch < 9; notch++) await page.page.mouse.wheel(0, -100);
    await page.settle();
    const elbow = await page.position('leftLowerArm');
    await page.page.mouse.move(pointer[0] - 40, pointer[1], { steps: 3 });
    await page.page.mouse.up();
    assert.deepEqual(await page.position('leftLowerArm'), elbow, 'only the forearm is left');
    assert.deepEqual(await page.pixel([0, 0, 0]), camera, 'and nothing zoomed');
  });

  onPage('pinned feet stay while the hips are dragged, and the knees bend forwards', async (page) => {
    await page.press('Pin');
    await page.click('leftFoot');
    await page.press('Move');
    await page.click('rightFoot', { button: 'right' });
    assert.equal((await page.run((viewer) => viewer.scene.pins)).length, 2);
    const feet = [await page.position('leftFoot'), await page.position('rightFoot')];
    await assertUnderPointer(page, 'hips', await page.drag('hips', [0, 35]));
    assert.ok(distance(await page.position('leftFoot'), feet[0]) < 1e-3);
    assert.ok(distance(await page.position('rightFoot'), feet[1]) < 1e-3);
    assert.ok((await page.position('leftLowerLeg'))[2] > 0.15);
    assert.ok((await page.position('leftToes'))[1] > 0.01, 'and the foot stays flat');
  });

  onPage('in 2D the page shows a puppet that stays flat; switching a posed figure loses nothing', async (page) => {
    await page.press('2D');
    assert.equal(await page.run((viewer) => viewer.dimensions), '2D');
    await assertUnderPointer(page, 'rightHand', await page.drag('rightHand', [50, -70]));
    const depths = await page.run(({ scene }) => scene.joints.map((_, j) => Math.abs(scene.worldPosition(j)[2])));
    assert.ok(Math.max(...depths) < 1e-6);

    const posed = await page.rotations();
    await page.press('3D');
    assert.deepEqual(await page.rotations(), posed);
    await page.press('2D');
    assert.deepEqual(await page.rotations(), posed);
  });

  onPage(
    "a dropped Knight's hand moves the whole arm, and the mesh follows",
    async (page) => {
      assert.equal(await page.drop({ 'Knight.glb': readFileSync(join(rigsFolder, 'gltf/Knight.glb')) }), 'load');
      const skin = await page.run(({ scene }) => [...scene.skinnedPositions()]);
      await assertUnderPointer(page, 'hand.l', await page.drag('hand.l', [-35, 55]));
      assert.deepEqual((await movedJoints(page)).sort(), ['lowerarm.l', 'upperarm.l']);
      assert.notDeepEqual(await page.run(({ scene }) => [...scene.skinnedPositions()]), skin);

      await page.press('IK');
      await assertUnderPointer(page, 'hand.r', await page.drag('hand.r', [35, 45]));
      assert.deepEqual((await movedJoints(page)).filter((name) => name.endsWith('.r')).sort(), [
        'lowerarm.r',
        'upperarm.r',
      ]);
    },
    { skip: withoutRigs },
  );
});

describe('FK', () => {
  onPage('a joint turns by dragging, by a ring and by typing', async (page) => {
    await page.press('Rotate');
    await page.drag('leftUpperArm', [0, 60]);
    assert.deepEqual(await movedJoints(page), ['leftUpperArm']);
    assert.ok((await page.position('leftHand'))[1] < 1.2);

    // The hips' Z ring faces the camera, and is 62 px across from its centre.
    await page.click('hips');
    const hips = await page.position('hips');
    const unit = 62 / distance(await page.pixel(hips), await page.pixel([0, hips[1] + 1, 0]));
    const onRing = (degrees) =>
      page.pixel([unit * Math.cos((degrees * Math.PI) / 180), hips[1] + unit * Math.sin((degrees * Math.PI) / 180), 0]);
    const [from, to] = [await onRing(35), await onRing(60)];
    await page.drag(from, [to[0] - from[0], to[1] - from[1]]);
    assert.ok(distance((await poseOf(page, 'hips')).rotation, [0, 0, 25]) < 1.5);

    await page.press('Table');
    await page.type('1 X', 30);
    await page.press('Position');
    await page.type('1 Z', 0.25);
    await page.press('Scale');
    await page.type('1 Y', 2);
    const spine = await poseOf(page, 'spine');
    assert.ok(distance([...spine.rotation, ...spine.position, ...spine.scale], [30, 0, 0, 0, 0, 0.25, 1, 2, 1]) < 1e-4);
    await page.press('Undo');
    assert.equal((await poseOf(page, 'spine')).scale, undefined, 'typing a number is one step');
  });

  onPage('in 2D the table has only the channels of the plane', async (page) => {
    await page.press('2D', 'Table');
    const fields = () => page.run((viewer) => ['X', 'Y', 'Z'].filter((axis) => viewer.locateControl(`1 ${axis}`)));
    assert.deepEqual(await fields(), ['Z']);
    await page.type('1 Z', -20);
    assert.ok(distance((await poseOf(page, 'spine')).rotation, [0, 0, -20]) < 1e-3);
    await page.press('Position');
    assert.deepEqual(await fields(), ['X', 'Y']);
  });
});

describe('the Pose panel', () => {
  onPage('each IK mode takes the limb and keeps its end under the pointer', async (page) => {
    for (const [mode, joint, by] of [
      ['IK Two Bone', 'leftHand', [-60, 70]],
      ['IK CCD', 'rightHand', [60, -50]],
      ['IK FABRIK', 'leftFoot', [40, -70]],
    ]) {
      await page.press('Mode', mode);
      await assertUnderPointer(page, joint, await page.drag(joint, by));
    }
    const limbs = ['leftUpperArm', 'leftLowerArm', 'leftUpperLeg', 'leftLowerLeg', 'rightUpperArm', 'rightLowerArm'];
    assert.deepEqual(await movedJoints(page), limbs);

    const solved = await page.position('leftFoot');
    await page.type('IK weight', 0.5);
    const blended = await page.position('leftFoot');
    assert.ok(blended[0] > 0.11 && blended[0] < solved[0] - 0.02);
  });

  onPage('the pole flips the elbow and leaves the hand; the chain can start higher', async (page) => {
    await page.press('2D', 'IK');
    await page.drag('leftHand', [-40, 0]);
    const [shoulder, elbow, hand] = await Promise.all(
      ['leftUpperArm', 'leftLowerArm', 'leftHand'].map((joint) => page.position(joint)),
    );
    const middle = shoulder.map((v, k) => (v + hand[k]) / 2);
    const along = hand.map((v, k) => (v - shoulder[k]) / distance(hand, shoulder));
    const reach = 0.7 * (distance(shoulder, elbow) + distance(elbow, hand));
    await page.drag(await page.pixel([middle[0] + along[1] * reach, middle[1] - along[0] * reach, 0]), [60, -190]);
    assert.ok((await page.position('leftLowerArm'))[1] > middle[1] + 0.05);
    assert.ok(distance(await page.position('leftHand'), hand) < 1e-4);

    await page.press('Mode', 'IK FABRIK', 'Chain start', 'spine');
    await assertUnderPointer(page, 'leftHand', await page.drag('leftHand', [55, 60]));
    assert.ok((await movedJoints(page)).includes('spine'));
  });
});

describe('joints and handles', () => {
  const handleOf = (page) => page.run(({ scene }) => scene.getHandle(scene.handles.at(-1)));

  onPage('limits that are typed in the joint panel hold a drag', async (page) => {
    await page.click('leftLowerLeg');
    await page.press('Joint');
    await page.type('About X max', 20);
    assert.equal(
      await page.run(({ scene }) => scene.joints.find(({ name }) => name === 'leftLowerLeg').limits.max[0]),
      20,
    );
    await page.drag('leftFoot', [0, -90]);
    assert.ok((await poseOf(page, 'leftLowerLeg')).rotation[0] < 20.01);
  });

  onPage('a handle is made from a picked joint, and its target and orientation are dragged', async (page) => {
    await page.click('leftHand');
    await page.press('Handles', 'Add a handle', 'Multi-chain');
    assert.deepEqual(await movedJoints(page), []);
    await assertUnderPointer(page, 'leftHand', await page.drag('leftHand', [-60, 60]));

    await page.press('Goal', 'Both');
    const { target, orientation } = await handleOf(page);
    const unit = 62 / distance(await page.pixel(target), await page.pixel([target[0], target[1] + 1, target[2]]));
    await page.drag(await page.pixel([target[0] + 0.7 * unit, target[1] + 0.7 * unit, target[2]]), [12, 16]);
    assert.ok(distance((await handleOf(page)).orientation, orientation) > 0.1);
    assert.ok(distance(await page.position('leftHand'), target) < 1e-3);

    await page.press('On');
    assert.deepEqual(await movedJoints(page), []);
    await page.press('On', 'Apply');
    assert.deepEqual(await page.run(({ scene }) => scene.handles), []);
    assert.ok(distance(await page.position('leftHand'), target) < 1e-3);
  });

  onPage("a single chain's pole and a spline's points are dragged", async (page) => {
    await page.press('Menu', 'Tentacle');
    await page.click('tip');
    await page.press('Handles', 'Add a handle', 'Single chain');
    await assertUnderPointer(page, 'tip', await page.drag('tip', [0, 120]));
    const bent = await page.position('segment9');
    await page.press('Has a pole');
    assert.ok(distance(await page.position('segment9'), bent) < 1e-3, 'a new pole moves nothing');
    await page.drag(await page.pixel((await handleOf(page)).pole), [-Math.sign(bent[0]) * 400, 10]);
    assert.ok((await page.position('segment9'))[0] * bent[0] < 0);

    await page.press('Remove');
    await page.click('segment3');
    await page.page.keyboard.down('Shift');
    await page.click('tip');
    await page.page.keyboard.up('Shift');
    await page.press('Add a handle', 'Spline');
    assert.equal((await handleOf(page)).root, 2);
    await page.drag(await page.pixel((await handleOf(page)).curve[0]), [80, 0]);
    const point = (await handleOf(page)).curve[0];
    assert.ok(distance(await page.position('tip'), (await handleOf(page)).target) < 1e-3, 'the curve is fitted');
    await page.press('Fit the curve');
    const joints = await page.run(({ scene }) => scene.joints.map((_, j) => scene.worldPosition(j)));
    assert.ok(point[0] > 0.15 && Math.min(...joints.map((joint) => distance(joint, point))) < 0.055);
  });
});
