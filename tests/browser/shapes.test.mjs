// The woman, the man and the child in the viewer, and their Shape panel, with real pointer events.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { difference, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const shapeOf = (page, figure = 0) => page.run(({ scene }, f) => scene.getShape(scene.figures[f].firstJoint), figure);
const PICTURE = { width: 96, height: 96 };

site.test('a slider shapes the picked figure as one undo step, and the shape is autosaved', async (page) => {
  await page.press('Poses');
  assert.equal(await page.run((viewer) => Boolean(viewer.locateControl('Shape'))), false);
  await page.press('Menu', 'Man', 'Shape');
  await page.run(({ scene }) => scene.applyPreset('Stand'));
  const [shape, pose, picture] = [await shapeOf(page), await page.rotations(), await page.picture(PICTURE)];

  const middle = await page.control('Weight');
  await page.drag(middle, [140, 0], { steps: 2, releases: false });
  await page.settle();
  assert.equal((await shapeOf(page)).weight, 1);
  assert.ok(difference(picture, await page.picture(PICTURE)) > 0.002);
  await page.page.mouse.move(middle[0] - 20, middle[1]);
  await page.settle();
  await page.page.mouse.up();
  await page.settle();
  assert.ok((await shapeOf(page)).weight < 0.5);
  await page.run((viewer) => viewer.undo());
  assert.deepEqual([await shapeOf(page), await page.rotations()], [shape, pose]);

  await page.press('Scene', 'Add a figure', 'Child', 'Shape');
  await page.type('Age', 2);
  const toddler = await shapeOf(page, 1);
  assert.deepEqual([toddler.age, toddler.height], [2, 0.87]);
  await page.reload();
  assert.deepEqual([await shapeOf(page), await shapeOf(page, 1)], [shape, toddler]);
});

site.test('the element takes them as its figure', async (page) => assert.equal((await shapeOf(page)).femininity, 1), {
  html: '<limber-viewer figure="woman"></limber-viewer>',
});
