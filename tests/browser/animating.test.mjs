// Holds, splines, playing as a body, and what a bake reports, by mouse.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

async function positionAt(page, joint, frame) {
  await page.type('Current frame', frame);
  return page.position(joint);
}

test('a foot is held in one action, and planted feet stay when keys are played as a body', async () => {
  const page = await site.open({ viewport: { width: 1100, height: 800 } });
  await page.press('Timeline', 'Auto-key', 'Lane of all keys');
  await page.drag('hips', [0, 110]);
  const planted = await page.position('leftToes');
  assert.ok(distance(await positionAt(page, 'leftToes', 15), planted) > 0.02);

  const ankle = await positionAt(page, 'leftFoot', 5);
  await page.click('leftFoot');
  await page.press('Panels', 'Handles');
  await page.type('Hold to frame', 12);
  await page.press('Hold');
  assert.ok(distance(await positionAt(page, 'leftFoot', 12), ankle) < 0.002);
  await page.press('Undo');
  assert.ok(distance(await positionAt(page, 'leftFoot', 12), ankle) > 0.01);

  await page.press('Clip', 'As a body');
  assert.ok(distance(await page.position('leftToes'), planted) < 0.002);
  await page.close();
});

test('a bake until Esc counts its frames, and its report is in view in a small window', async () => {
  const page = await site.open({ viewport: { width: 900, height: 560 } });
  await page.press('Menu', 'Animation example', 'Run IK…', 'Frame range', 'Current');
  await page.page.mouse.click(...(await page.control('Run IK')));
  await page.page.getByRole('progressbar').first().waitFor();
  await page.page.waitForFunction(() =>
    /frame [1-9]\d/.test(window.viewer.shadowRoot.querySelector('[role=progressbar]').ariaValueText),
  );
  await page.page.keyboard.press('Escape');
  await page.page.getByRole('heading', { name: 'Baked' }).waitFor({ state: 'attached' });
  const { y } = await page.page.getByRole('heading', { name: 'Baked' }).boundingBox();
  assert.ok(y > 0 && y < 200, `the report is at ${y}`);
  assert.match(await page.spoken(), /from frame 0 to \d+/);
  await page.close();
});
