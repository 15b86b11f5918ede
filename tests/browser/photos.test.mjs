// Poses from photos and OpenPose's files, and the aids for tracing. Only one test runs the real detector.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { mean, mediaPipeOf } from '../api/landmark-support.mjs';
import { assertBelow, assertNear, limber } from '../api/support.mjs';
import { dropPhoto, offerOn, photoOf, takeOfferedPose } from './photo-support.mjs';
import { difference, distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const JOINTS = ['left', 'right'].flatMap((side) =>
  ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'].map((part) => side + part),
);
const pixelsOf = (page) =>
  page.run((viewer, joints) => joints.map((joint) => viewer.project(viewer.scene.worldPosition(joint))), JOINTS);
const cameraOf = (page) => page.run(({ scene }) => scene.camera);
const tracingOf = (page) =>
  page.run(({ scene }) =>
    JSON.parse(new TextDecoder().decode(scene.export('scene'))).sections?.find(({ tag }) => tag === 'tracing'),
  );

/** Twice as wide as it is high: red on the left, and blue on the right. */
const flag = (page, type = 'image/png', width = 64) =>
  page.run(
    (_, [mimeType, size]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size / 2 });
      const pen = canvas.getContext('2d');
      ['red', 'blue'].forEach((fillStyle, i) =>
        Object.assign(pen, { fillStyle }).fillRect((i * size) / 2, 0, size, size),
      );
      return canvas.toDataURL(mimeType).split(',')[1];
    },
    [type, width],
  );

/** Serves Limber's own frame, with a script in MediaPipe's place that gives these results. */
async function serveDetector(folder, results) {
  for (const file of ['index.html', 'frame.js'])
    site.files.set(`${folder}/${file}`, await (await fetch(`${site.origin}/some/path/detector/${file}`)).text());
  site.files.set(
    `${folder}/pose.js`,
    `window.Pose = class {
      setOptions() {}
      initialize() { return ${results ? 'undefined' : 'new Promise(() => {})'}; }
      onResults(use) { this.send = () => use(${JSON.stringify(results)}); }
    };`,
  );
}

site.test(
  'a dropped photo gives its pose as one undo step, with the figure over the person and the host left alone',
  async (page) => {
    const noise = [];
    page.page.on('console', (message) => /GPU stall|GL Driver/.test(message.text()) || noise.push(message.text()));
    const photo = await photoOf(page, 'Wave', 25, { width: 640, height: 480 });
    const person = await pixelsOf(page);
    await page.run(({ scene }) => {
      scene.applyPreset('Sit');
      scene.camera = { position: [-3, 2, 1], target: [0, 0.5, 0], focalLength: 50 };
    });
    const [before, globals] = [await page.rotations(), await page.run(() => Object.keys(window))];
    await dropPhoto(page, photo);
    assert.ok(!site.requests.some((url) => url.includes('detector')), 'it is loaded only when it is asked for');
    const sent = [];
    page.page.on('request', (request) => sent.push(`${request.method()} ${new URL(request.url()).origin}`));
    assert.equal(await takeOfferedPose(page), 'Took the pose.');

    const height = distance(person[0], person[5]);
    assertBelow(mean((await pixelsOf(page)).map((pixel, i) => distance(pixel, person[i]))), 0.06 * height);
    assert.deepEqual([...new Set(sent)], [`GET ${site.origin}`]);
    assert.deepEqual([await page.run(() => Object.keys(window)), noise, page.page.frames().length], [globals, [], 1]);
    await page.page.keyboard.press('Control+z');
    assert.deepEqual(await page.rotations(), before);
  },
  {
    html: `<meta http-equiv="Content-Security-Policy" content="default-src 'self' 'wasm-unsafe-eval'; img-src data:; style-src 'unsafe-inline'">
      <limber-viewer ui="compact" style="width: 640px; height: 480px"></limber-viewer>`,
  },
);

site.test(
  'with nobody in the picture, no detector, or a cancelled one, the user is told and nothing changes',
  async (page) => {
    await serveDetector('/nobody', {});
    await serveDetector('/stuck', undefined);
    site.files.set('/bare/index.html', site.files.get('/nobody/index.html'));
    site.files.set('/bare/frame.js', site.files.get('/nobody/frame.js'));
    await dropPhoto(page, await flag(page), { how: 'paste' });
    const edits = await page.run((viewer) => ((viewer.detector = '/nobody'), viewer.editCount));
    assert.match(await takeOfferedPose(page), /No person was found/);

    await page.press('Poses', 'Scene');
    const take = async (folder) => {
      await page.run((viewer, detector) => (viewer.detector = detector), folder);
      await page.page.locator('.controls').getByRole('button', { name: 'Take this pose' }).press('Enter');
    };
    for (const folder of ['/bare/', '/nowhere/']) {
      await take(folder);
      await page.page
        .getByRole('status')
        .filter({ hasText: `does not serve the pose detector at ${site.origin}${folder}` })
        .waitFor();
    }
    await take('/stuck');
    await page.page.getByRole('progressbar').waitFor();
    await page.page.getByRole('button', { name: 'Cancel' }).click();
    assert.equal(await page.page.locator('iframe').count(), 0);
    assert.equal(await page.run((viewer) => viewer.editCount), edits);
  },
  { viewport: { width: 1024, height: 800 } },
);

site.test(
  'the camera follows an image that was moved, unless it is locked',
  async (page) => {
    const source = limber.figure('mannequin');
    source.applyPreset('Kick');
    const poseWorldLandmarks = mediaPipeOf(source, 50);
    const poseLandmarks = poseWorldLandmarks.map(({ x, y }) => ({ x: 0.3 + x / 6, y: 0.5 + y / 3, z: 0 }));
    await serveDetector('/kick', { poseLandmarks, poseWorldLandmarks });
    await page.run((viewer) => (viewer.detector = '/kick'));
    await dropPhoto(page, await flag(page));
    await takeOfferedPose(page);
    const first = await pixelsOf(page);
    const wrist = poseLandmarks[15];
    assertBelow(distance(first[2], [1024 * wrist.x, 417 + 512 * (wrist.y - 0.5)]), 8);

    const takeAgain = async () => {
      await page.press('Take this pose');
      await page.page.locator('progress').waitFor({ state: 'detached' });
    };
    await page.press('Poses', 'Scene');
    const beside = await pixelsOf(page);
    await page.type('Image offset X', 10);
    await takeAgain();
    assertNear((await pixelsOf(page))[2], [beside[2][0] + 80, beside[2][1]], 3);

    await page.press('Left', 'Lock the camera');
    const camera = await cameraOf(page);
    await takeAgain();
    assert.match(await page.spoken(), /Took the pose. The camera is locked/);
    assert.deepEqual(await cameraOf(page), camera);
  },
  { viewport: { width: 1024, height: 800 } },
);

site.test("OpenPose's file is taken as a pose, and a bad one is refused", async (page) => {
  const source = limber.figure('mannequin');
  source.applyPreset('Wave');
  const before = await page.rotations();
  assert.equal(await page.drop({ 'none.json': '{"people": []}' }), 'error');
  assert.match(await page.spoken(), /none.json: people must be a list with a person/);
  assert.deepEqual(await page.rotations(), before);
  await page.drop({ 'wave.json': `\uFEFF${JSON.stringify(source.toOpenPose({ width: 512, height: 512 }))}` });
  assert.equal(await page.spoken(), 'Took the pose.');
  assert.ok((await page.position('rightHand'))[1] > (await page.position('head'))[1]);
  await page.run((viewer) => viewer.undo());
  assert.deepEqual(await page.rotations(), before);
});

site.test('a large photo is opened small, and turned as its EXIF says', async (page) => {
  const jpeg = Buffer.from(await flag(page, 'image/jpeg', 4400), 'base64');
  // One field: the orientation is 6, a quarter turn clockwise.
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  await page.drop({ 'IMG_1.JPG': Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]) });
  await offerOn(page).waitFor();
  const size = await page.run(async ({ scene }) => {
    const { buffers, reference } = JSON.parse(new TextDecoder().decode(scene.export('scene')));
    const { width, height } = await createImageBitmap(await (await fetch(buffers[reference.buffer].uri)).blob());
    return [width, height];
  });
  assert.deepEqual(size, [1024, 2048]);
});

site.test(
  'the image is moved and scaled, the figure fades and the camera locks; all is undone and saved',
  async (page) => {
    const size = { width: 128, height: 100 };
    await dropPhoto(page, await flag(page));
    await page.press('Poses', 'Scene', 'Drag to move the image');
    const [pose, pixels, plain] = [await page.rotations(), await pixelsOf(page), await page.picture(size)];
    await page.drag('leftHand', [80, -40]);
    assertNear((await tracingOf(page)).offset, [0.1, 0.05], 1e-3);
    await page.page.mouse.wheel(0, 100);
    await page.page.mouse.wheel(0, 100);
    await page.settle();
    assertBelow((await tracingOf(page)).scale, 0.9);
    await page.run((viewer) => viewer.undo());
    assert.equal((await tracingOf(page)).scale, 1);
    await page.touch(
      [
        [300, 300],
        [350, 300],
      ],
      [
        [500, 300],
        [450, 300],
      ],
    );
    assertNear([(await tracingOf(page)).scale], [0.5], 0.01);
    await page.type('Image size', 40);
    assert.deepEqual([await page.rotations(), await pixelsOf(page)], [pose, pixels]);
    const placed = await page.picture(size);
    assert.ok(difference(plain, placed) > 0.1);

    const depth = await page.picture({ ...size, pass: 'depth' });
    await page.type('See-through', 0.7);
    assert.ok(difference(placed, await page.picture(size)) > 0.005);
    assert.deepEqual(await page.picture({ ...size, pass: 'depth' }), depth);

    await page.press('Done moving', 'Lock the camera');
    const camera = await cameraOf(page);
    await page.drag([60, 400], [50, 20]);
    assert.equal(await page.spoken(), 'The camera is locked.');
    await page.drag([60, 400], [50, 20], { button: 'right' });
    await page.page.mouse.wheel(0, 200);
    await page.touch(
      [
        [40, 300],
        [20, 300],
      ],
      [
        [90, 300],
        [140, 300],
      ],
    );
    for (const key of ['f', '3', '+', 'ArrowLeft']) await page.page.keyboard.press(key);
    await page.press('Add a figure', 'Tentacle');
    assert.deepEqual(await cameraOf(page), camera);
    await page.run((viewer) => viewer.undo());
    await page.drag('leftHand', [-20, -40]);
    assert.notDeepEqual(await page.rotations(), pose);

    const [tracing, picture] = [await tracingOf(page), await page.picture(size)];
    await page.reload();
    assert.deepEqual(await tracingOf(page), { ...tracing, cameraLocked: true });
    assertBelow(difference(picture, await page.picture(size)), 1e-3);
    await page.press('Unlock the camera');
    await page.drag([60, 400], [50, 20]);
    assert.notDeepEqual(await cameraOf(page), camera);
  },
  { viewport: { width: 1024, height: 800 }, hasTouch: true },
);
