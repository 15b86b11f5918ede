import assert from 'node:assert/strict';
import { after } from 'node:test';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

site.test('an aim handle turns a head to where its target is dragged', async (page) => {
  const handle = () => page.run(({ scene }) => scene.getHandle(scene.handles[0]));
  /** From the target to the line that an axis of the head points along. */
  const miss = async (axis) => {
    const { target, end } = await handle();
    const matrix = await page.run(({ scene }, j) => [...scene.worldMatrices().subarray(16 * j, 16 * j + 16)], end);
    const far = distance(target, matrix.slice(12, 15));
    return distance(
      target,
      [0, 1, 2].map((k) => matrix[12 + k] + far * matrix[4 * axis + k]),
    );
  };
  const rest = await page.rotations();
  await page.press('Panels');
  await page.click('head');
  await page.press('Handles', 'Add a handle', 'Aim');
  assert.deepEqual(await page.rotations(), rest);
  const dropped = await page.drag(await page.pixel((await handle()).target), [90, 30]);
  assert.ok(distance(await page.pixel((await handle()).target), dropped) < 2);
  assert.ok((await miss(2)) < 1e-3);

  await page.press('Points with', 'X');
  assert.ok((await miss(0)) < 1e-3);
  const aimed = await page.rotations();
  await page.press('Apply');
  assert.deepEqual(await page.run(({ scene }) => scene.handles), []);
  assert.deepEqual(await page.rotations(), aimed);
});

site.test(
  'the crowd stands on the hills, and watches the pointer',
  async ({ page }) => {
    await page.waitForFunction(() => window.crowd);
    const box = await page.locator('canvas').boundingBox();
    await page.mouse.move(box.x + 0.9 * box.width, box.y + 0.3 * box.height);
    await page.waitForFunction(() => window.firefly.position.x > 1);
    const { heights, miss } = await page.evaluate(() => {
      const [{ model }] = window.crowd;
      const at = (name) => model.getObjectByName(name).getWorldPosition(model.position.clone());
      const face = model.getObjectByName('head').getWorldDirection(model.position.clone());
      return {
        heights: ['leftFoot', 'rightFoot'].map(at).map(({ x, y, z }) => y - window.heightAt(x, z)),
        miss: face.angleTo(window.firefly.position.clone().sub(at('head'))),
      };
    });
    assert.ok(Math.min(...heights) > 0.04 && Math.min(...heights) < 0.13, `the ankles are ${heights} up`);
    assert.ok(miss < 0.1, `the face is ${miss} radians off`);
  },
  { path: 'examples/crowd.html?count=1', waits: 'for nothing' },
);
