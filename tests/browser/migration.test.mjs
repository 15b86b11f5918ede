// The autosave databases of every release open whole. The fixtures are what those pages stored, and are never edited.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { limber } from '../api/support.mjs';
import {
  entriesOf,
  heavyModel,
  launchOnDisk,
  limitStorage,
  openEarlierWork,
  readDatabase,
  readFixture,
  showEarlierWork,
  until,
  writeDatabase,
} from './storage-support.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const viewport = { width: 800, height: 560 };
const first = readFixture('autosave-version-1.json');
const bytesOf = ({ base64 }) => Buffer.from(base64, 'base64');
const newestFirst = ({ stores }) =>
  stores.labels.records.map(([, label]) => label).sort((a, b) => b.savedAt - a.savedAt);
const firstFile = (id) => bytesOf(new Map(first.stores.scenes.records).get(id));
const rotationsIn = async (file) => [...(await limber.load(file)).getRotations()];
const leftInFirst = async ({ page }) => (await readDatabase(page, 'limber')).stores.scenes.records.length;

/** One more entry for the first release's database. */
const firstWith = (id, savedAt, file) => ({
  ...first,
  stores: {
    labels: { keyPath: 'id', records: [[id, { id, savedAt }]] },
    scenes: { keyPath: null, records: [[id, { base64: Buffer.from(file).toString('base64') }]] },
  },
});

/** An entry of today's database as a file, put together as docs/formats.md says. */
function fileIn({ stores }, id) {
  const [labels, heads, parts] = [stores.labels, stores.heads, stores.parts].map(({ records }) => new Map(records));
  const { clips, buffers } = labels.get(id);
  const clipList = clips.length > 0 ? `,"clips":[${clips.map((hash) => bytesOf(parts.get(hash)))}]` : '';
  const uris = buffers.map((hash) => ({ uri: `data:application/octet-stream;base64,${parts.get(hash).base64}` }));
  return `${heads.get(id).slice(0, -1)}${clipList},"buffers":${JSON.stringify(uris)}}\n`;
}

async function assertAllMoved(page) {
  await until(async () => (await leftInFirst(page)) === 0);
  const today = await readDatabase(page.page, 'limber-2', true);
  for (const { id, savedAt, picture } of newestFirst(first)) {
    assert.ok(fileIn(today, id) === firstFile(id).toString(), `${id} is the same, byte for byte`);
    assert.equal(new Map(today.stores.labels.records).get(id).savedAt, savedAt);
    assert.equal(new Map(today.stores.pictures.records).get(id)?.png.base64, picture?.base64);
  }
  return today;
}

/** A tab that has stored these databases and still holds the last one open, with nothing of today's page in it. */
async function oldTab(where, contents) {
  where.files.set('/some/path/old.html', '<title>An earlier release</title>');
  const tab = await where.open({ path: 'old.html', waits: 'for nothing', viewport });
  await writeDatabase(tab.page, contents);
  return tab;
}

test('version 1 moves whole, while a tab of that release holds it open and goes on saving', async () => {
  const old = await oldTab(site, first);
  const labels = newestFirst(first);
  await old.page.evaluate((id) => sessionStorage.setItem('limber-autosave', id), labels[1].id);
  const page = await site.open({ beside: old });
  assert.deepEqual(await page.rotations(), await rotationsIn(firstFile(labels[0].id)));
  const { stores } = await assertAllMoved(page);
  const hashes = stores.labels.records.flatMap(([, { buffers }]) => buffers);
  assert.ok(stores.parts.records.length < hashes.length, 'a model that two entries have is stored once');
  assert.deepEqual(
    (await entriesOf(page)).map(({ name }) => name),
    ['Tentacle', 'Model', 'Model', 'Skeleton'],
  );

  await page.drag('tip', [40, 40]);
  const posed = await page.rotations();
  await writeDatabase(old.page, firstWith(labels[1].id, labels[1].savedAt + 1, firstFile(labels[3].id)));
  await old.page.goto(`${site.origin}/some/path/`);
  await old.findViewer();
  await old.ready();
  assert.deepEqual(await old.rotations(), await rotationsIn(firstFile(labels[3].id)), 'the old tab gets its own work');
  await until(async () => (await leftInFirst(old)) === 0);
  assert.ok(
    fileIn(await readDatabase(old.page, 'limber-2', true), labels[1].id) === firstFile(labels[3].id).toString(),
  );
  await openEarlierWork(old, 0);
  assert.deepEqual(await old.rotations(), posed);
  await page.close();
});

test('a move that is cut short loses and doubles nothing', async () => {
  const old = await oldTab(site, first);
  // The first entry is copied and not deleted, and the second is cut off halfway through being copied.
  const initScript = () => {
    const { commit } = IDBTransaction.prototype;
    let commits = 0;
    IDBObjectStore.prototype.delete = function () {
      this.transaction.abort();
    };
    IDBTransaction.prototype.commit = function () {
      if (++commits === 1) commit.call(this);
      else throw new DOMException('', (window.cutOff = 'AbortError'));
    };
  };
  const cut = await site.open({ beside: old, initScript });
  await cut.page.waitForFunction(() => window.cutOff);
  assert.deepEqual([await leftInFirst(cut), (await entriesOf(cut)).length], [4, 1]);
  assert.equal(await (await showEarlierWork(cut)).count(), 4);
  await cut.page.close();

  const page = await site.open({ beside: old });
  await until(async () => (await leftInFirst(page)) === 0);
  const today = await readDatabase(page.page, 'limber-2', true);
  assert.equal(today.stores.labels.records.length, 4);
  for (const { id } of newestFirst(first)) assert.ok(fileIn(today, id) === firstFile(id).toString());
  await page.close();
});

test('on a full disk version 1 stays where it is and opens from there; deleting an entry lets the rest move', async (t) => {
  const disk = await startSite(launchOnDisk);
  t.after(() => disk.stop());
  const old = await oldTab(disk, first);
  const giant = (await limber.load(heavyModel('tentacle', 1))).export('scene');
  await writeDatabase(old.page, firstWith('giant', 1, giant));
  // A running browser remembers for a while how much room there was.
  await old.close();
  const blank = await disk.open({ path: 'old.html', waits: 'for nothing', viewport });
  const lift = await limitStorage(blank.page, disk.origin, 1e6);
  const page = await disk.open({ beside: blank });
  const labels = newestFirst(first);
  assert.deepEqual(await page.rotations(), await rotationsIn(firstFile(labels[0].id)));
  await openEarlierWork(page, 3);
  assert.deepEqual(await page.rotations(), await rotationsIn(firstFile(labels[3].id)));
  assert.equal(await leftInFirst(page), 5);

  const rows = await showEarlierWork(page);
  await page.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Delete / })
    .last()
    .click();
  await lift();
  await page.page.getByRole('button', { name: /^Delete$/ }).click();
  await until(async () => (await rows.count()) === 4 && (await leftInFirst(page)) === 0);
  const today = await readDatabase(page.page, 'limber-2', true);
  assert.equal(today.stores.labels.records.length, 4);
  for (const { id } of labels) assert.ok(fileIn(today, id) === firstFile(id).toString());
  await page.close();
});

test('version 2 opens', async () => {
  const second = readFixture('autosave-version-2.json');
  const page = await site.open({ beside: await oldTab(site, second) });
  const entries = newestFirst(second).filter(({ draft }) => !draft);
  for (const [index, { id }] of entries.entries()) {
    await openEarlierWork(page, index);
    const file = await page.run(({ scene }) => new TextDecoder().decode(scene.export('scene')));
    assert.equal(file, new TextDecoder().decode((await limber.load(fileIn(second, id))).export('scene')));
  }
  assert.equal(await readDatabase(page.page, 'limber'), undefined, 'no database of version 1 is made');
  await page.close();
});
