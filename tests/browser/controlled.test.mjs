// A page that keeps the element's state as its own: in plain scripts, in React, and around an iframe.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { limber } from '../api/support.mjs';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const mannequin = limber.figure('mannequin');
const [HAND, FOOT, HEAD] = ['leftHand', 'leftFoot', 'head'].map((name) => mannequin.findJoint(name));
const NOD = JSON.stringify({ joints: [{ joint: 'head', rotation: [25, 0, 0] }] });
const CAMERA = { position: [0, 1, 4], target: [0, 1, 0], focalLength: 50 };
const SMALL = { viewport: { width: 640, height: 520 } };

const takeEvents = (page) => page.run(() => window.events.splice(0));

/** The colour of the page at a pixel. */
async function colorAt(page, [x, y]) {
  await page.settle();
  const png = await page.page.screenshot({ clip: { x, y, width: 2, height: 2 } });
  return page.run(
    async (_, bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    [...png],
  );
}

site.test(
  'properties count from before the element is defined, fire no events, and can be written back',
  async (page) => {
    const state = () => page.run(({ tool, selection, poseData, camera }) => ({ tool, selection, poseData, camera }));
    assert.deepEqual(await state(), { tool: 'rotate', selection: [HAND, HEAD], poseData: NOD, camera: CAMERA });
    await page.run((viewer) => Object.assign(viewer, { tool: 'move', selection: [], camera: undefined }) && 0);
    await page.settle();
    assert.deepEqual(await takeEvents(page), ['load']);
    const framed = (await state()).camera;
    assert.ok(distance(framed.position, CAMERA.position) > 0.1 && distance(framed.target, [0, 0.9, 0]) < 0.3);
    for (const bad of [
      { tool: 'lasso' },
      { selection: ['tail'] },
      { selection: [999] },
      { poseData: '{' },
      { camera: {} },
    ])
      await assert.rejects(
        page.run((viewer, values) => void Object.assign(viewer, values), bad),
        /LimberError/,
      );

    // Everything is written back, a frame late.
    await page.run((viewer) => {
      const later = (values) => requestAnimationFrame(() => Object.assign(viewer, values));
      viewer.addEventListener('input', () => later({ poseData: viewer.poseData }));
      viewer.addEventListener('change', () => later({ pose: viewer.scene.toLink(), poseData: viewer.poseData }));
      for (const type of ['select', 'toolchange', 'camerachange'])
        viewer.addEventListener(type, ({ detail }) =>
          later(type === 'select' ? { selection: detail.selection } : detail),
        );
    });
    const end = await page.drag('leftHand', [-30, -50], { steps: 8 });
    await page.settle();
    assert.ok(distance(await page.pixel('leftHand'), end) < 2);
    assert.deepEqual([...new Set(await takeEvents(page))], ['select', 'input', 'change']);
    assert.deepEqual((await state()).selection, [HAND]);
    const link = await page.run(({ pose }) => pose);
    await page.page.keyboard.press('Control+z');
    await page.page.keyboard.press('p');
    await page.drag([40, 200], [40, 0]);
    await page.settle();
    const { tool, poseData, camera } = await state();
    assert.deepEqual([tool, poseData], ['pin', NOD]);
    assert.ok(distance(camera.position, framed.position) > 0.1);
    const events = await takeEvents(page);
    assert.ok(
      events.includes('toolchange') && events.includes('camerachange') && !events.includes('load'),
      `${events}`,
    );

    // An older link is a request, and so is what is set beside another figure, in either order.
    await page.run((viewer, pose) => ((viewer.pose = pose), viewer.ready), link);
    assert.notEqual((await state()).poseData, NOD);
    await page.run(
      (viewer, poseData) => Object.assign(viewer, { poseData, pose: '', figure: 'child', selection: ['head'] }).ready,
      NOD,
    );
    assert.deepEqual(await page.run(({ scene, selection, poseData }) => [scene.joints[selection[0]].name, poseData]), [
      'head',
      NOD,
    ]);
    await takeEvents(page);
    await page.run((viewer) => Object.assign(viewer, { figure: 'tentacle', selection: ['head'] }).ready);
    assert.deepEqual(
      (await takeEvents(page)).filter((type) => type !== 'select'),
      ['error', 'load'],
    );
  },
  {
    ...SMALL,
    html: `<limber-viewer></limber-viewer><script>
      const early = document.querySelector('limber-viewer');
      Object.assign(early, ${JSON.stringify({ tool: 'rotate', selection: ['leftHand', HEAD], poseData: NOD, camera: CAMERA })});
      window.events = [];
      for (const type of ['load', 'error', 'select', 'input', 'change', 'toolchange', 'camerachange'])
        early.addEventListener(type, () => events.push(type));
    </script>`,
  },
);

site.test(
  "the page's colours reach the canvas whenever they change, and its toolbar takes the viewer's place",
  async (page) => {
    assert.deepEqual(await page.run(({ tool, selection }) => [tool, selection]), ['pin', [HAND, FOOT]]);
    const setColors = async (colors) => {
      await page.run((_, css) => (document.body.style.cssText = css), colors);
      await page.page.waitForFunction(() => window.viewer.shadowRoot.getAnimations().length === 0);
    };
    const aboveIcon = async (label) => (await page.control(label)).map((v, k) => v - [2, 15][k]);
    const places = { backdrop: [12, 12], accent: await aboveIcon('Pin'), panel: await aboveIcon('Place') };
    const before = await colorAt(page, places.backdrop);
    await setColors('--limber-background: hsl(120 100% 20%); --limber-accent: gold; --limber-panel: #402040');
    const wanted = { backdrop: [0, 102, 0], accent: [255, 215, 0], panel: [64, 32, 64] };
    for (const [name, place] of Object.entries(places)) {
      const color = await colorAt(page, place);
      assert.ok(distance(color, wanted[name]) < 30, `${name}: ${color}`);
    }
    assert.deepEqual((await page.picture({ width: 8, height: 8 })).slice(0, 3), wanted.backdrop);
    await setColors('--limber-background: 12px');
    assert.deepEqual(await colorAt(page, places.backdrop), before);

    await page.run(
      (viewer) => (viewer.innerHTML = '<button slot="toolbar" onclick="viewer.tool = \'place\'">Mine</button>'),
    );
    await page.page.getByRole('button', { name: 'Mine' }).click();
    assert.equal(await page.run(({ tool }) => tool), 'place');
    await assert.rejects(page.control('Pin'));
    await page.run((viewer) => viewer.replaceChildren());
    await page.control('Pin');
  },
  { ...SMALL, html: `<limber-viewer tool="pin" selection="leftHand, ${FOOT}"></limber-viewer>` },
);

site.test(
  'the React example controls the element, in strict mode',
  async (page) => {
    const button = (name) => page.page.getByRole('button', { name, exact: true });
    const read = (name) => page.run((viewer, key) => viewer[key], name);
    const first = await read('poseData');
    assert.match(first, /rightUpperArm/);
    await page.run((viewer) => viewer.addEventListener('load', () => (window.hasReloaded = true)));
    const end = await page.drag('leftHand', [-20, -50]);
    await page.settle();
    assert.ok(distance(await page.pixel('leftHand'), end) < 2);
    assert.equal(await page.page.getByLabel('Joint').first().inputValue(), `${HAND}`);
    await page.page.keyboard.press('r');
    await page.page.getByRole('button', { name: 'rotate', pressed: true }).waitFor();
    await button('body').click();
    await page.page.getByRole('combobox').selectOption('head');
    assert.deepEqual([await read('tool'), await read('selection')], ['body', [HEAD]]);
    await button('undo').click();
    assert.equal(await read('poseData'), first);
    assert.ok(await button('undo').isDisabled());

    await button('move').click();
    for (const shift of [-30, -60]) await page.drag('leftHand', [0, shift]);
    for (let step = 0; step < 3; step++) await page.page.keyboard.press('Control+z');
    assert.equal(await read('poseData'), first, "the keys go to the editor's history, and not the viewer's");
    assert.ok(await button('undo').isDisabled());
    assert.equal(await page.run(() => window.hasReloaded), undefined);
  },
  { path: 'examples/react.html', viewport: { width: 640, height: 760 } },
);

site.test(
  "an iframe's messages offer the same",
  async (page) => {
    const next = async (type) =>
      (
        await page.page.waitForFunction((name) => window.messages.find(({ limber }) => limber === name), type)
      ).jsonValue();
    const ask = async (limber, more) => {
      await page.run((_, message) => ((window.messages = []), frames[0].postMessage(message, '*')), {
        limber,
        ...more,
      });
      const { result, error } = await next('reply');
      return error ?? result;
    };
    await next('load');
    const viewer = page.page.frameLocator('iframe').locator('limber-viewer');
    assert.equal(await ask('getTool'), 'place');
    await ask('setTool', { tool: 'move' });
    await ask('setSelection', { selection: ['head'] });
    await ask('setCamera', { camera: CAMERA });
    assert.deepEqual([await ask('getSelection'), await ask('getCamera')], [[HEAD], CAMERA]);
    assert.equal((await ask('setTool', { tool: 'lasso' })).code, 'invalid-argument');
    assert.deepEqual(await colorAt(page, [4, 4]), [0, 0, 128]);
    assert.match((await ask('setColors', { colors: { background: 'url(a)' } })).message, /CSS colour/);

    const hand = await viewer.evaluate((element) => element.project(element.scene.worldPosition('leftHand')));
    await page.drag(hand, [-20, -40]);
    assert.deepEqual(await next('select'), { limber: 'select', joint: HAND, selection: [HAND] });
    const { link, poseData } = await next('change');
    await page.page.keyboard.press('r');
    assert.equal((await next('toolchange')).tool, 'rotate');
    await ask('setPose', { link });
    assert.deepEqual([await ask('getSelection'), (await ask('getPose')).poseData], [[HAND], poseData]);
    await ask('undo');
    assert.equal((await ask('getPose')).poseData, '{"joints":[]}');
  },
  {
    ...SMALL,
    waits: 'for nothing',
    html: `<body style="margin: 0"><script>window.messages = []; onmessage = ({ data }) => messages.push(data);</script>
      <iframe width="600" height="480" style="border: 0"
        src="${site.otherOrigin}/some/path/embed.html?origin=${site.origin}&tool=place&background=navy"></iframe>`,
  },
);
