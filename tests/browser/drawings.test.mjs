import assert from 'node:assert/strict';
import { after } from 'node:test';
import { between, makeRandom } from '../bench/cases.mjs';
import { addMovieTools, serveUnzip } from './movie-support.mjs';
import { dropPhoto } from './photo-support.mjs';
import { difference, distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());
serveUnzip(site);

/** A picture of 256 pixels square, as base64. Each stroke is its colour, its width and then its points. */
const pictureOf = (page, strokes, { paper, type = 'image/png' } = {}) =>
  page.run(
    async (_, [lines, background, mimeType]) => {
      const pen = new OffscreenCanvas(256, 256).getContext('2d');
      pen.fillStyle = background ?? 'transparent';
      pen.fillRect(0, 0, 256, 256);
      for (const [strokeStyle, lineWidth, ...points] of lines) {
        Object.assign(pen, { strokeStyle, lineWidth, lineCap: 'round', lineJoin: 'round' });
        pen.stroke(new Path2D(`M${points.join(' ')}`));
      }
      const bytes = new Uint8Array(await (await pen.canvas.convertToBlob({ type: mimeType })).arrayBuffer());
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    },
    [strokes, paper, type],
  );

const PERSON = [
  ['#aaa', 30, 150, 45, 185, 45],
  ['#c33', 70, 128, 45, 128, 46],
  ['#36c', 44, 128, 100, 128, 155],
  ['#c33', 16, 40, 150, 112, 100, 144, 100, 216, 150],
  ['#363', 20, 96, 240, 116, 165, 140, 165, 160, 240],
];
const SMALL = { width: 96, height: 96, background: false };
const covered = (picture) => picture.filter((value, i) => i % 4 === 3 && value > 127).length;
const untilShown = (page, role, name) => page.page.getByRole(role, { name, disabled: false }).waitFor();

site.test('a drawing on paper is rigged, painted, posed and autosaved, and its paper is cut again', async (page) => {
  await dropPhoto(page, await pictureOf(page, PERSON, { paper: '#eee', type: 'image/jpeg' }), { type: 'image/jpeg' });
  await page.page.getByRole('button', { name: 'Pose this drawing' }).click();
  await untilShown(page, 'button', 'Pose it');
  await page.settle();
  const [rest, twin] = [await page.picture(SMALL), await page.pixel('rightLowerArm')];
  const elbow = await page.drag('leftLowerArm', [-14, -10]);
  assert.ok(distance(await page.pixel('leftLowerArm'), elbow) < 1);
  assert.ok(distance(await page.pixel('rightLowerArm'), [twin[0] + 14, twin[1] - 10]) < 12, 'its twin mirrors it');
  assert.ok(difference(await page.picture(SMALL), rest) < 1e-3, 'the picture stays');

  await page.press('Pose it');
  await page.drag('leftHand', [-10, -150]);
  assert.ok((await page.position('leftHand'))[1] > (await page.position('leftUpperArm'))[1]);
  await page.press('Edit bones', 'Weights');
  const posed = await page.picture(SMALL);
  assert.ok(difference(posed, rest) > 0.01);
  await page.click('leftUpperArm');
  await page.drag('leftLowerLeg', [10, 70]);
  assert.ok(difference(await page.picture(SMALL), posed) > 1e-3, 'the shin now follows the arm');
  await page.page.keyboard.press('Control+z');
  assert.equal(difference(await page.picture(SMALL), posed), 0);

  await page.press('Pose it');
  const saved = await page.picture(SMALL);
  await page.reload();
  assert.ok(difference(await page.picture(SMALL), saved) < 1e-3);
  await page.press('Edit bones');
  await untilShown(page, 'slider', 'Cut out');
  const areas = [covered(await page.picture(SMALL))];
  for (const percent of [45, 15]) {
    await page.type('Cut out', percent);
    areas.push(covered(await page.picture(SMALL)));
  }
  assert.ok(areas[1] < 0.98 * areas[0] && Math.abs(areas[2] - areas[0]) < 3, `the grey goes and comes back: ${areas}`);
});

site.test(
  'on a phone, several pictures make one figure, whose bones are tapped in; bad ones change nothing',
  async (page) => {
    const choose = async (files) => {
      const chooser = page.page.waitForEvent('filechooser');
      await page.tap('Menu');
      await page.page.getByRole('menuitem', { name: 'Pose a drawing…' }).press('Enter');
      const given = Object.entries(files).map(([name, base64]) => ({ name, buffer: Buffer.from(base64, 'base64') }));
      await (await chooser).setFiles(given.map((file) => ({ ...file, mimeType: 'image/png' })));
    };
    const edits = await page.run((viewer) => viewer.editCount);
    await choose({ 'clear.png': await pictureOf(page, []) });
    await page.page.getByRole('status').filter({ hasText: '"clear.png": it is wholly clear' }).waitFor();
    await choose({ 'words.png': btoa('no picture') });
    await page.page.getByRole('status').filter({ hasText: 'cannot read “words.png”' }).waitFor();
    assert.equal(await page.run((viewer) => viewer.editCount), edits);

    const worm = await pictureOf(page, [['#c33', 40, 30, 128, 226, 128]]);
    await choose({ 'worm.png': worm, 'spot.png': await pictureOf(page, [['#00f', 30, 200, 128, 201, 128]]) });
    await untilShown(page, 'button', 'Pose it');
    await page.tap('Draw my own');
    for (const x of [-0.65, 0.1, 0.65]) await page.page.touchscreen.tap(...(await page.pixel([x, 0.9, 0])));
    assert.deepEqual(await page.run(({ scene }) => scene.joints.map(({ parent }) => parent)), [-1, 0, 1]);

    const isBlueSeen = async () => (await page.picture(SMALL)).some((value, i) => i % 4 === 2 && value > 240);
    assert.ok(await isBlueSeen());
    await page.tap('Pictures', 'Bring forward', 'Pose it');
    assert.ok(!(await isBlueSeen()), 'the worm now covers the spot');
    const [straight, tail] = [await page.picture(SMALL), await page.pixel(2)];
    await page.touch([tail, [tail[0] - 60, tail[1] - 90]]);
    assert.ok(difference(await page.picture(SMALL), straight) > 0.02);
  },
  { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
);

site.test(
  "after seeded drags, keys, undos, flips and reopenings, a drawing's exported frames are what the viewer shows",
  async (page) => {
    await dropPhoto(page, await pictureOf(page, PERSON));
    await page.page.getByRole('button', { name: 'Pose this drawing' }).click();
    await untilShown(page, 'button', 'Pose it');
    await page.press('Pose it');
    await page.run(({ scene }) => scene.keyPose(0));

    const random = makeRandom(1, 'moving drawings');
    const pick = (items) => items[Math.floor(random() * items.length)];
    const drag = () =>
      page.drag(pick(['leftHand', 'rightHand']), [between(random, -40, 40), between(random, -70, -30)]);
    const reopen = (format) => page.run((viewer, as) => viewer.open(viewer.scene.export(as)), format);
    const steps = {
      'undo a drag': async () => (await drag(), page.run((viewer) => viewer.undo())),
      flip: () => page.run(({ scene }) => (scene.mirror('flip'), scene.keyPose(10))),
      'reopen the scene': () => reopen('scene'),
      // A GLB opens in its stored pose, with no clip playing.
      'reopen its GLB': async () => (await reopen('glb'), page.run(({ scene }) => (scene.activeClip = 0))),
    };
    const order = Object.keys(steps).map((name) => [random(), name]);
    for (const [, name] of order.sort(([a], [b]) => a - b)) {
      await page.run(({ scene }) => scene.setFrame(10));
      await drag();
      await page.run(({ scene }) => scene.keyPose(10));
      await steps[name]();
      const { motion, errors } = await page.run(async (viewer, look) => {
        const { png, unzip, mismatch } = window.movies;
        const zip = await viewer.toMovie({ ...look, format: 'frames', frameRange: [0, 10], fps: 3, loop: false });
        const frames = await Promise.all(Object.values(await unzip(zip)).map((bytes) => png(bytes)));
        const errors = [];
        for (const [index, pixels] of frames.entries()) {
          viewer.scene.setFrame(10 * index);
          errors.push(mismatch(pixels, await png(await viewer.toBlob(look))));
        }
        return { motion: mismatch(frames[0], frames[1]), errors };
      }, SMALL);
      assert.ok(motion > 0.005, `${name}: ${motion}`);
      assert.deepEqual(errors, [0, 0], name);
    }
  },
  { initScript: addMovieTools },
);
