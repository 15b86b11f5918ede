// Share's own text, pasted into a page on another origin, on a phone.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { createSiteServer } from '../../scripts/start.mjs';
import { distance, startSite } from './support.mjs';

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

// This one sends no CORS headers with the built files. That of `npm start` does.
const site = await startSite();
const corsServer = await createSiteServer();
await once(corsServer.listen(0, '127.0.0.1'), 'listening');
const corsPage = `http://127.0.0.1:${corsServer.address().port}/`;
after(() => site.stop().finally(() => corsServer.close().closeAllConnections()));

const snippets = {};
let hand;

before(async () => {
  const page = await site.open({ html: '<limber-viewer ui="full"></limber-viewer>' });
  await page.run(({ scene }) => scene.applyPreset('Wave'));
  hand = await page.position('rightHand');
  for (const [name, address] of Object.entries({ cors: corsPage, plain: `${site.otherOrigin}/some/path/` })) {
    await page.run((viewer, value) => (viewer.page = value), address);
    await page.press('Share');
    const text = (label) => page.page.getByRole('textbox', { name: label }).inputValue();
    snippets[name] = { frame: await text('As an iframe'), element: await text('As an element') };
    await page.page.keyboard.press('Escape');
  }
  await page.close();
});

/** A long page with the snippet in a flex row, and nothing else of Limber's. */
function paste(snippet, options = PHONE) {
  site.files.set(
    '/pasted.html',
    `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
    <div style="display: flex"><p>Pose:</p>${snippet}</div><p style="height: 3000px">More text</p>`,
  );
  return site.open({ path: '../../pasted.html', waits: 'for nothing', ...options });
}

const framedViewer = ({ page }) => page.frameLocator('iframe').locator('limber-viewer');
const scrolled = (page) => page.run(() => scrollY);

async function assertShowsAndFits(page, viewer) {
  const shown = await viewer.evaluate(async (element) => {
    await customElements.whenDefined('limber-viewer');
    await element.ready;
    return element.scene.worldPosition('rightHand');
  });
  assert.ok(distance(shown, hand) < 0.003);
  const { x, width, height } = await viewer.locator('canvas').boundingBox();
  assert.ok(width > 250 && x + width <= 390 && height === 480, `${width} by ${height}, at ${x}`);
  assert.equal(await page.run(() => document.documentElement.scrollWidth), 390);
}

/** Swipes upwards from a pixel, and gives how far the page went. It is then put back. */
async function swipe(page, [x, y]) {
  const session = await page.page.context().newCDPSession(page.page);
  // The finger rests before it lifts, so that the page is not flung.
  const start = Date.now() / 1000 - 1;
  for (const [step, type] of ['touchStart', 'touchMove', 'touchMove', 'touchEnd'].entries()) {
    const touchPoints = type === 'touchEnd' ? [] : [{ x, y: y - 25 * step }];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + 0.3 * step });
  }
  await page.settle();
  const moved = await scrolled(page);
  await page.run(() => scrollTo(0, 0));
  await page.settle();
  return moved;
}

test('the element shows; a swipe scrolls the page until the viewer is tapped, and always if it is readonly', async () => {
  const page = await paste(snippets.cors.element);
  await assertShowsAndFits(page, page.page.locator('limber-viewer'));
  assert.equal(page.page.frames().length, 1);
  await page.findViewer();
  const state = () => page.run(({ scene }) => [scene.getPoseData(), scene.camera]);
  const untouched = await state();
  for (const from of [await page.pixel('leftHand'), await page.control('Undo')])
    assert.ok((await swipe(page, from)) > 20);
  assert.deepEqual(await state(), untouched);

  await page.page.touchscreen.tap(...(await page.pixel('leftHand')));
  assert.equal(await swipe(page, await page.pixel('leftHand')), 0);
  assert.notEqual((await state())[0], untouched[0]);

  await page.page.touchscreen.tap(100, 600);
  assert.ok((await swipe(page, await page.pixel('hips'))) > 20);
  await page.tap('Undo');
  assert.equal((await state())[0], untouched[0]);

  await page.run((viewer) => (viewer.readonly = true));
  await page.page.touchscreen.tap(...(await page.pixel('hips')));
  assert.ok((await swipe(page, await page.pixel('hips'))) > 20);
  assert.deepEqual(await state(), untouched);
  await page.touch([
    [120, 300],
    [220, 300],
  ]);
  assert.notDeepEqual((await state())[1], untouched[1], 'a swipe across still orbits');
  await page.close();
});

test('the element shows from a server without CORS too, in the iframe that it holds', async () => {
  const page = await paste(snippets.plain.element);
  await assertShowsAndFits(page, framedViewer(page));
  await page.close();
});

test('the iframe fits, and a swipe over it scrolls the page until it is tapped', async () => {
  const page = await paste(snippets.plain.frame);
  await assertShowsAndFits(page, framedViewer(page));
  assert.ok((await swipe(page, [120, 300])) > 20);
  await page.page.touchscreen.tap(120, 300);
  assert.equal(await swipe(page, [120, 300]), 0);
  await page.close();
});

for (const kind of ['element', 'frame']) {
  test(`Esc gives the keys and the wheel back to the page, from the picture or a control: ${kind}`, async () => {
    const page = await paste(snippets.cors[kind], {});
    const { mouse, keyboard } = page.page;
    const viewer = kind === 'frame' ? framedViewer(page) : page.page.locator('limber-viewer');
    await viewer.locator('canvas').waitFor();
    const camera = () => viewer.evaluate((element) => element.project([0.5, 0, 0]));
    const assertScrolls = async (action) => {
      await action();
      await page.page.waitForFunction(() => scrollY > 0);
    };
    await mouse.click(150, 300);
    await keyboard.press('Tab');
    assert.equal(await viewer.locator('.controls :focus').count(), 1);
    const wide = await camera();
    await mouse.wheel(0, 100);
    while (distance(await camera(), wide) === 0 && (await scrolled(page)) === 0) await page.settle();
    assert.equal(await scrolled(page), 0);
    await keyboard.press('Escape');
    await assertScrolls(() => mouse.wheel(0, 30));

    await page.run(() => scrollTo(0, 0));
    await mouse.click(150, 300);
    await keyboard.press('Escape');
    assert.equal(await viewer.evaluate((element) => element.shadowRoot.activeElement), null);
    await assertScrolls(() => keyboard.press('ArrowDown'));
    await page.close();
  });
}
