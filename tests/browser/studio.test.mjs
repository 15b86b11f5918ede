// The body's gestures, by mouse and by touch, and the studio's panels.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe } from 'node:test';
import { init } from 'limber';
import { difference, distance, rigsFolder, startSite, withoutRigs } from './support.mjs';

const site = await startSite();
after(() => site.stop());
const limber = await init();
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const TALL = { viewport: { width: 1024, height: 1080 } };
const permissions = ['clipboard-read', 'clipboard-write'];

const positions = (page, ...joints) => Promise.all(joints.map((joint) => page.position(joint)));
const assertStill = (before, now, most = 2e-3) =>
  before.forEach((point, i) => assert.ok(distance(point, now[i]) < most, `${point} went to ${now[i]}`));
const isAtRest = (page) => page.run(({ scene }) => scene.getPoseData() === '{"joints":[]}');
const FEET = ['leftFoot', 'leftToes', 'rightFoot', 'rightToes'];

for (const [input, options] of [
  ['mouse', {}],
  ['touch', PHONE],
]) {
  const press = (page, ...labels) => (input === 'touch' ? page.tap(...labels) : page.press(...labels));
  /** Towards a world point. Returns the pixel where it ended. */
  async function pull(page, from, to) {
    const [start, end] = [await page.pixel(from), await page.pixel(to)];
    if (input === 'touch') await page.touch([start, end]);
    else await page.drag(start, [end[0] - start[0], end[1] - start[1]]);
    return end;
  }

  describe(`by ${input}`, () => {
    site.test(
      'a hand that is pulled further leans the body, and the feet stay flat',
      async (page) => {
        const [feet, [head]] = [await positions(page, ...FEET), await positions(page, 'head')];
        const pointer = await pull(page, 'leftHand', [0.85, 0.95, 0]);
        assert.ok(distance(await page.pixel('leftHand'), pointer) < 1.5);
        assert.ok((await page.position('head'))[0] > head[0] + 0.1);
        assertStill(feet, await positions(page, ...FEET));
      },
      options,
    );

    site.test(
      'the hips bend the knees, and a bent knee swivels while its foot stays',
      async (page) => {
        const feet = await positions(page, ...FEET);
        await pull(page, 'hips', [0, 0.8, 0]);
        const knee = await page.position('leftLowerLeg');
        assert.ok(knee[2] > 0.15);
        assertStill(feet, await positions(page, ...FEET));
        await pull(page, 'leftLowerLeg', [knee[0] + 0.1, knee[1], knee[2]]);
        assert.ok((await page.position('leftLowerLeg'))[0] > knee[0] + 0.05);
        assertStill(feet, await positions(page, ...FEET), 0.02);
      },
      options,
    );

    site.test(
      'an elbow swivels while its hand stays',
      async (page) => {
        await pull(page, 'leftHand', [0.5, 1.35, 0.05]);
        const [elbow, hand] = await positions(page, 'leftLowerArm', 'leftHand');
        await pull(page, 'leftLowerArm', [elbow[0], elbow[1] + (elbow[1] < 1.33 ? 0.12 : -0.12), elbow[2]]);
        assert.ok(distance(await page.position('leftLowerArm'), elbow) > 0.06);
        assertStill([hand], await positions(page, 'leftHand'));
      },
      options,
    );

    site.test(
      'a preset and a hand shape are one tap each, and can be shared',
      async (page) => {
        await press(page, 'Poses', 'Run', 'Hands', 'Right hand', 'Open');
        const [left, right] = await page.run(({ scene }) =>
          ['left', 'right'].map((side) => scene.getLocal(`${side}IndexIntermediate`).rotation[3]),
        );
        assert.ok(left < 0.8 && right > 0.999);
        assert.ok((await page.position('leftFoot'))[2] - (await page.position('rightFoot'))[2] > 0.5);
        await press(page, 'Share');
        const sent = limber.fromLink(await page.page.getByRole('textbox', { name: 'Link', exact: true }).inputValue());
        assertStill([sent.worldPosition('rightIndexDistal')], await positions(page, 'rightIndexDistal'), 5e-3);
      },
      options,
    );
  });
}

site.test('the head looks at the eye that is dragged', async (page) => {
  await page.click('head');
  const [x, y, z] = await page.position('head');
  const size = Math.hypot(1.82, 1.756, 0.3);
  const pointer = await page.drag(await page.pixel([x, y, z + 0.3 * size]), [260, -40]);
  const ahead = await page.run(({ scene }) => {
    const matrix = scene.worldMatrices().subarray(16 * scene.joints.findIndex(({ name }) => name === 'head'));
    return [0.3, 1.5].map((far) => [0, 1, 2].map((k) => matrix[12 + k] + far * matrix[8 + k]));
  });
  const [near, far] = [await page.pixel(ahead[0]), await page.pixel(ahead[1])];
  assert.ok(
    Math.abs(distance(near, pointer) + distance(pointer, far) - distance(near, far)) < 1,
    'the pointer is on its line of sight',
  );
});

site.test(
  'symmetry, flipping, resets and dropping to the ground',
  async (page) => {
    await page.press('Poses', 'Symmetry');
    await page.drag('leftHand', [-60, 60]);
    const [[x, y, z], right] = await positions(page, 'leftHand', 'rightHand');
    assertStill([[-x, y, z]], [right]);
    await page.press('Symmetry', 'Limb');
    assertStill([[0.715, 1.425, -0.015], right], await positions(page, 'leftHand', 'rightHand'));
    await page.press('Flip');
    assertStill([[x, y, z]], await positions(page, 'leftHand'));
    await page.press('Everything');
    assert.ok(await isAtRest(page));

    const lowest = () =>
      page.run(({ scene }) =>
        scene.skinnedPositions().reduce((low, value, i) => (i % 3 === 1 ? Math.min(low, value) : low), 9),
      );
    await page.press('Jump');
    assert.ok((await lowest()) > 0.2);
    await page.press('Drop to the ground');
    assert.ok(Math.abs(await lowest()) < 0.005);
  },
  TALL,
);

site.test(
  'figures are added, moved and turned as wholes, and a pose goes from one humanoid to another',
  async (page) => {
    await page.press('Poses', 'Kick');
    await page.page.keyboard.press('Control+c');
    const count = await page.run(({ scene }) => scene.joints.length);
    const chooser = page.page.waitForEvent('filechooser');
    await page.press('Scene', 'Add a figure', 'From a file…');
    const other = limber.figure('mannequin');
    other.reach('leftHand', [0.55, 0.95, 0]); // another rest pose
    await (
      await chooser
    ).setFiles({ name: 'other.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from(other.export('glb')) });
    await page.page.waitForFunction((least) => window.viewer.scene.joints.length > least, count);
    await page.ready();
    await page.page.keyboard.press('Control+v');
    const [hips, foot] = await page.run(({ scene }) =>
      ['hips', 'rightFoot'].map((name) => scene.joints.findIndex((joint) => joint.name === name)),
    );
    const kicks = await positions(page, foot, foot + count);
    assert.ok(kicks[0][1] > 0.8 && Math.abs(kicks[1][1] - kicks[0][1]) < 0.02);

    await page.press('Place');
    const before = await positions(page, hips, hips + count, foot + count);
    await page.drag(hips + count, [50, 0]);
    const moved = await positions(page, hips, hips + count, foot + count);
    assert.deepEqual(moved[0], before[0]);
    assert.ok(distance(moved[1], before[1]) > 0.1 && Math.abs(moved[1][1] - before[1][1]) < 1e-4);
    await page.drag(await page.pixel([moved[1][0], 0, moved[1][2] + 0.43]), [60, 0]);
    const turned = await positions(page, hips + count, foot + count);
    assertStill([moved[1]], turned);
    assert.ok(
      distance(turned[1], moved[2]) > 0.1 && Math.abs(distance(...turned) - distance(before[1], before[2])) < 1e-3,
    );
    await page.press('Remove it');
    assert.equal(await page.run(({ scene }) => scene.joints.length), count);
  },
  { ...TALL, permissions },
);

site.test('a skeleton is drawn, renamed, mirrored, re-parented and cut, and then poses', async (page) => {
  const shape = () => page.run(({ scene }) => scene.joints.map(({ name, parent }) => `${name}<${parent}`).join(' '));
  await page.press('2D', 'Menu', 'New skeleton');
  for (const point of [
    [0, 1.3, 0],
    [0.3, 1.25, 0],
    [0.6, 1.1, 0],
  ])
    await page.click(point);
  await page.click(2);
  await page.press('Rename');
  await page.page.getByLabel('Name', { exact: true }).fill('左腕');
  await page.page.keyboard.press('Enter');
  await page.press('Mirror');
  assert.equal(await shape(), 'bone1<-1 bone2<0 左腕<1 bone4.L<2 右腕<1 bone4.R<4');
  assertStill([[-0.6, 1.1, 0]], await positions(page, 5), 0.01);
  await page.click(5);
  await page.press('Parent', 'bone1');
  await page.click(4);
  await page.press('Delete');
  assert.equal(await shape(), 'bone1<-1 bone2<0 左腕<1 bone4.L<2 bone4.R<0');
  assertStill([[-0.6, 1.1, 0]], await positions(page, 4), 0.01);
  await page.press('Move');
  assert.ok(distance(await page.drag(3, [-40, 20]), await page.pixel(3)) < 1);
});

site.test(
  'a name in another script is drawn as itself',
  async (page) => {
    const labelled = async (name) => {
      await page.run(({ scene }, text) => scene.updateJoint(0, { name: text }), name);
      await page.page.mouse.move(...(await page.pixel(0)));
      return page.screenshot();
    };
    assert.ok(!(await labelled('שלום')).equals(await labelled('ذراع')));
  },
  { html: '<limber-viewer></limber-viewer>', deviceScaleFactor: 1 },
);

site.test('a joint is picked, moved and pinned from the keyboard, and a screen reader is told', async (page) => {
  const { keyboard } = page.page;
  for (let presses = 0; presses < 10; presses++) await keyboard.press(']');
  assert.match(await page.spoken(), /^leftHand,/);
  const [x, y] = await page.pixel('leftHand');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowDown']) await keyboard.press(key);
  assert.ok(distance(await page.pixel('leftHand'), [x - 36, y + 12]) < 1);
  await keyboard.press('Enter');
  assert.match(await page.spoken(), /^leftHand, pinned/);
  await keyboard.press('Shift+Delete');
  assert.ok(await isAtRest(page));
  await keyboard.press('?');
  assert.match(await page.page.getByRole('dialog').innerText(), /Drag the hips/);
});

site.test('the theme follows the system, then the menu, and is remembered', async (page) => {
  const corner = async () => (await page.picture({ width: 4, height: 4 }))[0];
  assert.ok((await corner()) > 180);
  await page.press('Menu', 'Dark theme');
  await page.reload();
  assert.ok((await corner()) < 70);
});

site.test('the lens, the views, the light and a reference image change the picture, and are saved', async (page) => {
  const size = { width: 96, height: 60 };
  let last = await page.picture(size);
  const assertChanged = async (what) => {
    const now = await page.picture(size);
    assert.ok(difference(last, now) > 0.002, what);
    last = now;
  };
  await page.press('Poses', 'Scene');
  for (const control of ['Left', 'Front']) {
    await page.press(control);
    await assertChanged(control);
  }
  for (const slider of ['Focal length', 'Direction']) {
    await page.drag(await page.control(slider), [12, 0]);
    await page.settle();
    await assertChanged(slider);
  }
  assert.ok((await page.run(({ scene }) => scene.camera.focalLength)) > 90);
  const chooser = page.page.waitForEvent('filechooser');
  await page.press('Choose an image…');
  const png = await page.run(async (viewer) => [
    ...new Uint8Array(await (await viewer.toBlob({ pass: 'depth', width: 32 })).arrayBuffer()),
  ]);
  const changed = page.run((viewer) => new Promise((done) => viewer.addEventListener('change', () => done())));
  await (await chooser).setFiles({ name: 'reference.png', mimeType: 'image/png', buffer: Buffer.from(png) });
  await changed;
  await page.settle();
  await assertChanged('the reference');
  await page.run((viewer) => viewer.open(viewer.scene.export('scene')));
  assert.ok(difference(last, await page.picture(size)) < 1e-3);
});

site.test(
  'pictures: clear, depth, normal, OpenPose, and larger than a tile',
  async (page) => {
    await page.run(({ scene }) => {
      scene.reach('leftHand', [0.3, 1.2, 0.45], { point: 'head' });
      scene.camera = { position: [0, 1, 5], target: [0, 1, 0], focalLength: 50 };
    });
    const sample = async (options, joint) => {
      const [x, y] = joint
        ? await page.run((viewer, name) => viewer.project(viewer.scene.worldPosition(name)), joint)
        : [2, 2];
      return (await page.picture(options)).slice(4 * (200 * Math.floor(y) + Math.floor(x))).slice(0, 4);
    };
    assert.equal((await sample({ background: false }))[3], 0);
    assert.equal((await sample({ background: false }, 'chest'))[3], 255);
    const depths = [];
    for (const joint of [undefined, 'chest', 'leftHand']) depths.push((await sample({ pass: 'depth' }, joint))[0]);
    assert.ok(depths[0] === 0 && depths[1] > 0 && depths[2] > depths[1] + 40, String(depths));
    assert.ok(distance(await sample({ pass: 'normal' }, 'chest'), [128, 128, 255, 255]) < 45);
    assert.deepEqual(await sample({ pass: 'openpose' }), [0, 0, 0, 255]);
    assert.ok((await sample({ pass: 'openpose' }, 'rightLowerLeg'))[1] > 150);
    const [person] = (await page.run((viewer) => viewer.toOpenPose())).people;
    const wrist = await page.run((viewer) => viewer.project(viewer.scene.worldPosition('leftHand')));
    for (const point of [person.pose_keypoints_2d.slice(21, 23), person.hand_left_keypoints_2d.slice(0, 2)])
      assert.ok(distance(point, wrist) < 0.02);

    // The seam between tiles runs down the figure's middle.
    const wide = await page.picture({ width: 4096, height: 24 });
    const middle = wide.filter((_, i) => Math.abs(((i >> 2) % 4096) - 2047.5) < 12);
    assert.ok(difference(middle, await page.picture({ width: 24, height: 24 })) < 0.01);

    const outcomeOf = (size) =>
      page.run(
        (viewer, given) =>
          viewer
            .toBlob(given)
            .then(createImageBitmap)
            .then(
              ({ width, height }) => [width, height],
              ({ code }) => code,
            ),
        size,
      );
    assert.deepEqual(await outcomeOf({ width: 16_384, height: 4 }), [16_384, 4]);
    assert.deepEqual(await outcomeOf({ width: 4, height: 16_384 }), [4, 16_384]);
    assert.equal(await outcomeOf({ width: 1e6, height: 1e6 }), 'invalid-argument');
  },
  {
    html: '<limber-viewer ui="none" theme="light" style="width: 200px; height: 200px"></limber-viewer>',
    deviceScaleFactor: 1,
  },
);

site.test('the humanoid map can be corrected, and the limits switched off', async (page) => {
  await page.drop({ 'figure.glb': limber.figure('mannequin').export('glb') });
  await page.click('spine');
  await page.press('Panels', 'Rig', 'Body part', 'chest', 'Limits');
  const state = await page.run(({ scene }) => [
    scene.joints[1].humanoid,
    scene.joints[2].humanoid ?? null,
    scene.limitsEnabled,
  ]);
  assert.deepEqual(state, ['chest', null, false]);
});

site.test(
  "the robot's loose foot takes its leg along, and stays while the hips are dragged",
  async (page) => {
    await page.drop({ 'robot.glb': readFileSync(join(rigsFolder, 'gltf/RobotExpressive.glb')) });
    const [foot, knee, hips, other] = await page.run(({ scene }) =>
      ['leftFoot', 'leftLowerLeg', 'hips', 'rightFoot'].map((name) =>
        scene.joints.findIndex(({ humanoid }) => humanoid === name),
      ),
    );
    const shin = async () => distance(...(await positions(page, foot, knee)));
    const [length, planted] = [await shin(), await positions(page, other)];
    assert.ok(distance(await page.drag(foot, [25, -30]), await page.pixel(foot)) < 1.5);
    await page.drag(hips, [0, 12]);
    assert.ok(Math.abs((await shin()) - length) < 5e-3);
    assertStill(planted, await positions(page, other), 5e-3);
  },
  { skip: withoutRigs },
);

site.test("deleting a handle's elbow removes the handle and says so, and undo brings both back", async (page) => {
  await page.page.keyboard.press('b');
  for (const y of [500, 420, 340, 260, 180]) await page.page.mouse.click(150 + (y % 160) / 4, y);
  await page.page.keyboard.press('m');
  const end = await page.run(({ scene }) => scene.joints.length - 1);
  await page.run(({ scene }, last) => scene.addHandle({ solver: 'twoBone', root: last - 2, end: last }), end);
  await page.click(end - 1);
  await page.press('Panels', 'Rig', 'Delete');
  const counts = () => page.run(({ scene }) => [scene.handles.length, scene.joints.length]);
  assert.match(await page.spoken(), /handle .* was removed/);
  assert.deepEqual(await counts(), [0, end]);
  await page.press('Undo');
  assert.deepEqual(await counts(), [1, end + 1]);
  assert.deepEqual(page.errors, []);
});
