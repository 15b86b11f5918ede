// FBX files and zips in the viewer.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { zipSync } from 'fflate';
import { texturedArmFbx } from '../api/fbx-files.mjs';
import { PNG, readRig } from '../api/file-support.mjs';
import { distance, startSite, withoutRigs } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const arm = texturedArmFbx('C:\\Users\\ann\\Skin.png').binary();
const contents = (page) => page.run(({ scene }) => [...scene.joints.map(({ name }) => name), ...scene.warnings].join());
const question = (page) => page.page.locator('.banner:not(.downloads)').innerText();
const decodersFetched = () => site.requests.flatMap((url) => /(fbx|zip)-decoder/.exec(url)?.[1] ?? []);

site.test(
  'an FBX opens with its texture, dropped with it, after it or in a zip; a cut one changes nothing',
  async (page) => {
    assert.deepEqual(decodersFetched(), []);
    assert.equal(await page.drop({ 'a readme.pdf': 'hello', 'skin.png': PNG, 'Arm.FBX': arm }), 'load');
    assert.equal(await contents(page), 'upper,lower');
    assert.deepEqual(decodersFetched(), ['fbx']);

    await page.drop({ 'arm.fbx': arm });
    assert.match(await question(page), /Choose “Skin.png”/);
    await page.drop({ 'skin.png': PNG, 'other.png': PNG });
    assert.equal(await contents(page), 'upper,lower');

    assert.equal(await page.drop({ 'arm.zip': zipSync({ 'source/arm.fbx': arm, 'textures/skin.png': PNG }) }), 'load');
    assert.equal(await contents(page), 'upper,lower');
    await page.run(({ scene }) => scene.setLocal('upper', { rotation: [0, 0, 0.1, 1] }));
    const pose = await page.rotations();
    assert.equal(await page.drop({ 'cut.fbx': arm.subarray(0, 900) }), 'error');
    assert.match(await page.spoken(), /cut short/);
    assert.deepEqual(await page.rotations(), pose);
  },
);

test('`src` may be an FBX, whose texture is fetched from beside it, and whose link dresses itself', async () => {
  site.files.set('/models/arm.fbx', arm).set('/models/textures/Skin.png', PNG);
  const page = await site.open({ html: '<limber-viewer src="/models/arm.fbx"></limber-viewer>' });
  assert.equal(await contents(page), 'upper,lower');
  const link = await page.run(({ scene }) => (scene.setLocal('lower', { rotation: [0, 0, 1, 1] }), scene.toLink()));
  await page.close();

  const sent = await site.open({ path: `#${link}` });
  const skinned = await sent.run(({ scene }) => [...scene.skinnedPositions()]);
  assert.ok(Math.abs(Math.min(...skinned) + 1) < 0.01, `${skinned}`);
  await sent.close();
});

site.test(
  'a real character is posed by a drag, survives a reload, and dresses its link when dropped',
  async (page) => {
    const files = { 'kenney.fbx': readRig('fbx/kenney_character.fbx') };
    await page.drop(files);
    await page.settle();
    const before = await page.position('leftHand');
    await page.drag('leftHand', [30, -40]);
    const posed = await page.position('leftHand');
    assert.ok(distance(posed, before) > 10);
    const link = await page.run(({ scene }) => scene.toLink());
    await page.reload();
    assert.deepEqual(await page.position('leftHand'), posed);

    const sent = await site.open({ path: `#${link}` });
    assert.match(await question(sent), /“kenney.fbx”/);
    await sent.drop(files);
    assert.ok((await sent.run(({ scene }) => scene.skinnedPositions().length)) > 0);
    assert.ok(distance(await sent.position('leftHand'), posed) < 1);
    await sent.close();
  },
  { skip: withoutRigs },
);
