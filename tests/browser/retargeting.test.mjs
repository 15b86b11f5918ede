// Dropping a file with motion on a figure.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { LEG_BVH } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { walkingBvh } from '../api/walker.mjs';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const OFFER = 'Put this motion on the figure';
const walk = Buffer.from(walkingBvh({ frames: 61 }).text);
const button = (driver, name) => driver.page.getByRole('button', { name, exact: true });
const stateOf = (driver) =>
  driver.run(({ scene }) => ({
    figure: scene.figures[0].name,
    clips: scene.clips.map(({ name }) => name),
    active: scene.activeClip,
  }));
const untilPlaying = (driver) => driver.page.waitForFunction(() => window.viewer.scene.frame > 1);

site.test('a dropped capture goes on the figure, plays in view, and is taken off by undo', async (driver) => {
  await driver.drag('leftHand', [0, -60]);
  const posed = await driver.position('leftHand');
  assert.equal(await driver.drop({ 'stroll.bvh': walk }), 'load');
  await button(driver, OFFER).click();
  await untilPlaying(driver);
  assert.deepEqual(await stateOf(driver), { figure: 'mannequin', clips: ['stroll'], active: 0 });
  await driver.page.keyboard.press('Space');
  await driver.settle();
  const { width, height } = driver.page.viewportSize();
  for (const frame of [0, 72]) {
    await driver.run(({ scene }, to) => scene.setFrame(to), frame);
    for (const joint of ['head', 'leftFoot']) {
      const [x, y] = await driver.pixel(joint);
      assert.ok(x > 0 && x < width && y > 0 && y < height, `${joint} is out of sight at frame ${frame}`);
    }
  }
  assert.ok((await driver.position('hips'))[2] > 1.5);
  await driver.page.keyboard.press('Control+z');
  assert.deepEqual(await stateOf(driver), { figure: 'mannequin', clips: [], active: -1 });
  assert.ok(distance(await driver.position('leftHand'), posed) < 1e-6);
});

site.test('the user chooses among several clips, or keeps the file; programs are asked nothing', async (driver) => {
  const model = limber.figure('mannequin');
  const source = await limber.load(walk);
  for (const name of ['Walk', '<b>On the spot']) await model.retarget(source, { name, inPlace: name !== 'Walk' });
  site.files.set('/walk.bvh', walk);
  await driver.run((viewer) => viewer.open('/walk.bvh'));
  assert.equal(await button(driver, OFFER).count(), 0);

  await driver.drop({ 'two.glb': model.export('glb') });
  await button(driver, 'Keep this file open').click();
  assert.deepEqual((await stateOf(driver)).clips, ['Walk', '<b>On the spot']);
  await driver.drop({ 'again.glb': model.export('glb') });
  await driver.page.locator('.banner select').selectOption('<b>On the spot');
  await button(driver, OFFER).click();
  await untilPlaying(driver);
  assert.deepEqual((await stateOf(driver)).clips.slice(2), ['<b>On the spot 2']);

  // Neither a leg's motion, nor any motion for a leg.
  for (const file of [{ 'leg.bvh': LEG_BVH }, { 'walk.bvh': walk }]) {
    await driver.drop(file);
    assert.equal(await button(driver, OFFER).count(), 0);
  }
});

site.test('a long clip shows its progress, and can be cancelled', async (driver) => {
  await driver.drop({ 'long.bvh': walk.toString().replace('Frame Time: 0.04', 'Frame Time: 200') });
  await button(driver, OFFER).click();
  await driver.page.getByRole('progressbar').waitFor();
  await driver.page.keyboard.press('Escape');
  await driver.page.getByRole('progressbar').waitFor({ state: 'detached' });
  assert.match(await driver.spoken(), /not put on/);
  assert.deepEqual(await stateOf(driver), { figure: 'mannequin', clips: [], active: -1 });
});
