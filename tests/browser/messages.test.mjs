// A message stays as long as it is true, and no longer.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { joinGlb, splitGlb } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

site.test('a standing warning outlasts drags and notices, until it is withdrawn', async (page) => {
  await page.run((viewer) => viewer.setWarning('disk', 'The disk is full: 100% ##used'));
  await page.drag('leftHand', [30, -30]);
  await page.page.keyboard.press('s');
  assert.equal(await page.spoken(), 'Symmetry is on.\nThe disk is full: 100% ##used');
  await page.page.keyboard.press('ArrowUp');
  await page.run((viewer) => viewer.setWarning('disk', undefined));
  assert.match(await page.spoken(), /^leftHand[^\n]*$/);
});

site.test('all of a file’s warnings can be read, for as long as it is open', async (page) => {
  const { json, binary } = splitGlb(limber.figure('mannequin').export('glb'));
  const names = ['skin', 'hair', 'eyes', 'shirt', '<b>shoes</b>'].map((name) => `${name}.png`);
  json.images = names.map((name) => ({ uri: encodeURIComponent(name) }));
  await page.drop({ 'doll.glb': joinGlb({ json, binary }) });
  assert.match(await page.spoken(), /skin\.png.*\n.*hair\.png.*\nWarnings, .* lists all 5/);
  await page.drag('leftHand', [30, -30]);
  assert.doesNotMatch(await page.spoken(), /png/);
  await page.press('Warnings');
  const listed = await page.page.getByRole('listitem').allTextContents();
  assert.deepEqual(
    listed,
    names.map((name) => `The texture "${name}" was not found.`),
  );
  await page.page.getByRole('button', { name: 'Dismiss them' }).click();
  await assert.rejects(page.control('Warnings'));
});

site.test(
  'a notice goes once it is no longer true',
  async (page) => {
    const walker = limber.figure('mannequin');
    walker.keyPose(0);
    walker.reach('leftHand', [0.3, 1.5, 0.3]);
    walker.keyPose(10);
    await page.drop({ 'walk.bvh': walker.export('bvh') });
    assert.match(await page.spoken(), /^This is the rest pose/);
    await page.run((viewer) => void (viewer.scene.activeClip = 0));
    assert.equal(await page.spoken(), '');

    await page.press('Poses');
    await page.page.getByRole('button', { name: 'Limb' }).dispatchEvent('click');
    assert.equal(await page.spoken(), 'Pick a joint first.');
    await page.press('Kick');
    assert.equal(await page.spoken(), '');
  },
  { viewport: { width: 1024, height: 960 } },
);
