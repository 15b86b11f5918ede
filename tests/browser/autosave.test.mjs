// The page's autosave: what it stores and when, what it does when storage fails, and Earlier work.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PNG, armGltf } from '../api/file-support.mjs';
import { limber } from '../api/support.mjs';
import {
  entriesOf,
  heavyModel,
  launchOnDisk,
  limitStorage,
  openEarlierWork,
  openFile,
  recordsOf,
  showEarlierWork,
  stored,
  until,
  watchStorage,
} from './storage-support.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

/** Small, since drawing is most of these tests' time. */
const watched = { initScript: watchStorage, viewport: { width: 800, height: 560 } };
const namesIn = async (page) => (await entriesOf(page)).map(({ name }) => name);
const warningOf = (page) => page.run(() => window.warning);
const watchWarning = (page) =>
  page.run((viewer) => {
    const { setWarning } = viewer;
    viewer.setWarning = (id, message) => setWarning.call(viewer, id, (window.warning = message));
  });

/** The bytes that an action has stored, but for pictures, which follow when the page is idle. */
async function bytesWrittenBy(page, action) {
  await stored(page);
  await page.run(() => (window.storage.bytes = {}));
  await action();
  await stored(page);
  const { heads = 0, labels = 0, parts = 0 } = await page.run(() => window.storage.bytes);
  return heads + labels + parts;
}

test('with a 60 MB model, an edit costs what it does with the mannequin, and outlasts the tab and the browser', async (t) => {
  const disk = await startSite(launchOnDisk);
  t.after(() => disk.stop());
  let page = await disk.open(watched);
  const forMannequin = await bytesWrittenBy(page, () => page.drag('leftHand', [-50, 50]));
  await openFile(disk, page, 'Giant.glb', heavyModel('mannequin', 60));
  const forGiant = await bytesWrittenBy(page, () => page.drag('leftHand', [-50, 50]));
  t.diagnostic(`an edit wrote ${forMannequin} bytes for the mannequin, and ${forGiant} for the 60 MB model`);
  assert.ok(forMannequin > 0 && forGiant < 1.2 * forMannequin);

  await page.drag('rightHand', [30, 60]);
  let posed = await page.rotations();
  await page.page.close();
  page = await disk.open({ ...watched, beside: page });
  assert.deepEqual(await page.rotations(), posed, 'the tab was closed');

  assert.ok((await bytesWrittenBy(page, () => page.drag('leftFoot', [40, -40]))) < 1.2 * forMannequin);
  await page.drag('head', [30, 10]);
  posed = await page.rotations();
  await page.close();
  page = await disk.open(watched);
  assert.deepEqual(await page.rotations(), posed, 'the browser was quit');

  await page.drag('rightFoot', [-40, -40]);
  posed = await page.rotations();
  await page.press('Menu', 'Tentacle');
  await openEarlierWork(page, 0);
  assert.deepEqual(await page.rotations(), posed, 'another figure was chosen');
  assert.deepEqual(await namesIn(page), ['Giant', 'Giant', 'Giant', 'Mannequin']);
  assert.equal((await recordsOf(page, 'parts')).length, 1, 'three entries share the model');
  await page.close();
});

site.test(
  'clips and the reference picture are written only when they change, and all is back after a reload and a crash',
  async (page) => {
    const times = Float32Array.from({ length: 20_000 }, (_, key) => key / 30);
    const gltf = armGltf((json, accessor) => {
      const sampler = {
        input: accessor(times, 'SCALAR'),
        output: accessor(
          [...times].flatMap((t) => [t, 1, 0]),
          'VEC3',
        ),
      };
      const channels = [{ sampler: 0, target: { node: 1, path: 'translation' } }];
      json.animations = ['walk', 'run'].map((name) => ({ name, samplers: [sampler], channels }));
    });
    await openFile(site, page, 'Arm.gltf', gltf);
    const chooser = page.page.waitForEvent('filechooser');
    await page.press('Poses', 'Scene', 'Choose an image…');
    await (await chooser).setFiles({ name: 'photo.png', mimeType: 'image/png', buffer: PNG });
    await until(async () => (await entriesOf(page)).length > 0);
    await page.drag('lower', [40, 20]);
    assert.ok((await bytesWrittenBy(page, () => page.drag('lower', [-60, 20]))) < 3000);

    const before = (await entriesOf(page))[0].buffers;
    await page.run(({ scene }) => ((scene.activeClip = 1), scene.keyPose(3)));
    await until(async () => (await entriesOf(page))[0].buffers[3] !== before[3]);
    await stored(page);
    const [{ clips, buffers }] = await entriesOf(page);
    assert.deepEqual(buffers.slice(0, 3), before.slice(0, 3), 'the picture, the model and the other clip stay');
    assert.equal((await recordsOf(page, 'parts')).length, clips.length + buffers.length, 'the old keys are freed');

    await page.drag([60, 300], [40, 0]);
    const fileOf = (tab) => tab.run(({ scene }) => new TextDecoder().decode(scene.export('scene')));
    const file = await fileOf(page);
    await page.reload();
    assert.ok((await fileOf(page)) === file, 'the camera too');

    await page.drag('lower', [20, 30]);
    const posed = await page.rotations();
    await stored(page);
    assert.deepEqual(await namesIn(page), ['Arm'], 'a reload carries on with its entry');
    const crashed = page.page.waitForEvent('crash');
    (await page.page.context().newCDPSession(page.page)).send('Page.crash').catch(() => {});
    await crashed;
    assert.deepEqual(await (await site.open({ beside: page })).rotations(), posed);
  },
  watched,
);

site.test(
  'looking makes no entry, and undo writes each scene to its own',
  async (page) => {
    await page.run(() => (navigator.storage.persist = async () => (window.persists = (window.persists ?? 0) + 1)));
    await page.press('2D', '3D', 'Menu', 'Animation example');
    // A viewer that is playing never settles, which press() waits for.
    const play = await page.control('Play');
    await page.page.mouse.click(...play);
    await page.page.waitForFunction(() => window.viewer.scene.frame > 2);
    await page.page.mouse.click(...play);
    await page.settle();
    await page.drag([60, 200], [40, 0]);
    await openFile(site, page, 'Dog.glb', heavyModel('quadruped', 0));
    await page.press('2D');
    assert.deepEqual([await namesIn(page), await page.run(() => window.persists)], [[], undefined]);
    const dog = await page.rotations();

    await page.press('Menu', 'Mannequin');
    await page.drag('leftHand', [-50, 50]);
    await page.drag('rightHand', [30, 50]);
    const mannequin = await page.rotations();
    assert.equal(await page.run(() => window.persists), 1);
    await page.press('Menu', 'Tentacle');
    await page.drag('tip', [80, 40]);
    const tentacle = await page.rotations();
    await openEarlierWork(page, 1);
    assert.deepEqual(await page.rotations(), mannequin);
    await page.press('Undo');
    await page.drag('tip', [-30, 20]);
    await page.press('Undo');
    assert.deepEqual(await namesIn(page), ['Tentacle', 'Mannequin']);

    await openFile(site, page, 'Dog.glb', heavyModel('quadruped', 0));
    await stored(page);
    await page.reload();
    assert.deepEqual(await page.rotations(), dog, 'a reload shows what was on screen');
    for (const [index, rotations] of [tentacle, mannequin].entries()) {
      await openEarlierWork(page, index);
      assert.deepEqual(await page.rotations(), rotations);
    }
    assert.deepEqual(await namesIn(page), ['Tentacle', 'Mannequin']);
  },
  watched,
);

site.test(
  'an entry has a name and a current picture, and is deleted with its model only once that is confirmed',
  async (page) => {
    await openFile(site, page, 'Dog.glb', heavyModel('quadruped', 1));
    await page.drag('leftFrontPaw', [30, -50]);
    const [first] = await until(async () => ((await recordsOf(page, 'pictures')).length > 0 ? entriesOf(page) : null));
    // The next figure comes before the picture can be drawn.
    await page.run(
      async (viewer, link) => {
        viewer.scene.reach('head', [0, 2, 0]);
        await viewer.open(link);
      },
      `#${limber.figure('tentacle').toLink()}`,
    );
    await page.drag('tip', [80, 40]);
    const rows = await showEarlierWork(page);
    assert.deepEqual(await rows.locator('strong').allTextContents(), ['Tentacle', 'Dog']);
    const times = async (store) =>
      (await recordsOf(page, store)).map(({ savedAt, draft }) => !draft && savedAt).filter(Boolean);
    assert.ok(!(await times('labels')).includes(first.savedAt));
    await until(async () => String(await times('pictures')) === String(await times('labels')));
    const shown = () => rows.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth));
    await until(async () => String(await shown()) === '128,128');

    const button = (name) => page.page.getByRole('button', { name }).last();
    await button(/^Delete Dog/).click();
    await button('Keep').click();
    assert.deepEqual(await namesIn(page), ['Tentacle', 'Dog']);
    await button(/^Delete Dog/).click();
    await button(/^Delete$/).click();
    await until(async () => (await rows.count()) === 1);
    assert.deepEqual([await namesIn(page), await recordsOf(page, 'parts')], [['Tentacle'], []]);
    assert.equal((await recordsOf(page, 'pictures')).length, 1);
  },
  watched,
);

site.test(
  'two tabs keep their own work, also when one deletes what the other has on screen',
  async (first) => {
    await openFile(site, first, 'Dog.glb', heavyModel('quadruped', 1));
    await first.drag('leftFrontPaw', [30, -50]);
    await stored(first);
    const second = await site.open({ ...watched, beside: first });
    await second.drag('head', [0, 40]);
    const own = await second.rotations();
    await first.page.bringToFront();
    await first.drag('leftFrontPaw', [-20, -20]);
    await second.page.bringToFront();
    await second.reload();
    assert.deepEqual(await second.rotations(), own);

    const rows = await showEarlierWork(second);
    for (const left of [1, 0]) {
      await second.page
        .getByRole('button', { name: /^Delete Dog/ })
        .first()
        .click();
      await second.page.getByRole('button', { name: /^Delete$/ }).click();
      await until(async () => (await rows.count()) === left);
    }
    assert.deepEqual(await recordsOf(second, 'parts'), []);
    await first.page.bringToFront();
    await first.drag('head', [0, -30]);
    const posed = await first.rotations();
    await stored(first);
    await first.reload();
    assert.deepEqual(await first.rotations(), posed);
    assert.notDeepEqual(posed, own);
  },
  watched,
);

site.test(
  "a link never takes the place of the visitor's work, and Back leaves it",
  async (page) => {
    const path = `#${limber.figure('tentacle').toLink()}`;
    const go = async (action, argument) => {
      await page.page.evaluate(
        `new Promise((done) => { viewer.addEventListener('load', done); (${action})(${JSON.stringify(argument)}); })`,
      );
      return page.rotations();
    };
    const follow = () => go((hash) => (location.hash = hash), path);
    const rest = await page.rotations();
    const linked = await follow();
    assert.deepEqual(await go(() => history.back()), rest);

    await page.drag('leftHand', [-50, 50]);
    const own = await page.rotations();
    await follow();
    assert.deepEqual(await go(() => history.back()), own);
    assert.deepEqual(await go(() => history.forward()), linked);
    await page.reload();
    assert.deepEqual([await page.rotations(), await namesIn(page)], [linked, ['Mannequin']]);
    await page.press('Undo');
    assert.deepEqual(await page.rotations(), own);
    assert.equal(await page.run(() => location.hash), '', 'a reload must not bring the link back');

    await follow();
    await page.drag('tip', [80, 40]);
    const edited = await page.rotations();
    assert.equal(await page.run(() => location.hash), '');
    assert.deepEqual(await go(() => history.back()), own);
    assert.deepEqual(await go(() => history.forward()), edited);
    assert.deepEqual(await namesIn(page), ['Tentacle', 'Mannequin']);
  },
  watched,
);

site.test(
  'a connection that is closed, or lost in the middle of a write, is opened again',
  async (page) => {
    await watchWarning(page);
    const mishaps = [
      () => page.run(() => window.storage.connections.forEach((connection) => connection.close())),
      () =>
        page.run(() => {
          const { commit } = IDBTransaction.prototype;
          IDBTransaction.prototype.commit = function () {
            IDBTransaction.prototype.commit = commit;
            this.abort();
          };
        }),
      async () => {
        const session = await page.page.context().newCDPSession(page.page);
        await session.send('Storage.clearDataForOrigin', { origin: site.origin, storageTypes: 'indexeddb' });
      },
    ];
    await openFile(site, page, 'Dog.glb', heavyModel('quadruped', 1));
    for (const mishap of mishaps) {
      await stored(page);
      await mishap();
      const now = await page.run(() => Date.now());
      await page.drag('leftFrontPaw', [10, -20]);
      await until(async () => (await entriesOf(page))[0]?.savedAt > now);
    }
    await until(async () => (await recordsOf(page, 'parts')).length === 1);
    assert.equal(await warningOf(page), undefined);
    const posed = await page.rotations();
    await page.reload();
    assert.deepEqual(await page.rotations(), posed);
  },
  watched,
);

test('on a full disk the warning stays, nothing stored is harmed, and all is saved once there is room', async (t) => {
  const disk = await startSite(launchOnDisk);
  t.after(() => disk.stop());
  const page = await disk.open(watched);
  const lift = await limitStorage(page.page, disk.origin, 2e6);
  await watchWarning(page);
  await page.drag('leftHand', [-50, 50]);
  await openFile(disk, page, 'Giant.glb', heavyModel('mannequin', 4));
  await stored(page);
  assert.equal(await warningOf(page), undefined, 'there is nothing to lose yet');
  for (const joint of ['leftHand', 'rightHand']) {
    await page.drag(joint, [20, 50]);
    await stored(page);
    assert.match(await warningOf(page), /storage is full/);
  }
  assert.match(await page.spoken(), /storage is full/);
  const posed = await page.rotations();
  await page.press('Menu', 'Tentacle');
  await page.drag('tip', [80, 40]);
  await stored(page);
  assert.deepEqual(await namesIn(page), ['Tentacle', 'Mannequin']);
  assert.match(await warningOf(page), /storage is full/, 'the model is still not saved');
  const asksBeforeClosing = () => page.run(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  assert.ok(await asksBeforeClosing());

  await lift();
  await until(async () => (await warningOf(page)) === undefined);
  assert.ok(!(await asksBeforeClosing()));
  await openEarlierWork(page, 1);
  assert.deepEqual(await page.rotations(), posed);
  await page.close();
});

site.test(
  'storage that is blocked is reported',
  async (page) => {
    await page.drag('leftHand', [-50, 50]);
    await until(async () => /storage is blocked/.test(await page.spoken()));
  },
  { ...watched, initScript: () => Object.defineProperty(window, 'indexedDB', { get: () => undefined }) },
);
