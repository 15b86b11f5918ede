// The element and the iframe, in other people's pages.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());
const wasmRequests = () => site.requests.filter((request) => request.endsWith('.wasm')).length;

site.test(
  'it starts only when it is about to be seen',
  async (page) => {
    const before = wasmRequests();
    await page.page.waitForTimeout(300);
    assert.equal(await page.run((viewer) => viewer.scene), undefined);
    await page.run((viewer) => (viewer.scrollIntoView(), viewer.ready));
    assert.equal(wasmRequests(), before + 1);
  },
  { html: '<p style="height: 4000px"></p><limber-viewer></limber-viewer>', waits: false },
);

site.test(
  'thirty share one download, and each can be posed',
  async (page) => {
    await page.run(() => Promise.all([...document.querySelectorAll('limber-viewer')].map(({ ready }) => ready)));
    assert.equal(
      await page.run(
        () => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.wasm')).length,
      ),
      1,
    );
    await page.run(() => (window.viewer = document.querySelectorAll('limber-viewer')[17]));
    const pointer = await page.drag('leftHand', [-8, 10]);
    assert.ok(distance(await page.pixel('leftHand'), pointer) < 1);
    const posed = await page.run(
      () =>
        [...document.querySelectorAll('limber-viewer')].filter(({ scene }) => scene.getPoseData().length > 20).length,
    );
    assert.equal(posed, 1);
  },
  {
    html: '<limber-viewer ui="none" figure="puppet" style="float: left; width: 125px; height: 150px"></limber-viewer>'.repeat(
      30,
    ),
  },
);

site.test(
  "under a strict CSP it works, and leaves the host's URL, title, storage and styles alone",
  async (page) => {
    await page.drag('leftHand', [-40, 40]);
    await page.press('Poses', 'Run', 'Share');
    const traces = await page.run(async () => ({
      violations: window.violations,
      url: location.pathname + location.hash,
      title: document.title,
      stored:
        localStorage.length + sessionStorage.length + document.cookie.length + (await indexedDB.databases()).length,
      styles:
        document.styleSheets.length + document.adoptedStyleSheets.length + document.querySelectorAll('[style]').length,
    }));
    assert.deepEqual(traces, { violations: [], url: '/host.html', title: 'Host', stored: 0, styles: 0 });
  },
  {
    html: `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'">
      <title>Host</title><limber-viewer ui="full"></limber-viewer>`,
    initScript: () => {
      window.violations = [];
      addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
    },
  },
);

site.test(
  'a hundred, made and dropped, leave the memory and the GPU as they were',
  async (page) => {
    const churn = (times) =>
      page.run(async (_, count) => {
        for (let i = 0; i < count; i++) {
          const viewer = Object.assign(document.createElement('limber-viewer'), {
            loading: 'eager',
            figure: 'tentacle',
          });
          viewer.style.cssText = 'width: 40px; height: 40px';
          await document.body.appendChild(viewer).ready;
          window.dropped = viewer.scene;
          window.elements.push(new WeakRef(viewer));
          viewer.remove();
          await new Promise((done) => setTimeout(done));
        }
        return [window.viewer.scene.wasm.HEAPF32.length, window.viewer.scene.wasm.GL.textures.filter(Boolean).length];
      }, times);
    await page.run(() => (window.elements = []));
    const before = await churn(3);
    assert.deepEqual(await churn(100), before);
    assert.equal(
      await page.run(() =>
        Promise.resolve()
          .then(() => window.dropped.joints)
          .catch(({ code }) => code),
      ),
      'disposed',
    );
    await page.page.requestGC();
    assert.ok((await page.run(() => window.elements.filter((held) => held.deref()).length)) <= 2);
  },
  { html: '<limber-viewer ui="none" style="height: 50px"></limber-viewer>' },
);

site.test(
  'it follows its CSS size',
  async (page) => {
    await page.run((viewer) => (viewer.style.cssText = 'width: 333px; height: 222px'));
    await page.settle();
    const size = await page.run((viewer) =>
      ['width', 'height'].map((side) => viewer.shadowRoot.querySelector('canvas')[side]),
    );
    assert.deepEqual(size, [333, 222]);
  },
  { html: '<limber-viewer></limber-viewer>', deviceScaleFactor: 1 },
);

site.test(
  'moved to another document, it keeps its styles and its pose, and can be posed there',
  async (page) => {
    await page.drag('leftHand', [-30, 30]);
    const pose = await page.rotations();
    const box = await page.run((viewer) => {
      document.querySelector('iframe').contentDocument.body.append(viewer);
      return viewer.shadowRoot.querySelector('.surface').getBoundingClientRect().toJSON();
    });
    await page.settle();
    assert.deepEqual([box.width, box.height], [484, 400]);
    assert.deepEqual(await page.rotations(), pose);
    assert.ok(distance(await page.drag('rightHand', [30, 30]), await page.pixel('rightHand')) < 1);
  },
  {
    html: `<iframe style="position: fixed; inset: 0; z-index: -1; width: 500px; height: 500px; border: 0"></iframe>
      <limber-viewer></limber-viewer>`,
  },
);

site.test('a context that is lost while the tab is hidden comes back with the same picture', async (page) => {
  await page.drag('leftHand', [-30, 30]);
  const picture = await page.picture({ width: 48, height: 48 });
  const screen = await page.screenshot();
  const refusal = await page.run(async (viewer) => {
    const canvas = viewer.shadowRoot.querySelector('canvas');
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    control.loseContext();
    await next('webglcontextlost');
    setHidden(true); // the autosave then asks for a thumbnail
    const code = await viewer.toBlob().catch((error) => error.code);
    control.restoreContext();
    await next('webglcontextrestored');
    setHidden(false);
    return code;
  });
  assert.equal(refusal, 'unsupported');
  assert.ok(screen.equals(await page.screenshot()));
  assert.deepEqual(await page.picture({ width: 48, height: 48 }), picture);
});

site.files.set(
  '/late.html',
  `<!doctype html><limber-viewer loading="eager" autofocus></limber-viewer>
  <script>setTimeout(() => import('/some/path/element.js'), 300)</script>`,
);
site.test(
  'with autofocus it takes the keys, however late it is defined',
  async (page) => assert.equal(await page.run((viewer) => document.activeElement === viewer), true),
  { path: '../../late.html' },
);

const framing = (origin) => ({
  waits: 'for nothing',
  html: `<iframe src="${site.otherOrigin}/some/path/embed.html?ui=none&origin=${origin}" width="600" height="500"></iframe>
    <script>
      const heard = (window.heard = []);
      addEventListener('message', ({ data }) => heard.push(data));
      window.send = (message) => frames[0].postMessage(message, '*');
      window.ask = (message) => new Promise((done) => {
        const id = Math.random();
        addEventListener('message', ({ data }) => data.id === id && done(data));
        send({ id, ...message });
      });
    </script>`,
});
const inFrame = (page, action) => page.page.frameLocator('iframe').locator('limber-viewer').evaluate(action);

site.test(
  'an iframe loads, gives and takes poses, exports, and reports changes',
  async (page) => {
    await page.page.waitForFunction(() => window.heard.some(({ limber }) => limber === 'load'));
    const ask = (message) => page.run((_, sent) => window.ask(sent), message);
    const [x, y] = await inFrame(page, (viewer) => viewer.project(viewer.scene.worldPosition('leftHand')));
    await page.drag([x + 10, y + 10], [-40, 40]);
    const { link, poseData } = await (
      await page.page.waitForFunction(() => window.heard.find(({ limber }) => limber === 'change'))
    ).jsonValue();
    assert.match(poseData, /leftLowerArm/);

    await ask({ limber: 'setPose', poseData: '' });
    assert.equal((await ask({ limber: 'getPose' })).result.poseData, '{"joints":[]}');
    await ask({ limber: 'setPose', link });
    assert.match((await ask({ limber: 'getPose' })).result.poseData, /leftLowerArm/);
    const reloaded = await page.run(async () =>
      window.ask({ limber: 'load', content: (await window.ask({ limber: 'export', format: 'glb' })).result }),
    );
    assert.equal(reloaded.error, undefined);
    assert.equal(await inFrame(page, (viewer) => viewer.scene.joints[0].node), 0);
    assert.equal((await ask({ limber: 'setPose', poseData: '{' })).error.code, 'invalid-argument');

    await ask({ limber: 'setFrame', frame: { width: 32, height: 48 } });
    const options = (await ask({ limber: 'getFrame' })).result;
    const { result } = await ask({ limber: 'export', format: 'openpose', options });
    assert.deepEqual([result.canvas_height, result.people[0].face_keypoints_2d.length], [48, 210]);
    const zip = { limber: 'export', format: 'zip', options };
    assert.equal(await page.run(async (_, sent) => (await window.ask(sent)).result.slice(0, 2).text(), zip), 'PK');
  },
  framing(site.origin),
);

site.test(
  'an iframe ignores any origin but the one named',
  async (page) => {
    await inFrame(page, (viewer) => viewer.ready);
    await page.run(() => window.send({ limber: 'setPose', poseData: '{"joints": [{"joint": 0, "rotation": 9}]}' }));
    await page.page.waitForTimeout(300);
    assert.deepEqual(await page.run(() => window.heard), []);
    assert.equal(await inFrame(page, (viewer) => viewer.scene.getPoseData()), '{"joints":[]}');
  },
  framing('https://example.com'),
);

site.test(
  'the plain example can be posed',
  async (page) => assert.ok(distance(await page.drag('leftHand', [-30, 30]), await page.pixel('leftHand')) < 1),
  { path: 'examples/element.html' },
);

site.test(
  "the example editor's controls and its viewer follow each other",
  async (page) => {
    await page.drag('leftHand', [-60, -60]);
    await page.click('leftLowerArm');
    assert.equal(await page.page.getByLabel('Joint').inputValue(), 'leftLowerArm');
    const slider = page.page.getByLabel('Turn about Z');
    assert.notEqual(await slider.inputValue(), '0');
    const dragged = await page.position('leftHand');
    await slider.fill('-20');
    assert.ok(distance(await page.position('leftHand'), dragged) > 0.05);
    await page.page.getByRole('button', { name: 'Undo' }).click();
    assert.ok(distance(await page.position('leftHand'), dragged) < 1e-4);
  },
  { path: 'examples/editor.html' },
);

site.test(
  'the three.js example reaches for the pointer',
  async ({ page }) => {
    await page.waitForFunction(() => window.character);
    const box = await page.locator('canvas').boundingBox();
    await page.mouse.move(box.x + 0.58 * box.width, box.y + 0.3 * box.height, { steps: 30 });
    await page.waitForFunction(
      () => {
        const hand = window.character.getObjectByName('leftHand');
        const { x, y } = hand.getWorldPosition(hand.position.clone()).project(window.camera);
        return Math.hypot(x - 0.16, y - 0.4) < 0.01;
      },
      null,
      { timeout: 20_000 },
    );
  },
  { path: 'examples/reach.html', waits: 'for nothing' },
);
