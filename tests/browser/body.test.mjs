// Solid, Balance and the six handles, with real pointer events.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { assertNear } from '../api/support.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const at = (page, joint) => page.run(({ scene }, name) => scene.worldPosition(name), joint);

/** They are below the ready-made poses. */
async function pressSwitch(page, label) {
  await page.page.mouse.move(...(await page.control('Sit')));
  await page.page.mouse.wheel(0, 2000);
  await page.press(label);
}

async function dragHandToChest(page) {
  const [hand, chest] = [await page.pixel('leftHand'), await page.pixel('upperChest')];
  await page.drag(hand, [chest[0] - hand[0], chest[1] - hand[1]], { steps: 12 });
  const depth = (await at(page, 'leftHand'))[2] - (await at(page, 'upperChest'))[2];
  const [x, y] = await page.pixel('leftHand');
  await page.run((viewer) => viewer.undo());
  return { depth, miss: Math.hypot(x - chest[0], y - chest[1]) };
}

site.test('a hand slides over the chest under the pointer, unless Alt is held or Solid is off', async (page) => {
  await page.press('Poses', 'Stand');
  const solid = await dragHandToChest(page);
  assert.ok(solid.depth > 0.1 && solid.miss < 6, JSON.stringify(solid));

  await page.page.keyboard.down('Alt');
  assert.ok((await dragHandToChest(page)).depth < solid.depth - 0.03);
  await page.page.keyboard.up('Alt');
  assert.equal(await page.run((viewer) => viewer.lastDrags[0].options.plain), true);

  await pressSwitch(page, 'Solid');
  assert.ok((await dragHandToChest(page)).depth < solid.depth - 0.03);
  await page.run((viewer) => viewer.undo());
  assert.equal(await page.run(({ scene }) => scene.solid), true);
});

site.test('with six handles, the hips go down over the feet as one undo step', async (page) => {
  await page.press('Poses', 'Stand');
  await pressSwitch(page, 'Six handles');
  const [hips, foot] = [await at(page, 'hips'), await at(page, 'leftFoot')];
  await page.drag('hips', [0, 90], { steps: 8 });
  assert.ok((await at(page, 'hips'))[1] < hips[1] - 0.15);
  assertNear(await at(page, 'leftFoot'), foot, 0.01);
  assert.equal(await page.run((viewer) => viewer.lastDrags[0].options.tool), 'body');
  await page.run((viewer) => viewer.undo());
  assertNear(await at(page, 'hips'), hips);
});
