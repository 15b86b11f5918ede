// The library of poses, the user's own poses, and dragging several joints.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { init } from 'limber';
import { distance, startSite } from './support.mjs';

const limber = await init();
const site = await startSite();
after(() => site.stop());

const SAMPLE = readFileSync(new URL('fixtures/version-1.poses.json', import.meta.url));
const AWKWARD_NAME = '<b>%s##%n</b> 蹴り';

const namesIn = (page) => page.run((viewer) => viewer.savedPoses.map(({ name }) => name));
const isListed = async (page, label) => (
  await page.settle(),
  page.run((viewer, name) => !!viewer.locateControl(name), label)
);

async function assertHasPreset(page, preset) {
  const expected = limber.figure('mannequin');
  expected.applyPreset(preset);
  for (const joint of ['rightHand', 'rightFoot'])
    assert.ok(distance(await page.position(joint), expected.worldPosition(joint)) < 2e-3, `${preset}: ${joint}`);
}

async function savePose(page, name) {
  await page.press('Save this pose…');
  await page.page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.page.keyboard.press('Enter');
}

/** Returns what the viewer says of it. */
async function importFile(page, name, contents) {
  const [chooser] = await Promise.all([page.page.waitForEvent('filechooser'), page.press('Import…')]);
  const before = await page.spoken();
  await chooser.setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(contents) });
  while ((await page.spoken()) === before) await page.page.waitForTimeout(20);
  return page.spoken();
}

site.test(
  'poses are found by group and by search, and the user’s own last, travel in a file and are deleted',
  async (page) => {
    await page.press('Poses', 'Fighting', 'Cross');
    await assertHasPreset(page, 'Cross');
    await page.type('Search poses', 'KICK fight');
    assert.deepEqual([await isListed(page, 'Side kick'), await isListed(page, 'Cross')], [true, false]);
    await page.press('Side kick');

    await savePose(page, AWKWARD_NAME);
    await page.run(({ scene }) => scene.applyPreset('Squat'));
    await savePose(page, AWKWARD_NAME);
    const names = [AWKWARD_NAME, `${AWKWARD_NAME} 2`];
    await page.reload();
    assert.deepEqual(await namesIn(page), names);
    await page.press('Poses', 'Mine', AWKWARD_NAME);
    await assertHasPreset(page, 'Side kick');
    await page.run((viewer) => viewer.undo());
    await assertHasPreset(page, 'Squat');

    const [download] = await Promise.all([page.page.waitForEvent('download'), page.press('Export all')]);
    const exported = readFileSync(await download.path(), 'utf8');
    const inNode = limber.figure('mannequin');
    inNode.setHumanoidPose(JSON.parse(exported).poses[1]);
    assert.ok(distance(inNode.worldPosition('leftHand'), await page.position('leftHand')) < 2e-3);

    await page.press('Delete…');
    await page.page.getByRole('checkbox', { name: AWKWARD_NAME, exact: true }).check();
    await page.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    assert.deepEqual(await page.run(() => Object.keys(localStorage).filter((key) => key.includes('pose'))), [
      `limber-pose:${names[1]}`,
    ]);
    assert.match(await importFile(page, 'a.json', exported), /Added 1 pose /);
    assert.match(await importFile(page, 'b.json', exported.slice(0, -9)), /b\.json: .*damaged/);
    assert.match(await importFile(page, 'c.json', SAMPLE.toString().replace(/"head":\[0.17365/, '"horn":[0')), /horn/);
    assert.deepEqual(await namesIn(page), names.toReversed());
  },
);

site.test(
  'on a phone, an element takes its host’s poses, stores nothing, and drags its pins together',
  async (page) => {
    await page.run((viewer, poses) => {
      viewer.savedPoses = poses;
      viewer.addEventListener('savedposeschange', () => (window.changes = (window.changes ?? 0) + 1));
    }, JSON.parse(SAMPLE).poses);
    await assert.rejects(
      page.run((viewer) => (viewer.savedPoses = [{ name: ' ', bones: {} }])),
      /name must be/,
    );
    await page.tap('Poses', 'Group');
    await page.page.getByRole('option', { name: 'Mine' }).press('Enter');
    await page.tap('High kick');
    await assertHasPreset(page, 'Kick');
    await savePose(page, 'Again');
    assert.deepEqual(await namesIn(page), ['High kick', 'Nod', 'Again']);
    assert.deepEqual(await page.run(() => [window.changes, localStorage.length]), [1, 0]);

    await page.run(({ scene }) => {
      scene.applyPreset('Shrug');
      scene.pins = ['leftHand', 'rightHand'];
    });
    await page.settle();
    await page.page.getByRole('button', { name: 'Pick all pins' }).press('Enter');
    await page.tap('Poses');
    const before = await page.position('rightHand');
    const from = await page.pixel('leftHand');
    await page.touch([from, [from[0], from[1] - 40]]);
    assert.ok((await page.position('rightHand'))[1] - before[1] > 0.08);
  },
  {
    html: '<body style="margin:0"><limber-viewer ui="full" style="height:100vh"></limber-viewer>',
    viewport: { width: 390, height: 780 },
    hasTouch: true,
  },
);

site.test(
  'picked joints are dragged together, as one undo step that replays; a click picks one again',
  async (page) => {
    await page.run(({ scene }) => scene.applyPreset('Shrug'));
    await page.click('leftHand');
    await page.page.keyboard.down('Shift');
    await page.click('rightHand');
    await page.page.keyboard.up('Shift');
    const before = await page.position('rightHand');
    await page.drag('leftHand', [0, -40]);
    await page.settle();
    const moved = await page.position('rightHand');
    assert.ok(moved[1] - before[1] > 0.08);

    const replay = limber.figure('mannequin');
    replay.applyPreset('Shrug');
    for (const { joint, options, points } of await page.run((viewer) => viewer.lastDrags)) {
      const drag = replay.beginDrag(joint, options);
      for (const point of points) drag.to(point);
      drag.end();
    }
    assert.ok(distance(replay.worldPosition('rightHand'), moved) < 1e-3);

    await page.run((viewer) => viewer.undo());
    await page.click('leftHand');
    await page.drag('leftHand', [0, -20]);
    assert.ok(distance(await page.position('rightHand'), before) < 5e-3);
  },
);
