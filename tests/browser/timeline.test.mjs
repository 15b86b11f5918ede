// Selecting keys, zooming, clips and onion skins, by mouse, finger and keyboard. Their logic has unit tests too.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { difference, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const keyFrames = (page) =>
  page.run(({ scene }) =>
    Array.from(scene.getKeys(scene.activeClip, 'hips', 'rotation').times, (t) => Math.round(30 * t)),
  );
const inSight = (page) =>
  page.page.getByRole('slider', { name: 'First frame in sight' }).getAttribute('aria-valuetext');

/** Keys a raised arm at these frames, and gives the pixel of any frame of the range 0 to 60 in the upper lane. */
async function keyed(page, frames) {
  await page.run(({ scene }, all) => {
    for (const frame of all) {
      scene.reach('leftHand', [0.5, 1 + frame / 60, 0.2]);
      scene.keyPose(frame);
    }
  }, frames);
  await page.page.getByRole('button', { name: 'Menu', exact: true }).dispatchEvent('click');
  await page.page.getByRole('menuitem', { name: 'Show the timeline' }).dispatchEvent('click');
  const [[left], [right]] = [await page.control('Start of the ruler'), await page.control('End of the ruler')];
  const [, y] = await page.control('Lane of all keys');
  return (frame) => [left + ((right - left) * frame) / 60, y];
}

async function type(page, ...keys) {
  for (const key of keys) await page.page.keyboard.press(key);
  await page.settle();
}

site.test(
  'with a mouse and keys: a box, moving, scaling, pasting, the wheel, clips and onion skins',
  async (page) => {
    const at = await keyed(page, [0, 10, 20, 30]);
    const dragFrames = async (from, frames) => {
      await page.drag(from, [at(frames)[0] - at(0)[0], 0], { steps: 2 });
      await page.settle();
    };
    await page.page.keyboard.down('Shift');
    await dragFrames(at(15), 20);
    await page.page.keyboard.up('Shift');
    await dragFrames(at(20), 5);
    await dragFrames(await page.control('Grip of the last key'), 5);
    assert.deepEqual(await keyFrames(page), [0, 10, 25, 40]);
    await type(page, 'Control+c');
    await page.type('Current frame', 45);
    await type(page, 'Control+v');
    assert.deepEqual(await keyFrames(page), [0, 10, 25, 40, 45, 60]);

    await page.page.mouse.move(...at(60));
    await page.page.mouse.wheel(0, -165);
    await page.page.locator('[aria-valuetext$=" to 60"]:not([aria-disabled])').waitFor();
    await page.drag(await page.control('First frame in sight'), [-300, 0], { steps: 2 });
    await page.settle();
    assert.match(await inSight(page), /^0 to [1-3]\d$/);

    const size = { width: 96, height: 64 };
    const picture = await page.picture(size);
    await page.settle();
    const clip = { x: 200, y: 60, width: 360, height: 220 };
    const figure = await page.page.screenshot({ clip });
    await type(page, 'o');
    assert.notDeepEqual(await page.page.screenshot({ clip }), figure);
    assert.equal(difference(await page.picture(size), picture), 0);

    await page.press('Clip', 'Copy clip', 'Clip', 'Rename clip…');
    await page.page.getByRole('textbox', { name: 'Name' }).fill('100% ##wave');
    await type(page, 'Enter');
    const clips = () => page.run(({ scene }) => scene.clips.map(({ name }) => name));
    assert.deepEqual(await clips(), ['Clip 1', '100% ##wave']);
    await page.press('Clip', 'Remove clip');
    assert.deepEqual(await clips(), ['Clip 1']);
  },
  { viewport: { width: 760, height: 520 } },
);

site.test(
  'with fingers: taps select, a pinch zooms and moves no key; the Keys menu works through the DOM',
  async (page) => {
    const at = await keyed(page, [0, 20, 40]);
    await page.tap('Select keys');
    for (const frame of [20, 40]) await page.page.touchscreen.tap(...at(frame));
    await page.touch([at(40), at(50)]);
    assert.deepEqual(await keyFrames(page), [0, 30, 50]);
    await page.touch([at(30), at(20)], [at(40), at(50)]);
    assert.deepEqual(await keyFrames(page), [0, 30, 50]);
    assert.equal(await inSight(page), '23 to 43');

    const fill = async (name, value) => {
      await page.page.getByRole('spinbutton', { name, exact: true }).fill(String(value));
      await type(page, 'Enter');
    };
    const activate = (name) => page.page.getByRole('button', { name, exact: true }).dispatchEvent('click');
    await activate('Keys…');
    await fill('Select from', 0);
    await fill('Length', 10);
    await fill('Start at', 4);
    assert.deepEqual(await keyFrames(page), [4, 10, 14]);
    await fill('Select to', 10);
    await activate('Delete keys');
    assert.deepEqual(await keyFrames(page), [14]);
  },
  { viewport: { width: 390, height: 700 }, hasTouch: true },
);
