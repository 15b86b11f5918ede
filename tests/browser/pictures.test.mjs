// The frame in the viewport, and the passes that are exported through it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { difference, distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const PASSES = [
  ...['color', 'toon', 'lineart', 'lineart-controlnet', 'depth'],
  ...['normal', 'normal-controlnet', 'mask', 'openpose'],
];
const sizeOfPng = (png) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at));

/** The share of the frame's pixels on screen that clearly differ from the export's, once that is scaled to fit. */
async function frameMismatch(page) {
  await page.settle();
  const clip = await page.run((viewer) => viewer.locateFrame());
  const screenshot = (await page.page.screenshot({ clip })).toString('base64');
  return page.run(async (viewer, base64) => {
    const seen = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const [a, b] = [seen, await createImageBitmap(await viewer.toBlob(viewer.frame))].map((image) => {
      const pen = new OffscreenCanvas(seen.width, seen.height).getContext('2d');
      pen.imageSmoothingQuality = 'high';
      pen.drawImage(image, 0, 0, seen.width, seen.height);
      return pen.getImageData(0, 0, seen.width, seen.height).data;
    });
    return a.filter((value, i) => Math.abs(value - b[i]) > 40).length / (0.75 * a.length);
  }, screenshot);
}

async function download(page, press) {
  const [file] = await Promise.all([page.page.waitForEvent('download'), press()]);
  return [file.suggestedFilename(), readFileSync(await file.path())];
}

site.test(
  'on a phone, the frame is the picture: under a sheet, and after orbiting, pinching and posing',
  async (page) => {
    await page.tap('Menu', 'Export a picture…', '512²');
    const { x, y, width, height } = await page.run((viewer) => viewer.locateFrame());
    assert.equal(width, height);
    assert.ok(x >= 0 && x + width <= 390 && y + height < (await page.control('Hide the settings'))[1] - 20);
    assert.ok((await frameMismatch(page)) < 0.003);

    await page.tap('Hide the settings');
    const before = await page.run((viewer) => viewer.project([0, 1.7, 0.5]));
    const finger = (from, [dx, dy]) => [from, [from[0] + dx, from[1] + dy]];
    await page.touch(finger([30, 200], [60, 20]));
    await page.touch(finger([30, 200], [10, -10]), finger([30, 300], [10, 20]));
    assert.ok(distance(before, await page.run((viewer) => viewer.project([0, 1.7, 0.5]))) > 20);
    const hand = await page.pixel('rightHand');
    await page.touch(finger(hand, [10, -50]));
    assert.ok(distance(hand, await page.pixel('rightHand')) > 30);
    assert.ok((await frameMismatch(page)) < 0.003);

    await page.tap('Panels');
    await page.run((viewer) => viewer.setFrame({ width: 304, height: 208 }));
    assert.ok((await frameMismatch(page)) < 0.003);
    await page.tap('Close the frame');
    assert.equal(await page.run((viewer) => viewer.locateFrame()), undefined);
  },
  { viewport: { width: 390, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 0.5 },
);

site.test('the panel downloads one pass or all, and the page remembers the size', async (page) => {
  await page.press('Menu', 'Export a picture…', '832×1216');
  const sizeOfFrame = () => page.run(({ frame }) => [frame.width, frame.height]);
  assert.deepEqual(await sizeOfFrame(), [832, 1216]);
  await page.type('Width', 121);
  await page.type('Height', 90);
  await page.press('Kind', 'Depth map');
  const [name, png] = await download(page, () => page.press('Export'));
  assert.deepEqual([name, sizeOfPng(png)], ['mannequin-depth.png', [121, 90]]);

  const [zipName, zip] = await download(page, () => page.press('All passes'));
  const { 'openpose.json': json, ...pictures } = unzipSync(zip);
  assert.equal(zipName, 'mannequin-passes.zip');
  assert.deepEqual(
    Object.entries(pictures).map(([file, bytes]) => [file, sizeOfPng(bytes)]),
    PASSES.map((pass) => [`${pass}.png`, [121, 90]]),
  );
  assert.ok(png.equals(pictures['depth.png']));
  assert.deepEqual(JSON.parse(strFromU8(json)), await page.run((viewer) => viewer.toOpenPose(viewer.frame)));

  await page.reload();
  assert.deepEqual(await sizeOfFrame(), [121, 90]);
  assert.equal(await page.run(({ frame }) => frame.visible), false);
});

const SIDE = 160;

/** A picture's pixels, each as 'red,green,blue,alpha'. */
async function pixelsOf(page, options) {
  const bytes = await page.picture(options);
  return Array.from({ length: bytes.length / 4 }, (_, i) => bytes.slice(4 * i, 4 * i + 4).join());
}

site.test(
  'every pass shows what it should, and the frame shows it pixel for pixel',
  async (page) => {
    await page.run(({ scene }) => {
      scene.add(scene.clone());
      const second = scene.joints.length / 2;
      const [x] = scene.worldPosition(scene.findJoint('hips', second));
      scene.moveFigure({ translation: [0.25 - x, 0, -0.6] }, second);
      scene.camera = { position: [0, 1.4, 4.6], target: [0, 0.9, 0], focalLength: 50 };
    });
    const [x, y] = await page.run((viewer) =>
      viewer.project(viewer.scene.worldPosition(viewer.scene.findJoint('chest', 0))).map(Math.floor),
    );
    const [chest, floor] = [SIDE * y + x, SIDE * (SIDE - 3) + 20];
    const redOf = (pixel) => parseInt(pixel);

    const mask = await pixelsOf(page, { pass: 'mask' });
    assert.deepEqual(new Set(mask), new Set(['0,0,0,255', '255,0,0,255', '0,255,0,255']));
    assert.equal(mask[chest], '255,0,0,255');

    // There is ink wherever the mask changes, and none on the open background or the smooth chest.
    const lines = (await pixelsOf(page, { pass: 'lineart' })).map(redOf);
    const borders = [...mask.keys()].filter((i) => i > 0 && mask[i] !== mask[i - 1]);
    assert.ok(borders.length > 500 && borders.every((i) => Math.min(lines[i], lines[i - 1]) < 128));
    assert.deepEqual([lines[0], lines[floor], lines[chest - 4 * SIDE]], [255, 255, 255]);
    const inverted = (await pixelsOf(page, { pass: 'lineart-controlnet' })).map(redOf);
    assert.ok(inverted.every((red, i) => Math.abs(red + lines[i] - 255) <= 2));

    const [usual, forControlNet] = [
      await page.picture({ pass: 'normal' }),
      await page.picture({ pass: 'normal-controlnet' }),
    ];
    assert.ok(usual.every((value, i) => Math.abs(forControlNet[i] - (i % 4 === 0 ? 255 - value : value)) <= 2));
    assert.ok(usual[4 * (chest + 5)] > 140, 'red is right by default');

    for (const pass of ['color', 'toon', 'lineart', 'depth', 'normal']) {
      const clear = { pass, background: false };
      const [without, withFloor] = [await pixelsOf(page, clear), await pixelsOf(page, { ...clear, floor: true })];
      const countOfClear = (pixels) => pixels.filter((pixel) => pixel.endsWith(',0')).length;
      assert.ok(without[chest].endsWith(',255') && without[floor].endsWith(',0'), pass);
      assert.ok(countOfClear(withFloor) < countOfClear(without) - 200, pass);
    }
    assert.equal((await pixelsOf(page, { pass: 'mask', floor: true }))[floor], '48,48,48,255');

    const withoutBox = [];
    for (const pass of ['mask', 'depth', 'lineart']) withoutBox.push([pass, await page.picture({ pass })]);
    await page.run(({ scene }) => scene.addProp('box', { translation: [-0.6, 0, 0.8] }));
    assert.ok((await pixelsOf(page, { pass: 'mask' })).includes('0,0,255,255'));
    // The rounded edge between the box's top and its front gets a line, as its outline does.
    const [boxMask, boxLines] = [await pixelsOf(page, { pass: 'mask' }), await pixelsOf(page, { pass: 'lineart' })];
    const isInsideBox = (i) => [-3, 3, -3 * SIDE, 3 * SIDE].every((step) => boxMask[i + step] === '0,0,255,255');
    assert.ok(boxLines.filter((pixel, i) => isInsideBox(i) && redOf(pixel) < 160).length > 20);
    for (const [pass, before] of withoutBox) {
      assert.ok(difference(before, await page.picture({ pass })) > 0.003, pass);
      assert.ok(difference(before, await page.picture({ pass, props: false })) < 0.0005, pass);
    }

    for (const pass of ['toon', 'depth', 'mask', 'openpose']) {
      await page.run((viewer, frame) => viewer.setFrame(frame), { pass, visible: true, width: SIDE, height: SIDE });
      assert.equal(await frameMismatch(page), 0, pass);
    }

    await page.run((viewer) => viewer.setFrame({ visible: false }));

    // The seam between two tiles runs down the first figure's middle.
    const wide = await page.picture({ pass: 'lineart', width: 4096, height: 40 });
    const narrow = await page.picture({ pass: 'lineart', width: 2000, height: 40 });
    const middleOf = (bytes, width) => bytes.filter((_, i) => Math.abs(((i >> 2) % width) - (width - 1) / 2) < 20);
    const [across, within] = [middleOf(wide, 4096), middleOf(narrow, 2000)];
    assert.ok(across.filter((value, i) => Math.abs(value - within[i]) > 24).length < 0.01 * across.length);

    const refusals = await page.run(async (viewer) => {
      const codeOf = async (call) => (async () => call())().catch(({ code }) => code);
      const { frame } = viewer;
      return [
        await codeOf(() => viewer.setFrame({ visible: true, width: 0 })),
        await codeOf(() => viewer.toBlob({ pass: 'sketch' })),
        await codeOf(() => viewer.toZip({ width: 8000, height: 8000 })),
        viewer.frame === frame,
        localStorage.length,
      ];
    });
    assert.deepEqual(refusals, ['invalid-argument', 'invalid-argument', 'too-large', true, 0]);

    // From close up, so that OpenPose's dots are apart.
    const dots = await page.run(async (viewer) => {
      viewer.figure = 'mannequin';
      await viewer.ready;
      const areaOf = async (joint, color, list) => {
        const [x, y, z] = viewer.scene.worldPosition(joint);
        const position = joint === 'head' ? [x, y, z + 0.7] : [x + 0.7, y + 0.5, z + 0.2];
        viewer.scene.camera = { position, target: [x, y, z], focalLength: 50 };
        const size = { width: 512, height: 512 };
        const pen = new OffscreenCanvas(512, 512).getContext('2d');
        pen.drawImage(await createImageBitmap(await viewer.toBlob({ ...size, pass: 'openpose' })), 0, 0);
        const [left, top] = viewer.toOpenPose(size).people[0][list].slice(24, 26).map(Math.round);
        const pixels = new Uint32Array(pen.getImageData(left - 6, top - 6, 12, 12).data.buffer);
        const isNear = (pixel) =>
          [0, 8, 16].every((shift) => Math.abs(((pixel >> shift) & 255) - ((color >> shift) & 255)) < 128);
        return pixels.filter(isNear).length;
      };
      return [
        await areaOf('leftHand', 0xff0000, 'hand_left_keypoints_2d'),
        await areaOf('head', 0xffffff, 'face_keypoints_2d'),
      ];
    });
    assert.deepEqual(
      dots.map((area) => Math.round(Math.sqrt(area / Math.PI))),
      [4, 3],
    );
  },
  {
    html: `<limber-viewer ui="none" theme="light" style="width: ${SIDE}px; height: ${SIDE}px"></limber-viewer>
      <style>body { margin: 0 }</style>`,
    deviceScaleFactor: 1,
  },
);
