import assert from 'node:assert/strict';
import { after } from 'node:test';
import jsQR from 'jsqr';
import { init } from 'limber';
import { armGltf } from '../api/file-support.mjs';
import { gltfOf } from '../api/rig-files.mjs';
import { PLAIN, person } from '../api/rig-generator.mjs';
import { difference, distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());
const limber = await init();
const permissions = ['clipboard-read', 'clipboard-write'];
const SMALL = { width: 240, height: 150 };

function linkOf(scene) {
  scene.reach('leftHand', [0.35, 1.7, 0.3], { point: 'head' });
  return scene.toLink();
}
const link = linkOf(limber.figure('mannequin'));
const model = limber.figure('mannequin').export('glb');
site.files.set('/model.glb', model);
const assertPosed = async (page) => assert.ok(distance(await page.position('leftHand'), [0.35, 1.7, 0.3]) < 0.003);
const vertexCount = (page) => page.run(({ scene }) => scene.skinnedPositions().length);

async function shared(page) {
  await page.press('Share');
  await page.page.getByRole('button', { name: 'Copied' }).waitFor();
  return page.run(() => navigator.clipboard.readText());
}

site.test(
  'a link that Share copies gives the same picture in a fresh browser, and so do its QR code and snippets',
  async (page) => {
    await page.drag('hips', [20, 70]);
    await page.drag('rightHand', [60, -80]);
    await page.click('leftFoot', { button: 'right' });
    const url = await shared(page);
    assert.ok([1, 2].some((version) => url.startsWith(`${site.origin}/some/path/#L${version}`)));
    const [data, side] = await page.page
      .getByRole('img', { name: /QR/ })
      .evaluate((canvas) => [
        [...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.width).data],
        canvas.width,
      ]);
    assert.equal(jsQR(Uint8ClampedArray.from(data), side, side).data, url);
    const snippets = [];
    for (const name of ['As an iframe', 'As an element'])
      snippets.push(await page.page.getByRole('textbox', { name }).inputValue());

    const other = await site.open({ path: new URL(url).hash });
    assert.ok(difference(await page.picture(SMALL), await other.picture(SMALL)) < 1e-3);
    assert.deepEqual(await other.run(({ scene }) => scene.pins), await page.run(({ scene }) => scene.pins));
    await other.close();

    const host = await site.open({ html: snippets[1] + snippets[0] });
    const hand = await page.position('rightHand');
    assert.ok(distance(await host.position('rightHand'), hand) < 0.003);
    const framed = await host.page
      .frameLocator('iframe')
      .locator('limber-viewer')
      .evaluate(async (viewer) => {
        await viewer.ready;
        return viewer.scene.worldPosition('rightHand');
      });
    assert.ok(distance(framed, hand) < 0.003);
    await host.close();
  },
  { permissions },
);

site.test(
  'pasting a link, or going to one, can be undone',
  async (page) => {
    await page.drag('rightFoot', [-40, -60]);
    const own = await page.rotations();
    await page.run((_, text) => navigator.clipboard.writeText(text), `Look: (${site.origin}/#${link}).`);
    await page.page.keyboard.press('Control+v');
    await page.ready();
    await assertPosed(page);
    await page.press('Undo');
    assert.deepEqual(await page.rotations(), own);

    await page.run(
      (viewer, fragment) => new Promise((done) => ((viewer.onload = done), (location.hash = fragment))),
      link,
    );
    await assertPosed(page);
    await page.press('Undo');
    assert.deepEqual(await page.rotations(), own);
  },
  { permissions },
);

site.test(
  'a cut link says so, and hides the figure that is not its pose',
  async (page) => {
    assert.equal(await page.run((viewer) => viewer.ready.catch(({ code }) => code)), 'invalid-link');
    assert.match(await page.page.locator('.veil').innerText(), /cut short/);
    await page.page.getByRole('button', { name: 'Go on without it' }).click();
    await page.drag('leftHand', [-40, 40]);
    assert.notEqual(await page.run(({ scene }) => scene.getPoseData()), '{"joints":[]}');
  },
  { path: `#${link.slice(0, -9)}`, waits: false },
);

site.test('a link with a stray ending opens', assertPosed, { path: `#${link}).` });

site.test(
  'past 2,000 characters, Share leaves the keys out and offers the file',
  async (page) => {
    await page.run(({ scene }) => {
      for (let frame = 0; frame < 100; frame++) {
        scene.reach('leftHand', [0.3 + frame / 500, 1.5, 0.3]);
        scene.keyPose(frame);
      }
    });
    assert.ok((await shared(page)).length < 2000);
    assert.match(await page.page.getByRole('dialog').innerText(), /keys did not fit/);
    const download = page.page.waitForEvent('download');
    await page.page.getByRole('button', { name: 'Save the file' }).click();
    assert.match((await download).suggestedFilename(), /\.limber$/);
  },
  { permissions },
);

const linkTo = async (url) => linkOf(await limber.load(model, { url }));

site.test(
  "a model on the page's own origin is fetched unasked",
  async (page) => {
    await assertPosed(page);
    assert.ok((await vertexCount(page)) > 0);
  },
  { path: `#${await linkTo(`${site.origin}/model.glb`)}` },
);

site.test(
  'a model elsewhere is fetched only when the visitor agrees',
  async (page) => {
    const fetches = () => site.requests.filter((request) => request.startsWith('localhost')).length;
    await assertPosed(page);
    assert.deepEqual([fetches(), await vertexCount(page)], [0, 0]);
    await page.page.getByRole('button', { name: 'Fetch the model' }).click();
    await page.page.waitForFunction(() => window.viewer.scene.skinnedPositions().length > 0);
    assert.equal(fetches(), 1);
    await assertPosed(page);
  },
  { path: `#${await linkTo(`${site.otherOrigin}/model.glb`)}` },
);

site.test(
  "dropping the model on its link's skeleton dresses it",
  async (page) => {
    assert.equal(await vertexCount(page), 0);
    assert.equal(await page.drop({ 'model.glb': model }), 'load');
    assert.ok((await vertexCount(page)) > 0);
    await assertPosed(page);
  },
  { path: `#${await linkTo(undefined)}` },
);

site.test(
  "a link to one's own model names the file and offers to choose it; a misfit is said, and can take the pose",
  async (sender) => {
    await sender.drop({ 'my <b>hero.glb': model });
    await sender.run(({ scene }) => scene.reach('leftHand', [0.35, 1.7, 0.3], { point: 'head' }));
    const url = await shared(sender);
    assert.ok(url.length < 2000, `${url.length} characters`);
    assert.match(await sender.page.getByRole('dialog').innerText(), /Send “my <b>hero.glb” too/);

    const page = await site.open({ path: new URL(url).hash });
    const question = () => page.page.locator('.banner:not(.downloads)').innerText();
    const button = (name) => page.page.getByRole('button', { name, exact: true });
    assert.match(await question(), /the model “my <b>hero.glb”, which its link does not hold/);
    assert.deepEqual(await page.run(({ scene }) => scene.missingModels), []);

    await page.drop({ 'arm.gltf': armGltf() });
    assert.match(await question(), /“arm.gltf” does not fit.*“my <b>hero.glb”/);
    assert.equal(await button('Give it the pose').count(), 0);
    await assertPosed(page);

    await page.drop({ 'other.gltf': gltfOf(person(1, PLAIN).bones) });
    await button('Give it the pose').click();
    const [left, shoulder, right] = await Promise.all(
      ['leftHand', 'leftUpperArm', 'rightHand'].map((j) => page.position(j)),
    );
    assert.ok(left[1] > shoulder[1] + 0.1 && right[1] < left[1] - 0.1, 'its left hand is raised');
    assert.ok((await vertexCount(page)) > 0);

    await page.press('Undo');
    assert.match(await question(), /does not hold/);
    const [chooser] = await Promise.all([page.page.waitForEvent('filechooser'), button('Choose the file…').click()]);
    await chooser.setFiles({ name: 'renamed.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from(model) });
    await page.page.waitForFunction(() => window.viewer.scene.skinnedPositions().length > 0);
    await assertPosed(page);
    assert.equal(await question(), '');
    await page.close();
  },
  { permissions },
);

site.test(
  'dropping a saved scene of that model opens it, in its own pose',
  async (page) => {
    const scene = await limber.load(model);
    scene.reach('leftHand', [0.3, 1.1, 0.3], { point: 'head' });
    assert.equal(await page.drop({ 'work.limber': scene.export('scene') }), 'load');
    assert.ok(distance(await page.position('leftHand'), [0.3, 1.1, 0.3]) < 0.003);
  },
  { path: `#${await linkTo(undefined)}` },
);

site.test(
  'the pose attribute takes a link, with src for its model; a bad one is an error that changes nothing',
  async (page) => {
    await assertPosed(page);
    assert.ok((await vertexCount(page)) > 0);
    const code = await page.run(
      (viewer) => ((viewer.pose = viewer.pose.slice(0, 40)), viewer.ready.catch((error) => error.code)),
    );
    assert.equal(code, 'invalid-link');
    await assertPosed(page);
    await page.run((viewer) => ((viewer.pose = ''), viewer.ready));
    assert.equal(await page.run(({ scene }) => scene.getPoseData()), '{"joints":[]}');
  },
  { html: `<limber-viewer ui="none" src="/model.glb" pose="${await linkTo(undefined)}"></limber-viewer>` },
);
