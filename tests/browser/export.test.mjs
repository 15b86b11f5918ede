// The dialog that says what an export would leave out.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { assertNear, limber } from '../api/support.mjs';
import { startSite } from './support.mjs';

let site;
let driver;

before(async () => {
  site = await startSite();
  driver = await site.open({ viewport: { width: 800, height: 720 } });
});

after(() => driver.close().finally(() => site.stop()));

const dialog = () => driver.page.getByRole('dialog', { name: /^Export as/ });
const confirm = () => dialog().getByRole('button', { name: 'Export' }).click();

async function downloaded(action) {
  const [download] = await Promise.all([driver.page.waitForEvent('download'), action()]);
  return readFileSync(await download.path());
}

test('a pose over a clip is exported as either, and the pose opens as it looked', async () => {
  await driver.run(({ scene }) => {
    for (const [index, preset] of ['Stand', 'Run'].entries()) {
      scene.applyPreset(preset);
      scene.keyPose(10 * index);
    }
    scene.applyPreset('Kick');
  });
  const foot = await driver.position('rightFoot');
  await driver.press('Menu', 'Export as BVH');
  await dialog().getByLabel('What to export').selectOption({ index: 1 });
  assert.match(await dialog().innerText(), /The pose that is shown is not in the clip/);
  assert.match(String(await downloaded(confirm)), /Frames: 11/);

  await driver.press('Menu', 'Export as BVH');
  assert.match(await dialog().innerText(), /The clips are left out/);
  await driver.drop({ 'kick.bvh': await downloaded(confirm) });
  assertNear(await driver.position('rightFoot'), foot, 1e-4);
  assert.doesNotMatch(await driver.spoken(), /T-pose|rest pose/);
});

test("a keyed handle's motion is baked into the GLB, and stays a handle on screen", async () => {
  await driver.drop({ 'figure.limber': limber.figure('mannequin').export('scene') });
  await driver.run(({ scene }) => {
    const arm = scene.addHandle({ solver: 'twoBone', root: 'leftUpperArm', end: 'leftHand', target: [0.3, 1, 0.2] });
    scene.keyHandle(arm, 0, { target: [0.3, 1, 0.2] });
    scene.keyHandle(arm, 6, { target: [0.3, 1.4, 0.3] });
    scene.setFrame(6);
  });
  await driver.press('Menu', 'Export as GLB');
  const again = await limber.load(await downloaded(confirm));
  assertNear(again.worldPosition('leftHand'), [0.3, 1.4, 0.3], 5e-3);
  again.activeClip = 0;
  again.setFrame(0);
  assertNear(again.worldPosition('leftHand'), [0.3, 1, 0.2], 5e-3);
  assert.ok(await driver.run(({ scene }) => scene.getHandle(scene.handles[0]).enabled));
});
